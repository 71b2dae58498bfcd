import type { z } from "zod";
import type { Action, Button, ConversationState } from "@/db/schema/chat/conversation-state";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { Product } from "@/db/schema/shop/records";
import type { ShopContents } from "@/db/shop/shop-meta";
import type { Toolset } from "@/lib/config/schema";
import type { DataPart } from "@/lib/protocol/parts";
import type { Gap } from "@/lib/protocol/trace";
import type { Excerpt } from "@/lib/shop/knowledge/search-knowledge";
import type { Shop } from "@/lib/shop/shop";
import type { Skill } from "../skills/parse-skill";
import type { Happening } from "../state";
import type { Turn } from "../types";

/** All that a catalogue tool needs. Outside a conversation, as over MCP, `state` is empty. */
export interface ShopContext {
  shop: Shop;
  state: ConversationState;
  /** The shopper's message, which decides what of a long record comes first. */
  question?: string;
  /** The searches that the message was read as. */
  hinted?: ProductQuery[];
  /** The products that the message's questions are about. */
  atHand?: Product[];
  /** The shopper's recent messages, this turn's last. */
  shopperTexts?: string[];
}

export interface TurnContext extends ShopContext {
  turn: Turn;
  shopperTexts: string[];
  skills: Skill[];
}

/** What one look-up found, put three ways: for a model, for the screen and for basic mode. */
export interface Finding {
  facts: Record<string, unknown>;
  parts?: DataPart[];
  sentence: string;
  /** `sentence` is the whole answer, and no model may reword it. */
  final?: boolean;
  /** Follow-up buttons, shown after the answer. */
  buttons?: Button[];
  /** The products that `facts` tell of. */
  skus?: string[];
  /** The passages that `facts` quote. */
  excerpts?: Excerpt[];
  happened?: Happening;
  gaps?: Gap[];
  /** Something that really happened, which the answer may therefore say. */
  action?: "handoff" | "proposal" | "memory";
}

export interface Tool<Context = TurnContext, Input extends z.ZodObject = z.ZodObject> {
  name: string;
  /** Names no other tool: any of them may be hidden. */
  description: string;
  input: Input;
  /** What a model is told instead, where that depends on the shop's data. */
  declared?(shop: Shop): Promise<{ description: string; input: z.ZodObject }>;
  toolset: Toolset;
  /** Offered even to a model with a small window. */
  core?: boolean;
  /** What the shop must hold for the tool to work. */
  needs?: (keyof ShopContents)[];
  /** Shown to the shopper while it runs. */
  status: string;
  run(input: z.output<Input>, context: Context): Promise<Finding>;
}

export const shopTool = <Input extends z.ZodObject>(
  tool: Tool<ShopContext, Input>,
): Tool<ShopContext, Input> => tool;
export const turnTool = <Input extends z.ZodObject>(
  tool: Tool<TurnContext, Input>,
): Tool<TurnContext, Input> => tool;

/** A finding that has only words. */
export function remark(sentence: string, more: Partial<Finding> = {}): Finding {
  return { facts: { note: sentence }, sentence, ...more };
}

export const calling = (label: string, tool: string, input: Record<string, unknown> = {}): Button => ({
  label,
  action: { tool, input },
});

export const TO_A_PERSON = calling("转人工", "request_handoff");

/** The same action, for another device. */
export const withDevice = (action: Action, device: string): Action =>
  "search" in action
    ? { search: { ...action.search, device } }
    : { ...action, input: { ...action.input, device } };
