import { formatCost, formatCount, formatDuration } from "@/lib/owner/console/wording";
import type { ClaimKind, TraceEntry } from "@/lib/protocol/trace";

const TOOL_LABELS: Record<string, string> = {
  search_products: "搜索商品",
  get_product: "查看商品",
  get_order: "查询订单",
  search_policies: "查找政策",
  check_fit: "核对适配",
  compare_products: "对比商品",
  build_kit: "搭配套装",
  propose_order_change: "准备售后申请",
  request_handoff: "转人工",
  memory: "记住偏好",
  load_skill: "读取技能",
};

const CLAIM_LABELS: Record<ClaimKind, string> = {
  amount: "金额",
  discount: "优惠",
  product: "商品",
  number: "编号",
  link: "链接",
  date: "日期",
  stock: "库存",
  fit: "适配",
  action: "并未办理的事",
  statement: "复核认为没有依据",
  banned_word: "违禁词",
};

const NEXT_STEPS = { retry: "重试", compress: "压缩对话后重试", fallback: "换用备用方案" };

export interface EventDescription {
  title: string;
  aside?: string;
  trouble?: boolean;
  /** Labelled texts that unfold. */
  details: Record<string, string>;
}

function readable(value: unknown): string {
  if (typeof value !== "string") return JSON.stringify(value ?? null, null, 2);
  try {
    return /^[{[]/.test(value) ? JSON.stringify(JSON.parse(value), null, 2) : value;
  } catch {
    return value;
  }
}

function describeReview({ model, sentences }: TraceEntry & { type: "review" }): EventDescription {
  const isAnswered = sentences.some(({ isTrue }) => isTrue !== null);
  const lines = sentences.map(
    ({ text, isTrue }) => `${isTrue === null ? "没有结论" : isTrue ? "有依据" : "没有依据"}：${text}`,
  );
  return {
    title: isAnswered ? "模型复核" : "模型复核没有结果，只按规则检查",
    aside: model,
    trouble: !isAnswered,
    details: { 逐句结论: lines.join("\n") },
  };
}

export function describeEvent(event: TraceEntry): EventDescription {
  switch (event.type) {
    case "thinking":
      return { title: "思考", aside: event.model, details: { 思考内容: event.text } };
    case "tool":
      return {
        title: Object.hasOwn(TOOL_LABELS, event.name) ? `${TOOL_LABELS[event.name]}` : "调用工具",
        aside: `${event.name} · ${event.by === "model" ? "模型发起" : "程序发起"} · ${formatDuration(event.ms)}`,
        details: { 参数: readable(event.input), 结果: readable(event.output) },
      };
    case "model":
      return {
        title: "调用模型",
        aside: `${event.model} · ${formatDuration(event.ms)}`,
        details: {
          用量: `输入 ${formatCount(event.inputTokens)}，输出 ${formatCount(event.outputTokens)} tokens，${formatCost(event.cost)}`,
        },
      };
    case "failure":
      return {
        title: `模型没能回答，${NEXT_STEPS[event.action]}`,
        aside: `${event.model} · ${event.reason}`,
        trouble: true,
        details: { 原因: event.detail },
      };
    case "compression":
      return {
        title: "压缩较早的对话",
        aside: event.model ?? "按规则",
        details: { 长度: `${formatCount(event.tokensBefore)} → ${formatCount(event.tokensAfter)} tokens` },
      };
    case "claim":
      return {
        title: "拦下一句话",
        aside: CLAIM_LABELS[event.kind],
        trouble: true,
        details: { 模型原话: event.original, 顾客看到的: event.replacement || "（这句话没有发出）" },
      };
    case "review":
      return describeReview(event);
    case "error":
      return { title: "出错", trouble: true, details: { 原因: event.detail } };
  }
}
