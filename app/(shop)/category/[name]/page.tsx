import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { PageProps } from "@/lib/owner/console/paging";
import { categoryPath, unescapeSegment } from "../../_ui/paths";
import { readStorefront } from "../../_ui/read-storefront";
import { PageTitle } from "../../_ui/section";
import { Shelf } from "../../_ui/shelf";

type Props = PageProps<{ name: string }>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).name };
}

export default async function CategoryPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { shop, categories } = await readStorefront();
  const category = unescapeSegment((await params).name);
  if (!categories.includes(category)) notFound();
  return (
    <>
      <PageTitle>{category}</PageTitle>
      <Shelf shop={shop} filter={{ category }} path={categoryPath(category)} params={await searchParams} />
    </>
  );
}
