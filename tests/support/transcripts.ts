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

/** Gives a function that stores finished conversations directly, far faster than holding them. */
export function transcriptSeeder(db: Database) {
  const insert = (table: string, columns: string) =>
    db.chat.$client.prepare(`INSERT INTO ${table} (${columns}) VALUES (${columns.replace(/\w+/g, "?")})`);
  const visitor = insert("visitors", "id, created_at");
  const conversation = insert("conversations", "id, visitor_id, title, created_at, updated_at");
  const message = insert(
    "messages",
    "conversation_id, id, author, status, reply_to, text, parts, rating, created_at",
  );
  const turn = insert(
    "turns",
    `reply_seq, conversation_id, started_at, model, config_version, first_card_ms, first_thinking_ms,
     first_answer_ms, total_ms, model_calls, input_tokens, output_tokens, cost`,
  );
  const trace = insert("traces", "reply_seq, events");
  const flag = insert("flags", "conversation_id, flag, at");
  const gap = insert("gaps", "conversation_id, kind, sku, device, query, at");
  const event = insert("shopper_events", "conversation_id, type, sku, at");

  return ({ id, at, turns, flags = [], gaps = [], events = [] }: SeededConversation) => {
    visitor.run(id, at);
    conversation.run(id, id, turns[0].ask.slice(0, 30), at, at + turns.length);
    for (const [index, one] of turns.entries()) {
      const { ask, answer = "好的。", cards = [], model = "local", rating = null, totalMs = 4000 } = one;
      const say = (
        name: string,
        author: string,
        text: string,
        more: MessagePart[],
        replyTo: string | null,
      ) => {
        const parts: MessagePart[] = [...more, { type: "text", text }];
        const values = [
          author,
          "complete",
          replyTo,
          text,
          JSON.stringify(parts),
          replyTo && rating,
          at + index,
        ];
        const seq = Number(message.run(id, name, ...values).lastInsertRowid);
        indexMessage(db, seq, text, parts);
        return seq;
      };
      say(`q${index}`, "shopper", ask, [], null);
      const seq = say(`a${index}`, model ? "ai" : "basic", answer, cards, `q${index}`);
      const usage = model ? [1, 1000, 100, 0.25] : [0, 0, 0, 0];
      turn.run(seq, id, at + index, model, "v1", 40, model && 300, totalMs / 2, totalMs, ...usage);
      trace.run(seq, JSON.stringify(one.trace ?? []));
    }
    for (const name of flags) flag.run(id, name, at);
    for (const one of gaps as Record<string, string>[])
      gap.run(id, one.kind, one.sku, one.device, one.query, at);
    for (const type of events) event.run(id, type, "SKU-1", at);
  };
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
