import type { MeaningStatus } from "@/lib/chat/live-meaning";

/** `step` rounds the progress down, in percent, so that a terminal is not flooded with it. */
export function describeMeaning(status: MeaningStatus, step = 1): string {
  if (status.stage === "off") return "未开启，只按字面查找商品和知识。";
  const { name } = status;
  if (status.stage === "ready") return `已开启（${name}）。`;
  if (status.stage === "failed") return `${name} 不可用，现在只按字面查找，稍后会自动重试。${status.reason}`;
  if (status.stage === "loading") return `正在准备 ${name}，暂时只按字面查找。`;
  const share = status.total
    ? ` ${Math.floor(Math.min(100, (100 * status.done) / status.total) / step) * step}%`
    : "";
  return status.stage === "downloading"
    ? `正在下载 ${name}${share}，暂时只按字面查找。`
    : `正在后台用 ${name} 学习${status.of === "examples" ? "例句" : "商品"}${share}，不影响顾客使用。`;
}
