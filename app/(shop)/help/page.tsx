import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { listPolicies } from "@/db/policies";
import { readStorefront } from "../_ui/read-storefront";
import { PageTitle } from "../_ui/section";

export const metadata: Metadata = { title: "购物须知" };

export default async function HelpPage(): Promise<ReactNode> {
  const policies = await listPolicies((await readStorefront()).shop.db);
  if (policies.length === 0) notFound();
  return (
    <div className="mx-auto max-w-3xl">
      <PageTitle>购物须知</PageTitle>
      <dl className="panel space-y-6">
        {policies.map(({ question, answer }) => (
          <div key={question}>
            <dt className="font-semibold">{question}</dt>
            <dd className="mt-1 text-sm leading-6 whitespace-pre-line text-stone-700">{answer}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
