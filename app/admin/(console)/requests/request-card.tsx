import type { ReactNode } from "react";
import { Card, Notice } from "@/app/admin/_ui/page-parts";
import { listRequestPhotos } from "@/db/chat/photos";
import type { OrderRequest } from "@/db/chat/requests";
import type { Account } from "@/db/schema/chat/records";
import type { Order } from "@/db/schema/shop/records";
import { findOrders } from "@/db/shop/orders";
import { formatTime } from "@/lib/config/time-zone";
import { conversationPath, photoPath } from "@/lib/owner/console/links";
import { maskRequest } from "@/lib/owner/console/masking";
import { DECISION_LABELS } from "@/lib/owner/console/wording";
import { isRevealed } from "@/lib/server/console-access";
import { formatYuan } from "@/lib/shop/money";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { NEXT_DECISIONS } from "@/lib/shop/requests/decide";
import { describeRequest } from "@/lib/shop/requests/describe-request";
import { rulesOf } from "@/lib/shop/requests/kinds";
import type { Shop } from "@/lib/shop/shop";
import { ActionForm } from "../../_ui/action-form";
import { Button, TextLink } from "../../_ui/button";
import { TextArea } from "../../_ui/fields";
import { RevealButton } from "../_transcript/reveal-button";
import { decide } from "./actions";

function orderFacts(order: Order | undefined): { label: string; value: string }[] {
  if (!order) return [{ label: "订单状态", value: "订单数据里已经没有这笔订单" }];
  const paid = order.paidCents === null ? "" : `，实付 ${formatYuan(order.paidCents)}`;
  return [
    { label: "订单状态", value: ORDER_STATUS[order.state] + paid },
    {
      label: "订单内容",
      value: order.items.map(({ title, quantity }) => `${title} × ${quantity}`).join("\n"),
    },
  ];
}

export async function RequestCard(props: {
  shop: Shop;
  account: Account;
  request: OrderRequest;
}): Promise<ReactNode> {
  const { shop, account, request } = props;
  const { id, orderNo, conversationId, state, parcel } = request;
  const { timeZone, returnAddress } = shop.settings;
  const subject = `${rulesOf(request).title}申请（订单 ${orderNo}）`;
  const shown = (await isRevealed(account, subject)) ? request : maskRequest(request);
  const { title, answers, warning } = describeRequest(shown);
  const [order] = await findOrders(shop.db, [orderNo]);
  const photos = await listRequestPhotos(shop.db, id);
  const sent = parcel
    ? [{ label: "寄回单号", value: `${parcel.carrier ?? ""} ${parcel.trackingNo}`.trim() }]
    : [];
  const choices = NEXT_DECISIONS[state];
  return (
    <Card
      title={title}
      description={`订单 ${orderNo} · ${formatTime(request.filedAt ?? request.proposedAt, timeZone)} 提交`}
      actions={
        conversationId && (
          <span className="shrink-0">
            <TextLink href={conversationPath(conversationId)}>查看对话</TextLink>
          </span>
        )
      }
    >
      <div className="space-y-3">
        <dl className="space-y-1.5">
          {[...answers, ...sent, ...orderFacts(order)].map(({ label, value }) => (
            <div key={label} className="flex gap-3">
              <dt className="w-21 shrink-0 text-stone-500">{label}</dt>
              <dd className="whitespace-pre-wrap">{value}</dd>
            </div>
          ))}
        </dl>
        {photos[0] && (
          <div className="flex gap-2">
            {photos.map(photoPath).map((url) => (
              <a key={url} href={url} target="_blank" rel="noreferrer">
                <img
                  src={url}
                  alt="顾客上传的图片"
                  loading="lazy"
                  className="size-20 rounded-lg border border-stone-200 object-cover"
                />
              </a>
            ))}
          </div>
        )}
        {state === "withdrawn" && <Notice>顾客已撤回这条申请。</Notice>}
        {JSON.stringify(shown) !== JSON.stringify(request) && (
          <RevealButton subject={subject} conversationId={conversationId ?? undefined} />
        )}
        {warning && choices.length > 0 && <Notice tone="warning">{warning}</Notice>}
        {!conversationId && choices.length > 0 && (
          <Notice>原对话已删除。答复会发到这位顾客最近的对话，没有就新开一段。</Notice>
        )}
        {state === "filed" && rulesOf(request).returnsGoods && !returnAddress && (
          <Notice tone="warning">店铺还没有设置退货地址。同意时，请把地址写在留言里。</Notice>
        )}
        {shown.decisions.map(({ decision, by, at, note }) => (
          <Notice key={decision}>
            {formatTime(at, timeZone)} {by} {DECISION_LABELS[decision]}
            {note && `：${note}`}
          </Notice>
        ))}
        {choices.length > 0 && (
          <ActionForm action={decide} values={{ id, seen: state }} clearOnSuccess>
            <TextArea
              label="给顾客的留言"
              hideLabel
              name="note"
              rows={2}
              maxLength={500}
              placeholder="给顾客的留言（拒绝时必填）"
            />
            <div className="flex flex-wrap gap-2">
              {choices.map((decision, index) => (
                <Button
                  key={decision}
                  name="decision"
                  value={decision}
                  variant={index === 0 ? "primary" : decision === "refused" ? "danger" : "secondary"}
                >
                  {DECISION_LABELS[decision]}
                </Button>
              ))}
            </div>
          </ActionForm>
        )}
      </div>
    </Card>
  );
}
