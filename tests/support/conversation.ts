import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { acceptMessage } from "@/lib/chat/accept-message";
import type { Page } from "@/lib/protocol/messages";
import type { DataParts } from "@/lib/protocol/parts";
import type { Runtime } from "@/lib/server/runtime/runtime";

/** One stored conversation in this process. Give two the same `visitorId` for a returning shopper. */
export function converse(
  runtime: Runtime,
  { visitorId = randomUUID() as string, customerId = null as string | null } = {},
) {
  const conversationId = randomUUID();
  const sender = {
    visitor: { id: visitorId, customerId, demo: false },
    conversationId,
    clientAddress: conversationId,
  };
  const ask = async (text: string, page?: Page) => {
    const incoming = {
      ...sender,
      id: randomUUID(),
      text,
      page,
      arrivedAt: runtime.now(),
      environment: "widget" as const,
    };
    const acceptance = await acceptMessage(runtime, runtime.config.current(), incoming);
    if (acceptance.status !== "live") throw new Error(`The message was not answered: ${acceptance.status}`);
    const result = await acceptance.reply.done;
    // Lets compression, which follows the reply, begin.
    await setImmediate();
    const { parts, metadata } = result.message;
    const all = <Name extends keyof DataParts>(name: Name) =>
      parts.flatMap((part) =>
        part.type === `data-${name}` && "data" in part ? [part.data as DataParts[Name]] : [],
      );
    return {
      ...result,
      author: metadata.author,
      text: parts.map((part) => (part.type === "text" ? part.text : "")).join(""),
      all,
      one: <Name extends keyof DataParts>(name: Name) => all(name)[0],
      cards: all("products").flatMap(({ products }) => products),
    };
  };
  return { visitorId, conversationId, ask };
}
