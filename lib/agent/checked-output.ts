import type { ModelEvent } from "@/lib/models/types";
import { type CitationReader, readCitations } from "./citations";
import { createClauseGate } from "./claims/clause-gate";
import type { Evidence } from "./claims/evidence";
import type { Ledger } from "./ledger";
import type { Turn } from "./types";

const TRACED_THINKING_CHARS = 20_000;

/** What of a model's words has reached the shopper in this turn. */
export interface Spoken {
  text: string;
  /** The products that it cited by SKU, and those that it named in words, in order. */
  cited: Set<string>;
  named: Set<string>;
}

/** Carries one model call's thinking and text to the shopper through the claim check. */
export function checkOutput(
  { reply, snapshot }: Turn,
  ledger: Ledger,
  evidence: Evidence,
  spoken: Spoken,
): { onEvent(event: ModelEvent): void; finish(whole: boolean): void } {
  const { thinking: mode } = snapshot.config;
  const openGate = (): ReturnType<typeof createClauseGate> => createClauseGate(evidence, ledger.note);
  const known = new Set(evidence.products.flatMap(({ variants }) => variants.map(({ sku }) => sku)));
  const openCitations = (): CitationReader => readCitations(known, (sku) => spoken.cited.add(sku));
  let answer = openGate();
  let citations = openCitations();
  let model = "";
  let thought: { text: string; gate?: ReturnType<typeof createClauseGate> } | undefined;
  let gap = spoken.text ? "\n\n" : "";

  const say = (checked: string): void => {
    const text = gap || !spoken.text ? checked.trimStart() : checked;
    if (!text) return;
    reply.text(gap + text);
    spoken.text += gap + text;
    gap = "";
  };

  const endThought = (whole: boolean): void => {
    if (!thought) return;
    const rest = whole && thought.gate?.flush();
    if (rest) reply.thinking(rest);
    ledger.note({ type: "thinking", model, text: thought.text.slice(0, TRACED_THINKING_CHARS) });
    thought = undefined;
  };

  return {
    onEvent(event) {
      switch (event.type) {
        case "queued":
          return reply.status("咨询的人较多，正在排队…");
        case "start":
          model = event.model;
          return reply.status("正在整理回答…");
        case "thinking": {
          if (!thought && mode !== "off") reply.thinking("");
          thought ??= { text: "", gate: mode === "show" ? openGate() : undefined };
          thought.text += event.delta;
          const checked = thought.gate?.push(event.delta);
          return checked ? reply.thinking(checked) : undefined;
        }
        case "text":
          endThought(true);
          return say(answer.push(citations.push(event.delta)));
        case "reset":
          endThought(false);
          if (spoken.text) reply.reset();
          spoken.text = "";
          spoken.cited.clear();
          spoken.named.clear();
          citations = openCitations();
          gap = "";
          answer = openGate();
          return;
        case "trace":
          endThought(event.entry.type === "model");
          return ledger.note(event.entry);
      }
    },
    /** Half a clause is never shown: cut short, ¥299 could read ¥29. */
    finish(whole) {
      endThought(whole);
      if (whole) say(answer.push(citations.flush()) + answer.flush());
      for (const sku of answer.mentionedSkus()) spoken.named.add(sku);
    },
  };
}
