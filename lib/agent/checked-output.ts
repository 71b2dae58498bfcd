import { setImmediate } from "node:timers/promises";
import type { ModelEvent } from "@/lib/models/types";
import type { Evidence } from "./check/evidence";
import { createGate, type Gate, type Withheld } from "./check/gate";
import type { Verdicts } from "./check/judge";
import type { Ledger } from "./ledger";
import type { Turn } from "./types";

const SLICE = /.{1,200}/gsu;
const TRACED_THINKING_CHARS = 20_000;

/** What of a model's words has reached the shopper in this turn. */
export interface Spoken {
  text: string;
  /** The products that it cited by SKU, and those that it named in words, in order. */
  cited: Set<string>;
  named: Set<string>;
}

/** Removes what the model has said in this turn from the screen. */
export function takeBack(reply: Turn["reply"], spoken: Spoken): void {
  if (spoken.text) reply.reset();
  spoken.text = "";
  spoken.cited.clear();
  spoken.named.clear();
}

export interface Output {
  onEvent(event: ModelEvent): void;
  /** Lets out a reply that was held for its review. */
  release(text: string, verdicts: Verdicts): void;
  finish(whole: boolean): Promise<Withheld[]>;
}

/** Carries one model call's thinking and text to the shopper through the claim check. */
export function checkOutput(
  { reply, snapshot }: Turn,
  ledger: Ledger,
  evidence: Evidence,
  spoken: Spoken,
  isHeld: (model: string) => boolean,
): Output {
  const { thinking: mode } = snapshot.config;
  let verdicts: Verdicts | undefined;
  const openGate = (): Gate => createGate(evidence, ledger.note, verdicts);
  let answer = openGate();
  let model = "";
  let thought: { text: string; gate?: Gate } | undefined;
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

  const handle: (event: ModelEvent) => void = (event) => {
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
        return say(answer.push(event.delta));
      case "reset":
        endThought(false);
        takeBack(reply, spoken);
        gap = "";
        answer = openGate();
        return;
      case "trace":
        endThought(event.entry.type === "model");
        return ledger.note(event.entry);
    }
  };

  // A gateway may hand over a whole reply at once. From then on, other shoppers get a turn between slices.
  let backlog: Promise<void> | undefined;
  const carry = (event: ModelEvent): void => {
    const slices =
      "delta" in event ? (event.delta.match(SLICE) ?? [""]).map((delta) => ({ ...event, delta })) : [event];
    if (!backlog && !slices[1]) handle(event);
    else
      for (const slice of slices)
        backlog = (backlog ?? Promise.resolve()).then(() => setImmediate()).then(() => handle(slice));
    // `finish` throws it.
    backlog?.catch(() => {});
  };

  let holds = false;
  return {
    onEvent(event) {
      if (event.type === "start") holds = isHeld(event.model);
      // Held text still ends the thinking.
      carry(holds && event.type === "text" ? { ...event, delta: "" } : event);
    },
    release(text, reviewed) {
      verdicts = reviewed;
      answer = openGate();
      carry({ type: "text", delta: text });
    },
    /** Half a sentence is never shown: cut short, ¥299 could read ¥29. */
    async finish(whole) {
      await backlog;
      endThought(whole);
      if (whole) say(answer.flush());
      for (const sku of answer.cited) spoken.cited.add(sku);
      for (const sku of answer.named) spoken.named.add(sku);
      return answer.withheld;
    },
  };
}
