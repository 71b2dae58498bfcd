import type { ConfigSnapshot } from "@/lib/config/types";
import type { CallContext } from "./ask-model";
import { callChain } from "./call-chain";
import type { LiveModel } from "./live-model";
import type { ModelCall, ModelRequest } from "./types";

const GREETING: ModelRequest = {
  prompt: [{ role: "user", content: [{ type: "text", text: "请只回答两个字：你好" }] }],
  tools: [],
};

function greet(
  context: Omit<CallContext, "call">,
  snapshot: ConfigSnapshot,
  live: LiveModel,
): Promise<unknown> {
  const call: ModelCall = {
    snapshot: { ...snapshot, config: { ...snapshot.config, thinking: "off" } },
    use: { name: live.model.name },
    prepare: () => GREETING,
    failed: new Set(),
    clientAddress: null,
    signal: new AbortController().signal,
    onEvent() {},
  };
  live.health.wake();
  return callChain({ ...context, call }, [live]).finally(() => {
    live.greeting = undefined;
  });
}

/** An untried fallback behind a working model is left alone: loading it could unload the other. */
export async function checkChain(
  context: Omit<CallContext, "call">,
  snapshot: ConfigSnapshot,
  chain: LiveModel[],
  again: boolean,
): Promise<void> {
  let isCovered = false;
  for (const live of chain) {
    const standing = live.health.standing();
    if (standing === "untried" ? !isCovered : again && standing !== "answering") {
      live.greeting ??= greet(context, snapshot, live);
      await live.greeting;
    }
    isCovered ||= live.health.standing() === "answering";
  }
}
