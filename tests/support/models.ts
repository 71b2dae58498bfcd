import type { LanguageModelV3FunctionTool, LanguageModelV3Message } from "@ai-sdk/provider";
import { onTestFinished } from "vitest";
import type { ConfigInput } from "@/lib/config/schema";
import type { ModelCall, ModelEvent, ModelRequest } from "@/lib/models/types";
import { type Script, startModelServer } from "./model-server";
import { openTestRuntime } from "./runtime";

export const searchTool: LanguageModelV3FunctionTool = {
  type: "function",
  name: "search_products",
  description: "查找商品",
  inputSchema: {
    type: "object",
    properties: {
      query: { type: "string" },
      maxPrice: { type: "number", description: "元", minimum: 1 },
      inStock: { type: "boolean" },
      sort: { type: "string", enum: ["price_asc", "price_desc"] },
      skus: { type: "array", items: { type: "string" } },
    },
    required: ["query"],
  },
};

export const user = (text: string): LanguageModelV3Message => ({
  role: "user",
  content: [{ type: "text", text }],
});

export const question: ModelRequest = {
  prompt: [{ role: "system", content: "你是导购。" }, user("有绿茶吗")],
  tools: [searchTool],
};

/** The text that stands after these events. */
export const shownText = (events: ModelEvent[]) =>
  events.reduce(
    (text, event) => (event.type === "reset" ? "" : text + (event.type === "text" ? event.delta : "")),
    "",
  );

/** A scripted model server that closes with the test. */
export async function serveModel(script?: Script, options?: Parameters<typeof startModelServer>[1]) {
  const server = await startModelServer(script, options);
  onTestFinished(server.close);
  return server;
}

/** A runtime's models on a clock that the test moves. Closes with the test. */
export function openModels(config: ConfigInput, env: Record<string, string> = {}) {
  const clock = { now: Date.parse("2026-03-01T12:00:00+08:00") };
  const opened = openTestRuntime(config, { env, now: () => clock.now });
  onTestFinished(opened.close);
  const { models, config: live } = opened.runtime;
  return {
    ...opened,
    clock,
    refresh: () => models.refresh(live.current()),
    profiles: (use: ModelUse = "chat") => models.profiles(live.current(), use),
    async ask({ request = question, ...call }: Partial<ModelCall> & { request?: ModelRequest } = {}) {
      const events: ModelEvent[] = [];
      const outcome = await models.call({
        snapshot: live.current(),
        use: "chat",
        prepare: () => request,
        failed: new Set(),
        clientAddress: null,
        signal: new AbortController().signal,
        ...call,
        onEvent(event) {
          events.push(event);
          call.onEvent?.(event);
        },
      });
      const trace = events.flatMap((event) => (event.type === "trace" ? event.entry : []));
      const failures = trace.flatMap((entry) =>
        entry.type === "failure" ? `${entry.reason}:${entry.action}` : [],
      );
      return { ...outcome, events, trace, failures, shown: shownText(events) };
    },
  };
}
