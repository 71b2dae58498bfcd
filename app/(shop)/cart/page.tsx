import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PageTitle } from "../_ui/section";
import { CartView } from "./cart-view";

export const metadata: Metadata = { title: "购物车" };

export default function CartPage(): ReactNode {
  return (
    <>
      <PageTitle>购物车</PageTitle>
      <CartView />
    </>
  );
}
