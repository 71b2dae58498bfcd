import { Fragment, type ReactNode } from "react";
import type { OrderCard, RequestState } from "@/lib/protocol/parts";
import { CopyButton } from "../copy-button";
import { Icon } from "../icon";
import { yuan } from "./offer";

const RECENT_EVENTS = 3;

export const REQUEST_TONES: Record<RequestState, string> = {
  proposed: "plain",
  filed: "warn",
  approved: "good",
  refused: "bad",
  done: "good",
  withdrawn: "plain",
};

function Timeline({ events }: { events: OrderCard["timeline"] }): ReactNode {
  return (
    <ol className="dg-timeline">
      {events.map(({ time, text }) => (
        <li key={time + text}>
          {text}
          <p className="dg-hint">{time}</p>
        </li>
      ))}
    </ol>
  );
}

export function OrderView(order: OrderCard): ReactNode {
  const { carrier, trackingNo, paidCents } = order;
  const events = [...order.timeline].reverse();
  const facts: [string, ReactNode][] = [
    ["实付", paidCents !== null && yuan(paidCents)],
    [
      "物流",
      (carrier || trackingNo) && (
        <>
          {carrier} {trackingNo}
          {trackingNo && <CopyButton text={trackingNo} label="复制物流单号" />}
        </>
      ),
    ],
    ["预计送达", order.expectedDelivery],
    ["收货信息", [order.recipient, order.phone, order.address].filter(Boolean).join(" ")],
    ["售后进度", order.afterSales],
    ...order.requests.map(({ id, title, state, status, goods, note }): [string, ReactNode] => [
      title,
      <Fragment key={id}>
        <span className="dg-badge" data-tone={REQUEST_TONES[state]}>
          {status}
        </span>
        {(goods ?? note) && <p className="dg-hint">{[goods, note].filter(Boolean).join("：")}</p>}
      </Fragment>,
    ]),
  ];

  return (
    <div className="dg-card dg-order">
      <div className="dg-card-head">
        <b>订单 {order.orderNo}</b>
        <span className="dg-badge" data-tone="accent">
          {order.status}
        </span>
      </div>
      <ul className="dg-lines">
        {order.items.map(({ title, quantity, priceCents }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: an order may hold the same item twice
          <li key={index} className="dg-line">
            <span className="dg-grow">{title}</span>
            <span className="dg-hint">
              {priceCents !== null && yuan(priceCents)} × {quantity}
            </span>
          </li>
        ))}
      </ul>
      <dl className="dg-facts dg-ruled">
        {facts.map(
          ([label, value], index) =>
            value && (
              // biome-ignore lint/suspicious/noArrayIndexKey: two requests may share a title
              <Fragment key={index}>
                <dt>{label}</dt>
                <dd>{value}</dd>
              </Fragment>
            ),
        )}
      </dl>
      {events.length > 0 && (
        <div className="dg-ruled">
          <Timeline events={events.slice(0, RECENT_EVENTS)} />
          {events.length > RECENT_EVENTS && (
            <details className="dg-fold">
              <summary className="dg-fold-label">
                更早的记录
                <Icon name="down" />
              </summary>
              <Timeline events={events.slice(RECENT_EVENTS)} />
            </details>
          )}
        </div>
      )}
      <p className="dg-hint">数据更新于 {order.updatedAt}</p>
    </div>
  );
}
