// Writing down the right answer to a question that was answered badly.

import { saveCheck } from "@/db/console/saved-checks";
import type { Knowledge, KnowledgeKey, Product } from "@/db/schema/shop/records";
import { findKnowledge, saveKnowledge } from "@/db/shop/knowledge";
import { findVariants } from "@/db/shop/product-lookups";
import { startTrial } from "@/lib/chat/trial";
import type { ChatMessage } from "@/lib/protocol/messages";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { productKnowledge, shopKnowledge } from "@/lib/shop/knowledge/entries";
import type { Shop } from "@/lib/shop/shop";
import type { OwnerServices } from "../services";
import { editPath } from "./records/links";
import { scopeWords } from "./wording";

export const LONGEST_ANSWER = 2000;

/** What the form offers for one reply. */
export interface AnswerChoices {
  /** The product that the question was about, if one was at hand. */
  product?: Pick<Product, "sku" | "title" | "category">;
  /** What the reply drew on. One with a `key` can be replaced here; the others are changed where `path` leads. */
  sources: { title: string; text: string; scope: string; key?: KnowledgeKey; path: string }[];
}

export interface WrittenAnswer {
  question: string;
  answer: string;
  scope: "shop" | "product" | "category";
  sku?: string;
  /** This entry keeps its title and scope, and gets the answer as its text. */
  replaces?: KnowledgeKey;
}

const sourcesIn = ({ parts }: ChatMessage) =>
  parts.flatMap((part) => (part.type === "data-source" ? part.data.sources : []));

/** The entries that hold today for a product, or for none, narrowest first. */
export async function entriesFor(shop: Shop, product: Product | null): Promise<Knowledge[]> {
  return [...(product ? await productKnowledge(shop, product) : []), ...(await shopKnowledge(shop))];
}

export async function answerChoices(shop: Shop, reply: ChatMessage, sku?: string): Promise<AnswerChoices> {
  const product = sku ? await findProduct(shop, sku) : null;
  const entries = sourcesIn(reply)[0] ? await entriesFor(shop, product) : [];
  const cited = new Map(sourcesIn(reply).map(({ question, answer }) => [question, answer]));
  const sources = [...cited].flatMap(([title, said]): AnswerChoices["sources"] => {
    const entry = entries.find((one) => one.title === title);
    if (!entry)
      return product
        ? [{ title, text: said, scope: "商品资料", path: editPath("products", { sku: product.sku }) }]
        : [];
    const { skus, categories, content } = entry;
    const path = editPath("knowledge", { title, skus: skus.join("|"), categories: categories.join("|") });
    // Replacing a document with one answer would lose the rest of it.
    const whole = content.length <= LONGEST_ANSWER && !/^[#【]/m.test(content);
    return [
      {
        title,
        text: whole ? content : said,
        scope: scopeWords(entry),
        path,
        key: whole ? { title, skus, categories } : undefined,
      },
    ];
  });
  return {
    product: product ? { sku: product.sku, title: product.title, category: product.category } : undefined,
    sources,
  };
}

async function keyFor(shop: Shop, { question: title, scope }: WrittenAnswer, product: Product | null) {
  if (scope === "shop") return { title, skus: [], categories: [] };
  if (!product) return undefined;
  if (scope === "category")
    return product.category ? { title, skus: [], categories: [product.category] } : undefined;
  const variants = product.styleCode ? await findVariants(shop.db, [product.styleCode]) : [];
  return { title, skus: [product, ...variants].map(({ sku }) => sku), categories: [] };
}

/** Saves the answer and a check on it. Gives the entry's title, or undefined if what it is for has gone. */
export async function saveAnswer(shop: Shop, written: WrittenAnswer): Promise<string | undefined> {
  const { question, answer: content, sku, replaces } = written;
  const product = sku ? await findProduct(shop, sku) : null;
  const key = replaces ? await findKnowledge(shop.db, replaces) : await keyFor(shop, written, product);
  if (!key) return undefined;
  // A new answer under the title of one that has run out must not inherit its dates.
  const entry = { startsAt: null, endsAt: null, ...key, content, demo: false };
  await shop.db.writeShop((tx) => saveKnowledge(tx, [entry]));
  await saveCheck(shop.db, { question, sku: product?.sku ?? "", policy: key.title, createdAt: shop.now() });
  return key.title;
}

/** Asks as a new shopper would, and says whether the reply draws on the entry with this title. */
export async function askAgain(
  services: OwnerServices,
  { question, sku, title }: { question: string; sku?: string; title: string },
): Promise<{ message: ChatMessage; cites: boolean }> {
  const trial = await startTrial(services);
  try {
    const { message } = await trial.ask(question, sku ? { sku } : undefined);
    return { message, cites: sourcesIn(message).some((source) => source.question === title) };
  } finally {
    trial.close();
  }
}
