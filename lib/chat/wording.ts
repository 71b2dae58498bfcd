import type { Config } from "@/lib/config/schema";
import type { ProposalCard } from "@/lib/protocol/parts";

function describeHours({ days, start, end }: NonNullable<Config["shop"]["hours"]>): string {
  const names = [..."一二三四五六日"].map((name) => `周${name}`);
  const open = names.filter((_, index) => days.includes(index + 1));
  const unbroken = open.length > 2 && names.join().includes(open.join());
  const when = open.length === 7 ? "每天" : unbroken ? `${open[0]}至${open.at(-1)}` : open.join("、");
  return `${when} ${start}–${end}`;
}

const LATER_REPLY = "您可以先留言，客服看到后会在这个对话里回复您。";

/** What chat itself says to shoppers. */
export const WORDING = {
  queued: "已收到，回答完上一条就来…",
  failed: "抱歉，刚才出了点问题，没能回答您。请再问一次，或发送“转人工”联系客服。",
  notSaved: "这条回复没能保存，请稍后重试。",

  waiting: "已通知人工客服，请稍等。等待期间，您可以继续向我提问。",
  outsideHours: (hours: NonNullable<Config["shop"]["hours"]>): string =>
    `现在不在人工客服的工作时间（${describeHours(hours)}）。${LATER_REPLY}`,
  nobodyThere: `人工客服暂时未能接入。${LATER_REPLY}`,
  staffLeft: `人工客服暂时不在，先由智能助手为您解答。${LATER_REPLY}`,
  contact: (contact: string): string => `也可以直接联系店家：${contact}`,
  staffJoined: (name: string): string => `人工客服 ${name} 已接入。`,
  staffServing: (name: string): string => `人工客服 ${name} 正在为您服务。`,
  handoffClosed: "本次人工服务已结束。",
  handedBack: "本次人工服务已结束，接下来由智能助手继续为您服务。",

  parcelNews: ({ orderNo, title, parcel }: ProposalCard): string =>
    `订单 ${orderNo} 的「${title}」：已登记寄回单号 ${parcel?.trackingNo}`,
  requestNewsTitle: ({ title }: ProposalCard): string => `${title}申请的答复`,
  requestNews: ({ orderNo, title, status, outcome }: ProposalCard): string =>
    [`订单 ${orderNo} 的「${title}」：${status}`, outcome].filter(Boolean).join("\n"),
};
