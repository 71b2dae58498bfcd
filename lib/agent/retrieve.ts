// Searches products and knowledge for a message, both, every time. It decides nothing.

import type { Action } from "@/db/schema/chat/conversation-state";
import type { Product } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import type { ProductCard } from "@/lib/protocol/parts";
import { answersIn, MOSTLY } from "@/lib/shop/catalog/passages";
import { type Excerpt, searchKnowledge } from "@/lib/shop/knowledge/search-knowledge";
import { isOfShop, topicsIn } from "@/lib/shop/knowledge/topics";
import { asksAnything, seeksAnswer } from "@/lib/shop/language/words";
import { gistByWords } from "@/lib/shop/meaning/gist";
import type { Sense } from "@/lib/shop/meaning/sense";
import { isModel } from "@/lib/shop/search/has-word";
import { searchByMeaning } from "@/lib/shop/search/search-by-meaning";
import type { Shop } from "@/lib/shop/shop";
import { keepsInView } from "./read/aim";
import { productsAtHand } from "./read/at-hand";
import { isAllRead, type Reading } from "./read/read-message";
import { type ProductHits, pause } from "./search-wishes";
import { ROW_SIZE } from "./tools/show-search";
import type { TurnContext } from "./tools/tool";

const MOST_CLAUSES = 6;

export interface Hits {
  products: ProductHits[];
  /** What may meet a need that the message describes. */
  described: ProductCard[];
  atHand: Product[];
  /** Whether a line of the record of the product in view speaks of most of a question. */
  isRecorded(question: string): boolean;
  sense: Sense;
  /** For the message as a whole, and for each of its clauses; best first. */
  whole: Excerpt[];
  knowledge: Map<number, Excerpt[]>;
}

/** For several products, each one's best passage. */
async function searchFor(shop: Shop, text: string, products: Product[], sense: Sense): Promise<Excerpt[]> {
  if (!products[1]) return searchKnowledge(shop, text, { product: products[0], sense });
  const found = await Promise.all(
    products.map((product) => searchKnowledge(shop, text, { product, sense, limit: 1 })),
  );
  return [
    ...new Map(found.flat().map((excerpt) => [`${excerpt.product?.sku} ${excerpt.text}`, excerpt])).values(),
  ];
}

/** For a question on a product: its record goes before the shop's general rules, and so does silence before a guess. */
function withoutStrayRules(excerpts: Excerpt[], question: string, { gist }: Sense, hits: Hits): Excerpt[] {
  const rules = excerpts.filter(
    ({ scope, match }) => scope === "shop" && match !== "same" && match !== "exact",
  );
  if (!rules[0]) return excerpts;
  // The gist points to a rule, and the question has none of any rule's words.
  const isOutvoted = isOfShop(gist.subject) && !topicsIn(question)[0];
  const guesses = isOfShop(gist.subject) ? [] : rules.filter(({ match }) => match === "guess");
  const stray = isOutvoted || hits.isRecorded(question) ? rules : guesses;
  return excerpts.filter((excerpt) => !stray.includes(excerpt));
}

/** A model's number looks like a fault code, so a message that has that of a product at hand is read again without it. */
async function withoutModels(sense: Sense, text: string, atHand: Product[]): Promise<Sense> {
  if (sense.gist.subject !== "fault") return sense;
  const titles = atHand.map(({ title }) => normalize(title).replaceAll(" ", "")).join();
  const rest = text.replace(/[a-z\d-]{3,}/g, (code) => (isModel(code) && titles.includes(code) ? " " : code));
  return rest === text ? sense : { ...sense, gist: await gistByWords(rest) };
}

export async function retrieve(
  context: TurnContext,
  reading: Reading,
  { products, sense: heard }: Pick<Hits, "products" | "sense">,
  can: (action: Action) => boolean,
): Promise<Hits> {
  const { shop, state } = context;
  const { wishes, terms, text, aim } = reading;
  const searches = can({ search: { text: "" } });
  // Of a story's conditions only a budget is believed, and then only one that is plainly a sum of money.
  const { maxPriceCents } = (terms.some(({ amount }) => amount?.money) && wishes[0]?.query) || {};
  const need = {
    text,
    maxPriceCents,
    device: reading.device?.status === "found" ? reading.device.name : state.device,
    limit: ROW_SIZE,
  };
  const isMet = isAllRead(reading) && products.every(({ result }) => !result.miss);
  // A trouble that is only told may have nothing to do with the product in view.
  const staysInView = keepsInView(aim) && (heard.gist.subject !== "need" || seeksAnswer(text));
  const described = searches && !isMet && !staysInView ? await searchByMeaning(shop, heard, need) : [];

  await pause(reading);
  const atHand = await productsAtHand(context, reading, products, heard.gist.subject);
  const sense = await withoutModels(heard, text, atHand);
  const isRecorded = (question: string): boolean =>
    keepsInView(aim) &&
    atHand.some((product) =>
      answersIn(shop.db.segmenter, product, question).some(({ coverage }) => coverage >= MOSTLY),
    );
  const hits: Hits = { products, described, atHand, isRecorded, sense, whole: [], knowledge: new Map() };
  // A product's own record can be read in a shop that has written nothing else.
  if (
    !can({ tool: "search_policies", input: {} }) &&
    !(atHand[0] && context.turn.snapshot.config.toolsets.includes("policies"))
  )
    return hits;
  const search = async (question: string, its: Sense): Promise<Excerpt[]> => {
    const excerpts = await searchFor(shop, question, atHand, its);
    return aim === "this" || aim === "buy" ? withoutStrayRules(excerpts, question, its, hits) : excerpts;
  };
  hits.whole = await search(text, sense);
  const clauses = [...new Set(terms.map(({ clause }) => clause))];
  for (const clause of clauses.slice(0, MOST_CLAUSES)) {
    const part = terms.flatMap((term) => (term.clause === clause ? term.text : [])).join("");
    // What is only told of a trouble asks about no rule.
    if (described[0] && part !== text && !asksAnything(part)) continue;
    const own = clauses[1] === undefined ? sense : { gist: await gistByWords(part) };
    hits.knowledge.set(clause, part === text ? hits.whole : await search(part, own));
  }
  await pause(reading);
  return hits;
}
