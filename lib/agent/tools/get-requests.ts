import { z } from "zod";
import type { OrderRequest } from "@/db/chat/requests";
import type { Parcel } from "@/lib/protocol/parts";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import { proposalCard, REQUEST_STATUS, takesParcel } from "@/lib/shop/requests/cards";
import { ownRequests } from "@/lib/shop/requests/follow-up";
import { goodsOf } from "@/lib/shop/requests/items";
import { rulesOf } from "@/lib/shop/requests/kinds";
import { getOrderTool } from "./get-order";
import { turnTool } from "./tool";

const MOST_SHOWN = 3;

/** A request in one line, with the shop's last note. It holds nothing that the shopper filled in. */
export function requestLine(request: OrderRequest): string {
  const { orderNo, state, decisions, parcel } = request;
  const [goods, note] = [goodsOf(request), decisions.at(-1)?.note];
  return [
    `订单 ${orderNo} 的「${rulesOf(request).title}」申请${goods ? `（${goods}）` : ""}：${REQUEST_STATUS[state]}`,
    note && `店家留言：${note.replace(/[。.]$/, "")}`,
    parcel && `已登记寄回单号 ${parcel.trackingNo}`,
  ]
    .filter(Boolean)
    .join("。");
}

/** The parcel that a message tells of: a long code that is none of these orders' numbers. */
export function parcelIn(message: string, requests: OrderRequest[]): Parcel | undefined {
  const text = message.normalize("NFKC");
  const trackingNo = (text.match(/(?<![a-z\d])[a-z]{0,4}\d{9,24}[a-z]{0,2}(?![a-z\d])/gi) ?? []).find(
    (code) => !/^1[3-9]\d{9}$/.test(code) && !requests.some(({ orderNo }) => orderNo === code),
  );
  return trackingNo
    ? { trackingNo, carrier: /顺丰|[中圆申]通|韵达|极兔|德邦|邮政|京东|EMS/i.exec(text)?.[0] }
    : undefined;
}

export const getRequestsTool = turnTool({
  name: "get_requests",
  description:
    "查看顾客已提交的申请的进度和店家留言，并显示申请卡片。撤回申请、登记寄回的快递单号，都由顾客在卡片上点击完成。",
  input: z.object({}),
  toolset: "after_sales",
  needs: ["orders"],
  status: "正在查询申请…",
  async run(_input, context) {
    const { shop, turn } = context;
    const all = await ownRequests(shop, turn.shopper);
    // One that was filed elsewhere shows on its order.
    if (!all[0]) return getOrderTool.run({}, context);
    const said = turn.message.text;
    const typedParcel = parcelIn(said, all.filter(takesParcel)[0] ? all : []);
    const named = all.filter((request) =>
      typedParcel ? takesParcel(request) : said.includes(rulesOf(request).title.slice(0, 2)),
    );
    const requests = (named[0] ? named : all).slice(0, MOST_SHOWN);
    const lines = requests.map(requestLine);
    const hint =
      typedParcel && named[0]
        ? "快递单号已为您填在卡片上，点击“登记单号”后店家才会看到。"
        : requests.some(({ state }) => state === "filed")
          ? "店家答复之前，可以在卡片上点“撤回申请”。"
          : requests.some((request) => takesParcel(request) && !request.parcel)
            ? "寄出后，请在卡片上登记快递单号。"
            : /撤|取消|不.了/.test(said)
              ? "已经答复的申请不能撤回，如有变化请转人工。"
              : "";
    return {
      facts: {
        requests: lines.map((line) =>
          maskPersonalNumbers(
            line,
            all.map(({ orderNo }) => orderNo),
          ),
        ),
        note: hint || undefined,
      },
      parts: requests.map((request) => ({
        type: "data-proposal",
        id: request.id,
        data: { ...proposalCard(shop, request), ...(takesParcel(request) && typedParcel && { typedParcel }) },
      })),
      action: typedParcel && named[0] ? "proposal" : undefined,
      sentence: `${lines.join("。\n")}。${hint}`,
      happened: { type: "order-opened", orderNo: requests[0]?.orderNo ?? "" },
    };
  },
});
