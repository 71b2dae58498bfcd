import type { Metadata } from "next";
import type { ReactNode } from "react";
import { readStorefront } from "../_ui/read-storefront";
import { PageTitle } from "../_ui/section";
import { CartView } from "./cart-view";

export const metadata: Metadata = { title: "购物车" };

export default async function CartPage(): Promise<ReactNode> {
  const { demo } = await readStorefront();
  return (
    <>
      <PageTitle>购物车</PageTitle>
      <CartView demo={!!demo} />
    </>
  );
}
