import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { listCustomerOrders } from "@/db/shop/orders";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { readStorefront } from "../_ui/read-storefront";
import { SampleOrder } from "../_ui/sample-order";
import { PageTitle } from "../_ui/section";
import { SignIn } from "./sign-in";

export const metadata: Metadata = { title: "示例登录" };

export default async function AccountPage(): Promise<ReactNode> {
  const { shop, demo } = await readStorefront();
  if (!demo) notFound();
  const customers = await Promise.all(
    demo.customers.map(async (customer) => {
      const orders = (await listCustomerOrders(shop.db, customer.id)).filter((order) => order.demo);
      return { ...customer, states: [...new Set(orders.map(({ state }) => ORDER_STATUS[state]))] };
    }),
  );
  return (
    <div className="mx-auto max-w-3xl space-y-4">
      <PageTitle note="这里的顾客、电话和地址都是虚构的。">订单与示例登录</PageTitle>
      <SampleOrder {...demo.sampleOrder} />
      <SignIn customers={customers} />
    </div>
  );
}
