import type { KnowledgeKey } from "@/db/schema/shop/records";
import type { Author, Rating } from "@/lib/protocol/messages";
import type { Flag } from "@/lib/protocol/trace";

export const FLAG_LABELS: Record<Flag, string> = {
  handoff: "转人工",
  thumbs_down: "被点踩",
  claim_stopped: "说法被拦下",
  banned_word: "违禁词",
  unknown_fit: "适配未知",
  no_result: "没搜到商品",
  fallback: "换用备用方案",
  error: "出错",
};

export const AUTHOR_LABELS: Record<Author, string> = {
  shopper: "顾客",
  ai: "AI 助手",
  basic: "基础模式",
  staff: "人工客服",
  system: "系统提示",
};

export const RATING_LABELS: Record<Rating, string> = { up: "有帮助", down: "没帮助" };

export const DECISION_LABELS = { approved: "同意", refused: "拒绝", done: "标为已办完" };

export const VERDICT_LABELS = { fits: "适配", conditional: "有条件", no: "不适配" };

export const CONVERSATION_GONE = "这段对话已经被删除。";

export const NO_MODEL_LABEL = "未用模型";

export const TIMING_LABELS = {
  firstCardMs: "出卡片",
  firstThinkingMs: "开始思考",
  firstAnswerMs: "开始回答",
  totalMs: "回答完毕",
};

export const formatCount = (count: number): string => count.toLocaleString("zh-CN");

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} 毫秒` : `${(ms / 1000).toFixed(1)} 秒`;
}

/** One reply usually costs less than a cent, so small sums keep four decimals. */
export function formatCost(cents: number): string {
  return `¥${(cents / 100).toFixed(cents > 0 && cents < 100 ? 4 : 2)}`;
}

export function formatAgo(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "刚刚";
  if (minutes < 60) return `${minutes} 分钟前`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)} 小时前` : `${Math.floor(minutes / 1440)} 天前`;
}

export function scopeWords({ skus, categories }: Omit<KnowledgeKey, "title">): string {
  const few = (what: string, [first, ...rest]: string[]) =>
    first ? `${what} ${first}${rest[0] ? ` 等 ${rest.length + 1} 个` : ""}` : [];
  return [few("商品", skus), few("分类", categories)].flat().join("，") || "全店";
}
