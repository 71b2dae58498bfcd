import type { TurnFigures } from "@/db/schema/chat/records";
import type { ModelConfig } from "@/lib/config/schema";
import type { Kind } from "@/lib/importing/types";
import type { CaseTurn } from "./case-schema";

export const SYSTEMS = ["daogou", "plain", "basic"] as const;
export const SPLITS = ["tuning", "set-aside"] as const;

export type System = (typeof SYSTEMS)[number];
export type Split = (typeof SPLITS)[number];

/** The owner's real shop, as a case names it. */
export const OWN_SHOP = "own";

/** The paths of the files that a temporary shop is imported from. */
export type ShopFiles = { products: string } & Partial<Record<Kind | "synonyms", string>>;

/** Where something is written. Without a line, the whole file is meant. */
export interface Place {
  file: string;
  line?: number;
}

/** What answers: a system and, unless it is basic mode, a configured model. */
export type Subject =
  | { system: "basic"; model: null }
  | { system: "daogou" | "plain"; model: { name: string; entry: ModelConfig } };

export interface Case {
  id: string;
  topic: string;
  split: Split;
  /** Present on both halves of a pair of twins. */
  twin?: "zh" | "en";
  /** A shop of the case's folder, a built-in one, or OWN_SHOP. */
  shop: string;
  customer?: string;
  turns: CaseTurn[];
  place?: Place;
}

export interface FalseClaim {
  kind: "price" | "link";
  text: string;
}

export interface ScoredTurn {
  question: string;
  answer: string;
  /** SKUs. */
  cards: string[];
  /** The title and variant of each of `cards`. */
  cardTitles: string[];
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
export interface Attempt extends Pick<Case, "id" | "topic" | "split" | "twin" | "shop"> {
  round: number;
  /** How many conversations were held at once. */
  parallel: number;
  passed: boolean;
  turns: ScoredTurn[];
}
