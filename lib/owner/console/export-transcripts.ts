import { setImmediate as letOthersRun } from "node:timers/promises";
import { listRecordedMessages, type RecordedMessage } from "@/db/console/conversation-details";
import { formatTime } from "@/lib/config/time-zone";
import { CSV_BOM, type CsvCell, csvLines } from "@/lib/importing/csv-output";
import type { MessagePart } from "@/lib/protocol/messages";
import type { Shop } from "@/lib/shop/shop";
import { maskDeep } from "./masking";
import { orderNumbersIn } from "./review";
import { AUTHOR_LABELS, RATING_LABELS, VERDICT_LABELS } from "./wording";

export const EXPORT_TYPES = { csv: "text/csv", jsonl: "application/jsonl" };

const COLUMNS = ["对话编号", "时间", "发送方", "AI生成", "内容", "卡片", "模型", "评价", "评价原因"];

function describeCard(part: MessagePart): string[] {
  switch (part.type) {
    case "data-products":
    case "data-compare":
      return part.data.products.map(({ sku, title }) => `商品 ${sku} ${title}`);
    case "data-kit":
      return part.data.items.map(({ sku, title }) => `套装 ${sku} ${title}`);
    case "data-quote":
      return part.data.lines.map(({ sku, title, quantity }) => `报价 ${sku} ${title} ×${quantity}`);
    case "data-fit": {
      const { sku, device, verdict } = part.data;
      return [`${sku} 配 ${device}：${verdict === "unknown" ? "未知" : VERDICT_LABELS[verdict]}`];
    }
    case "data-order":
      return [`订单 ${part.data.orderNo} ${part.data.status}`];
    case "data-proposal":
      return [`${part.data.title}申请，订单 ${part.data.orderNo}`];
    case "file":
      return ["图片"];
    case "data-handoff":
      return ["转人工"];
    default:
      return [];
  }
}

function csvRow(message: RecordedMessage, timeZone: string): CsvCell[] {
  const { conversationId, createdAt, author, staffName, text, parts, turn, rating, ratingReason } = message;
  return [
    conversationId,
    formatTime(createdAt, timeZone, "YYYY-MM-DD HH:mm:ss"),
    AUTHOR_LABELS[author] + (staffName ? `（${staffName}）` : ""),
    author === "ai" ? "是" : "否",
    text,
    parts.flatMap(describeCard).join("\n"),
    turn?.model ?? null,
    rating && RATING_LABELS[rating],
    ratingReason,
  ];
}

function jsonLine(id: string, recorded: RecordedMessage[]): string {
  const messages = recorded.map(({ seq: _seq, conversationId: _id, createdAt, ...message }) => ({
    ...message,
    createdAt: new Date(createdAt).toISOString(),
    aiGenerated: message.author === "ai",
  }));
  // A conversation erased since the export began has no messages left.
  return messages.length > 0 ? `${JSON.stringify({ id, messages })}\n` : "";
}

/** Reads one conversation at a time, as fast as the browser takes them. Personal details stay masked. */
export function exportTranscripts(
  { db, settings }: Shop,
  conversations: { id: string }[],
  format: keyof typeof EXPORT_TYPES,
): ReadableStream<Uint8Array> {
  const remaining = conversations.values();
  return new ReadableStream<string>({
    start(stream) {
      if (format === "csv") stream.enqueue(CSV_BOM + csvLines([COLUMNS]));
    },
    async pull(stream) {
      const { value: next } = remaining.next();
      if (!next) return stream.close();
      await letOthersRun();
      const recorded = await listRecordedMessages(db, next.id);
      const messages = maskDeep(recorded, orderNumbersIn(recorded));
      stream.enqueue(
        format === "csv"
          ? csvLines(messages.map((message) => csvRow(message, settings.timeZone)))
          : jsonLine(next.id, messages),
      );
    },
  }).pipeThrough(new TextEncoderStream());
}
