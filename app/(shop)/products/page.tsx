import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { PageProps } from "@/lib/owner/console/paging";
import { readStorefront } from "../_ui/read-storefront";
import { PageTitle } from "../_ui/section";
import { Shelf } from "../_ui/shelf";

export const metadata: Metadata = { title: "全部商品" };

export default async function AllProductsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { shop } = await readStorefront();
  const params = await searchParams;
  const onSale = params.sale === "1";
  return (
    <>
      <PageTitle>{onSale ? "限时特惠" : "全部商品"}</PageTitle>
      <Shelf shop={shop} filter={{ onSale }} path="/products" params={params} />
    </>
  );
}
