import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { shopKnowledge } from "@/lib/shop/knowledge/entries";
import { readStorefront } from "../_ui/read-storefront";
import { PageTitle } from "../_ui/section";

export const metadata: Metadata = { title: "购物须知" };

export default async function HelpPage(): Promise<ReactNode> {
  const policies = await shopKnowledge((await readStorefront()).shop);
  if (policies.length === 0) notFound();
  return (
    <div className="mx-auto max-w-3xl">
      <PageTitle>购物须知</PageTitle>
      <dl className="panel space-y-6">
        {policies.map(({ title, content }) => (
          <div key={title}>
            <dt className="font-semibold">{title}</dt>
            <dd className="mt-1 text-sm leading-6 whitespace-pre-line text-stone-700">
              {content.replace(/^#+ /gm, "")}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
