"use client";
import type { ReactNode } from "react";
import { AskButton } from "../_browser/assistant";
import { useCustomer } from "../_browser/customer";

export function SignIn({
  customers,
}: {
  customers: { id: string; name: string; states: string[] }[];
}): ReactNode {
  const { customer, failed, signIn, signOut } = useCustomer();
  return (
    <section className="panel">
      <h2 className="text-lg font-bold">以示例顾客的身份登录</h2>
      <p className="mt-1 text-sm text-stone-600">
        登录后，导购不用核对尾号就能列出这位顾客的订单，还能帮忙申请退换和开票。
      </p>
      {failed && (
        <p role="alert" className="mt-3 rounded-lg bg-red-50 p-3 text-sm text-red-800">
          登录没有成功，请刷新页面再试。
        </p>
      )}
      <ul className="mt-2 divide-y divide-stone-100">
        {customers.map(({ id, name, states }) => {
          const current = id === customer?.id;
          return (
            <li key={id} className="flex flex-wrap items-center gap-3 py-4">
              <div className="grow basis-40">
                <p className="font-medium">
                  {name}
                  {current && <span className="ml-2 text-sm text-accent">已登录</span>}
                </p>
                <p className="text-sm text-stone-600">{states.join("、")}</p>
              </div>
              {current && (
                <AskButton text="查看我的订单" className="button-primary">
                  查看我的订单
                </AskButton>
              )}
              <button type="button" onClick={current ? signOut : () => signIn(id)} className="button-plain">
                {current ? "退出" : "登录"}
                <span className="sr-only">{name}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
