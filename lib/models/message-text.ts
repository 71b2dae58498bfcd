import type { LanguageModelV3Message, LanguageModelV3ToolResultPart } from "@ai-sdk/provider";

type Part = Exclude<LanguageModelV3Message["content"], string>[number];

export function partsOf<Type extends Part["type"]>(
  { content }: LanguageModelV3Message,
  type: Type,
): Extract<Part, { type: Type }>[] {
  if (typeof content === "string") return [];
  return (content as Part[]).filter((part): part is Extract<Part, { type: Type }> => part.type === type);
}

export function textOf(message: LanguageModelV3Message, type: "text" | "reasoning" = "text"): string {
  if (message.role === "system") return type === "text" ? message.content : "";
  return partsOf(message, type)
    .map(({ text }) => text)
    .join("\n\n");
}

export function resultText({ output }: LanguageModelV3ToolResultPart): string {
  if (output.type === "execution-denied") return output.reason ?? "";
  return typeof output.value === "string" ? output.value : JSON.stringify(output.value);
}
