import type { ChatMessage } from "@/lib/protocol/messages";

export function textOf({ parts }: ChatMessage): string {
  return parts
    .flatMap((part) => (part.type === "text" ? part.text : []))
    .join("\n\n")
    .trim();
}

export function withAiLabel(text: string): string {
  return `${text}\n（内容由 AI 生成）`;
}

export const photosOf = ({ parts }: ChatMessage): string[] =>
  parts.flatMap((part) => (part.type === "file" ? part.url : []));
