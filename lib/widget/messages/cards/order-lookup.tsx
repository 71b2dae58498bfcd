import { type ReactNode, useState } from "react";
import type { DataParts } from "@/lib/protocol/parts";
import { useActions } from "../actions";
import { Field, formValues } from "./field";

export function OrderList({ orders }: DataParts["order-list"]): ReactNode {
  const actions = useActions();
  return (
    <div className="dg-card dg-order-list">
      <b>请选择订单</b>
      {orders.map(({ orderNo, status, summary, placedAt }) => (
        <button
          key={orderNo}
          type="button"
          className="dg-line dg-ruled"
          disabled={!actions}
          onClick={() => actions?.send(`查询订单 ${orderNo}`)}
        >
          <span className="dg-grow">
            <span className="dg-title">{summary}</span>
            <span className="dg-hint">
              {orderNo}
              {placedAt && ` · ${placedAt}`}
            </span>
          </span>
          <span className="dg-badge">{status}</span>
        </button>
      ))}
    </div>
  );
}

export function OrderForm({ orderNo }: DataParts["order-form"]): ReactNode {
  const actions = useActions();
  const [error, setError] = useState<string>();
  return (
    <form
      className="dg-card dg-form"
      aria-label="查询订单"
      onSubmit={(event) => {
        event.preventDefault();
        const values = formValues(event.currentTarget);
        const digits = values.digits?.normalize("NFKC") ?? "";
        if (/^\d{4}$/.test(digits)) actions?.send(`查询订单 ${values.orderNo}，手机尾号 ${digits}`);
        else setError("请填写 4 位数字");
      }}
    >
      <Field name="orderNo" label="订单号" type="text" required maxLength={64} initial={orderNo} />
      <Field name="digits" label="收货手机号后四位" type="tel" required maxLength={4} error={error} />
      <button type="submit" className="dg-button dg-primary" disabled={!actions}>
        查询订单
      </button>
    </form>
  );
}
