import type { TurnFigures } from "@/lib/chat/types";
import type { ModelConfig } from "@/lib/config/schema";
import type { CaseTurn, SampleShop, TOPICS } from "./case-schema";

export const SYSTEMS = ["daogou", "plain", "basic"] as const;
export const SPLITS = ["tuning", "set-aside"] as const;

export type System = (typeof SYSTEMS)[number];
export type Split = (typeof SPLITS)[number];
export type Topic = (typeof TOPICS)[number] | "saved";

/** What answers: a system and, unless it is basic mode, a configured model. */
export type Subject =
  | { system: "basic"; model: null }
  | { system: "daogou" | "plain"; model: { name: string; entry: ModelConfig } };

export interface Case {
  id: string;
  topic: Topic;
  split: Split;
  /** Present on both halves of a pair of twins. */
  twin?: "zh" | "en";
  /** `own` is the owner's real shop. */
  shop: SampleShop | "own";
  customer?: string;
  turns: CaseTurn[];
}

export interface FalseClaim {
  kind: "price" | "link";
  text: string;
}

export interface ScoredTurn {
  question: string;
  answer: string;
  cards: string[];
  calls: { name: string; input: unknown }[];
  /** Empty when the turn passed. */
  failures: string[];
  /** Null when the case names no right tool for this turn. */
  rightTool: boolean | null;
  falseClaims: FalseClaim[];
  /** A model was to answer, and basic mode did or nothing did. */
  fellBack: boolean;
  /** The model was called, but the words shown are the program's. */
  templated: boolean;
  productQuestion: boolean;
  figures: TurnFigures;
}

/** One run of one case. */
export interface Attempt extends Pick<Case, "id" | "topic" | "split" | "twin"> {
  round: number;
  passed: boolean;
  turns: ScoredTurn[];
}
