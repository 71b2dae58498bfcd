import type { z } from "zod";
import type { Need } from "@/lib/shop/types";
import type { Finding, Tool, TurnContext } from "../tools/tool";
import type { ConversationState } from "../types";

export interface Lookup {
  tool: Tool;
  input: unknown;
  run(): Promise<Finding>;
}

/** What code does for a message before any model is asked: look-ups to run, and things to say. */
export type Plan = (Lookup | Finding)[];

/** One message, read. */
export interface Reading {
  context: TurnContext;
  /** Normalized, without closing punctuation. */
  text: string;
  need: Need;
  /** What the last reply asked for. */
  awaiting: ConversationState["awaiting"];
  can(tool: Tool): boolean;
}

export function call<Input extends z.ZodObject>(
  { context }: Reading,
  tool: Tool<TurnContext, Input>,
  input: z.output<Input>,
): Lookup {
  return { tool, input, run: () => tool.run(input, context) };
}

/** The same look-up, with only the first line of its sentence. */
export function briefly(lookup: Lookup): Lookup {
  return {
    ...lookup,
    run: () =>
      lookup.run().then((finding) => ({ ...finding, sentence: finding.sentence.replace(/\n.*/s, "") })),
  };
}
