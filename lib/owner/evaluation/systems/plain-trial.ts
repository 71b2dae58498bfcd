import { randomUUID } from "node:crypto";
import { jsonSchema, type ModelMessage, stepCountIs, streamText, type ToolSet, tool } from "ai";
import { openTurn } from "@/db/chat/open-turn";
import type { ConversationState } from "@/db/schema/chat/conversation-state";
import { type Briefing, resolveBriefing } from "@/lib/agent/briefing";
import { type Ledger, openLedger } from "@/lib/agent/ledger";
import { MOST_STEPS } from "@/lib/agent/loop";
import { ALL_TOOLS } from "@/lib/agent/tools/all-tools";
import type { TurnContext } from "@/lib/agent/tools/tool";
import { requestHandoff } from "@/lib/chat/handoff";
import { createReplyRecorder } from "@/lib/chat/reply-recorder";
import { usageOf } from "@/lib/chat/run-turn";
import { withScratchChat } from "@/lib/chat/services";
import type { Trial } from "@/lib/chat/trial";
import { classifyFailure } from "@/lib/models/classify-failure";
import type { LiveModel } from "@/lib/models/live-model";
import { faultOf } from "@/lib/models/wire/fault";
import type { OwnerServices } from "@/lib/owner/services";
import { shopOf } from "@/lib/shop/shop-of";
import { plainModel } from "./plain-model";
import { plainPrompt } from "./plain-prompt";

/** Daogou's own tools, declared in the same words. Their cards reach the reply through the ledger. */
function toolsFor(offer: Briefing, context: TurnContext, ledger: Ledger): ToolSet {
  const entries = ALL_TOOLS.flatMap((own) => {
    const declared = offer.tools.find(({ name }) => name === own.name);
    if (!declared) return [];
    const execute = async (given: unknown): Promise<unknown> => {
      const input = own.input.parse(given);
      return (await ledger.run({ tool: own, input, run: () => own.run(input, context) }, "model")).facts;
    };
    const inputSchema = jsonSchema(declared.inputSchema);
    return [[own.name, tool({ description: declared.description, inputSchema, execute })]];
  });
  return Object.fromEntries(entries);
}

/** Runs the SDK's loop into the reply, and gives the messages to add to the history. */
async function runPlainLoop(
  live: LiveModel,
  offer: Briefing,
  messages: ModelMessage[],
  context: TurnContext,
  ledger: Ledger,
): Promise<ModelMessage[]> {
  const { reply, snapshot, shopper } = context.turn;
  const { name, price, apiKey } = live.model;
  const result = streamText({
    model: plainModel(live, snapshot.config.thinking !== "off"),
    system: plainPrompt(snapshot.config.shop.name, offer.exposedSkills, shopper.customerId !== null),
    messages,
    tools: toolsFor(offer, context, ledger),
    stopWhen: stepCountIs(MOST_STEPS),
    prepareStep: ({ stepNumber }) => (stepNumber + 1 === MOST_STEPS ? { toolChoice: "none" } : undefined),
    // The stream below carries the same error.
    onError() {},
  });
  let stepStart = performance.now();
  try {
    for await (const part of result.fullStream) {
      if (part.type === "text-delta") reply.text(part.text);
      else if (part.type === "reasoning-delta") reply.thinking(part.text);
      else if (part.type === "error") throw part.error;
      else if (part.type === "finish-step") {
        const { inputTokens = 0, outputTokens = 0 } = part.usage;
        const cost = price ? (inputTokens * price.input + outputTokens * price.output) / 10_000 : 0;
        const ms = Math.round(performance.now() - stepStart);
        ledger.note({ type: "model", model: name, inputTokens, outputTokens, cost, ms });
        stepStart = performance.now();
      }
    }
    return (await result.response).messages;
  } catch (error) {
    ledger.note({ type: "error", detail: classifyFailure(faultOf(error), apiKey, Date.now()).detail });
    return [];
  }
}

/** The baseline: an ordinary `streamText` tool loop, with no early look-ups, claim check or fallback. */
export function startPlainTrial(real: OwnerServices, live: LiveModel, customerId: string | null): Trial {
  const services = withScratchChat(real);
  const shop = shopOf(services);
  const { models, now } = services;
  const snapshot = services.config.current();
  const visitor = { id: randomUUID(), customerId, demo: false };
  const conversationId = randomUUID();
  const shopper = { visitorId: visitor.id, customerId, conversationId, clientAddress: conversationId };
  const environment = "widget";
  const { signal } = new AbortController();
  let state: ConversationState = {};
  const shopperTexts: string[] = [];
  const messages: ModelMessage[] = [];
  return {
    async ask(text, page) {
      const arrivedAt = now();
      // Stored because verified orders, requests and hand-offs belong to a conversation.
      const incoming = { ...shopper, visitor, id: randomUUID(), text, arrivedAt, environment } as const;
      const opened = await openTurn(services.db, incoming, "ai");
      if (opened.status !== "open") throw new Error(`The turn did not open: ${opened.status}`);
      const elapsed = (): number => now() - arrivedAt;
      const reply = createReplyRecorder({ send() {}, thinking: snapshot.config.thinking, elapsed, signal });
      const offer = await resolveBriefing(shop, snapshot, environment, live.size.window());
      const handOff = (reason: string) => requestHandoff(services, conversationId, reason);
      const { message } = opened;
      const turn = {
        shop,
        snapshot,
        models,
        environment,
        shopper,
        message,
        reply,
        signal,
        requestHandoff: handOff,
      } as const;
      const context = { shop, state, turn, shopperTexts, skills: offer.exposedSkills };
      const ledger = openLedger(context);

      shopperTexts.push(text);
      messages.push({
        role: "user",
        content: page?.sku ? `${text}\n\n（顾客正在看商品 ${page.sku}）` : text,
      });
      messages.push(...(await runPlainLoop(live, offer, messages, context, ledger)));
      state = context.state;
      const { parts, timings } = reply.finish();
      const metadata = { author: "ai", status: "complete", createdAt: arrivedAt } as const;
      return {
        message: { id: opened.reply.id, role: "assistant", metadata, parts },
        figures: {
          ...timings,
          ...usageOf(ledger.trace),
          model: live.model.name,
          configVersion: snapshot.version,
        },
        trace: ledger.trace,
        flags: [...ledger.flags],
      };
    },
    close: services.close,
  };
}
