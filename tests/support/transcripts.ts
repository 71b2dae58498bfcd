import { raiseFlag } from "@/db/chat/flags";
import { indexMessage } from "@/db/chat/transcript-search";
import type { Database } from "@/db/connection/database";
import type { MessagePart } from "@/lib/protocol/messages";
import type { Flag, Gap, TraceEvent } from "@/lib/protocol/trace";

export interface SeededTurn {
  ask: string;
  answer?: string;
  cards?: MessagePart[];
  /** Null is basic mode. */
  model?: string | null;
  rating?: "up" | "down";
  trace?: TraceEvent[];
  totalMs?: number;
}

export interface SeededConversation {
  id: string;
  at: number;
  turns: SeededTurn[];
  flags?: Flag[];
  gaps?: Gap[];
  events?: ("product_click" | "cart_add")[];
}

/** Stores a finished conversation directly, far faster than holding it. */
export function seedTranscript(db: Database, conversation: SeededConversation) {
  const { id, at, turns, flags = [], gaps = [], events = [] } = conversation;
  return db.writeChat(`conversation:${id}`, async (tx) => {
    const insert = async (table: string, columns: string, values: unknown[], returning = "1") => {
      const text = `insert into ${table} (${columns}) values (${columns.replace(/\w+/g, "?")}) returning ${returning}`;
      return (await tx.chat.execute(text, values, "get")).rows[0] as number;
    };
    await insert("visitors", "id, created_at", [id, at]);
    await insert("conversations", "id, visitor_id, title, created_at, updated_at", [
      id,
      id,
      turns[0].ask.slice(0, 30),
      at,
      at + turns.length,
    ]);
    for (const [index, one] of turns.entries()) {
      const { ask, answer = "好的。", cards = [], model = "local", rating = null, totalMs = 4000 } = one;
      const say = async (
        name: string,
        author: string,
        text: string,
        more: MessagePart[],
        replyTo: string | null,
      ) => {
        const parts: MessagePart[] = [...more, { type: "text", text }];
        const seq = await insert(
          "messages",
          "conversation_id, id, author, status, reply_to, text, parts, rating, created_at",
          [id, name, author, "complete", replyTo, text, JSON.stringify(parts), replyTo && rating, at + index],
          "seq",
        );
        await indexMessage(tx, seq, text, parts);
        return seq;
      };
      await say(`q${index}`, "shopper", ask, [], null);
      const seq = await say(`a${index}`, model ? "ai" : "basic", answer, cards, `q${index}`);
      const usage = model ? [1, 1000, 100, 0.25] : [0, 0, 0, 0];
      await insert(
        "turns",
        `reply_seq, conversation_id, started_at, model, config_version, first_card_ms, first_thinking_ms,
         first_answer_ms, total_ms, model_calls, input_tokens, output_tokens, cost`,
        [seq, id, at + index, model, "v1", 40, model && 300, Math.round(totalMs / 2), totalMs, ...usage],
      );
      await insert("traces", "reply_seq, events", [seq, JSON.stringify(one.trace ?? [])]);
    }
    for (const flag of flags) await raiseFlag(tx, id, flag, at);
    for (const { kind, sku = null, device = null, query = null } of gaps as Record<string, string>[])
      await insert("gaps", "conversation_id, kind, sku, device, query, at", [
        id,
        kind,
        sku,
        device,
        query,
        at,
      ]);
    for (const type of events)
      await insert("shopper_events", "conversation_id, type, sku, at", [id, type, "SKU-1", at]);
  });
}

export const productCards = (...products: [sku: string, title: string][]): MessagePart => ({
  type: "data-products",
  data: {
    products: products.map(([sku, title]) => ({
      ...{ sku, title, priceCents: 19900, inStock: true },
      ...{ url: null, imageUrl: null, platformId: null },
    })),
  },
});
