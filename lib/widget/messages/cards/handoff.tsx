import type { ReactNode } from "react";
import type { HandoffCard } from "@/lib/protocol/parts";
import { useActions, webAddress } from "../actions";
import { CopyButton } from "../copy-button";

const STATES: Record<HandoffCard["state"], { label: string; tone: string }> = {
  waiting: { label: "等待接入", tone: "warn" },
  away: { label: "已留言", tone: "plain" },
  active: { label: "已接入", tone: "good" },
  closed: { label: "已结束", tone: "plain" },
};

export function HandoffView({ state, message, contact, qrUrl }: HandoffCard): ReactNode {
  const qr = webAddress(qrUrl, useActions()?.origin);
  return (
    <div className="dg-card dg-handoff">
      <div className="dg-card-head">
        <b>人工客服</b>
        <span className="dg-badge" data-tone={STATES[state].tone}>
          {STATES[state].label}
        </span>
      </div>
      <p aria-live="polite">{message}</p>
      {contact && (
        <p className="dg-outcome dg-line">
          <span className="dg-grow">{contact}</span>
          <CopyButton text={contact} label="复制联系方式" />
        </p>
      )}
      {qr && (
        <figure className="dg-qr">
          <img src={qr} alt="客服微信二维码" width={144} height={144} referrerPolicy="no-referrer" />
          <figcaption className="dg-hint">长按识别或用微信扫码，添加客服</figcaption>
        </figure>
      )}
    </div>
  );
}
