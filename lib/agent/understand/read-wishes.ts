import { listCategories } from "@/db/products";
import { shopContents } from "@/db/shop-meta";
import { listSynonyms } from "@/db/synonyms";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { SERVICE_TALK, SMALL_TALK } from "@/lib/shop/language/talk";
import { readMeasure } from "@/lib/shop/search/measures";
import { readNeed } from "@/lib/shop/search/read-need";
import { searchProducts } from "@/lib/shop/search/search-products";
import { titlesSpell } from "@/lib/shop/search/titles-spell";
import type { Need, Shop } from "@/lib/shop/types";
import type { ShopContext } from "../tools/tool";
import * as cues from "./cues";
import { points } from "./references";

const MOST_CHARACTERS = 40;

/** 我的是二代 means the next generation of the device under discussion. */
async function withGeneration({ shop, state }: ShopContext, need: Need, message: string): Promise<Need> {
  const generation = !need.device && state.device && message.match(/(?<![第\w])[二三四五六2-6]代/g)?.at(-1);
  if (!generation) return need;
  const device = await resolveDevice(
    shop,
    `${state.device?.replace(/\s?(?:I{2,3}|IV|VI?)$/, "")}${generation}`,
  );
  return device.status === "found" ? readNeed(shop, message.replace(generation, ` ${device.name} `)) : need;
}

/** In a shop with devices, a model number that neither they nor any product has is a device that the shop does not know. */
async function withUnlistedDevice(shop: Shop, need: Need): Promise<Need> {
  const said = !need.device && /(?<![a-z\d])[a-z]{4,}\s?\d{1,2}(?![a-z\d])/.exec(need.query.text)?.[0];
  if (
    !said ||
    !(await shopContents(shop.db)).devices ||
    !(await searchProducts(shop, { text: said, limit: 1 })).miss
  )
    return need;
  return {
    ...need,
    device: { status: "unlisted", said },
    query: { ...need.query, text: need.query.text.replace(said, " ").trim(), device: said },
  };
}

/** The message's need, with what only a conversation adds to a search. */
export async function readWishes(context: ShopContext, message: string): Promise<Need> {
  const { measure, rest } = readMeasure(message);
  const onSale = cues.ON_SALE.test(rest) || undefined;
  // 有白色的不 and 有货没 are questions too.
  const sentence = rest.replace(cues.ON_SALE, " ").replace(/(?<=[的货有卖])[不没]\s*[?？]?$/, "吗");
  const need = await withUnlistedDevice(
    context.shop,
    await withGeneration(context, await readNeed(context.shop, sentence), sentence),
  );
  return { ...need, query: { ...need.query, measure, onSale } };
}

/** The longest stretches of a text that the shop's titles or synonyms spell. */
async function spelledIn(shop: Shop, text: string): Promise<string[]> {
  const synonyms = await shop.db.cached("synonym-words", () => listSynonyms(shop.db));
  const found: string[] = [];
  for (let start = 0; start < text.length; start++) {
    const synonym = synonyms.find(({ word }) => text.startsWith(word, start));
    let end = start + 1;
    while (
      !synonym &&
      /^[\p{L}\p{N}]{2,}$/u.test(text.slice(start, end + 1)) &&
      end < text.length &&
      (await titlesSpell(shop, text.slice(start, end + 1)))
    )
      end++;
    const word = synonym?.meaning ?? text.slice(start, end);
    if (word.length < 2 || SMALL_TALK.test(word) || (!synonym && /^[a-z\d]{1,2}$/.test(word))) continue;
    found.push(word);
    start = (synonym ? start + synonym.word.length : end) - 1;
  }
  return found;
}

/**
 * For a chatty sentence whose words, taken whole, match nothing: the shop's own words in it, provided that one
 * is a kind of goods. The last such kind is what is wanted, as in 接屏幕买哪根线.
 */
export async function spotGoods(shop: Shop, text: string, need: Need): Promise<Need | undefined> {
  const categories = (await listCategories(shop.db)).map(({ name }) => name);
  if (categories.length === 0 || SERVICE_TALK.test(text)) return undefined;
  const words = await spelledIn(shop, need.query.text.slice(0, MOST_CHARACTERS));
  const heads = [
    ...text.matchAll(/(?<=[的啥小大主]|什么|[哪买一][根个款种只])\p{Script=Han}(?=$|[\s,吗呢好有])/gu),
  ].map(([head]) => head);
  const categoryOf = (word: string): string | undefined =>
    categories.find((name) => name === word) ??
    categories.find((name) =>
      name
        .split(/[与和及、>/ ]/)
        .some((kind) => kind.endsWith(word) || (word.length === 1 && kind.startsWith(word))),
    );
  const kind = [...words, ...heads].findLast(categoryOf);
  const wanted = (query: Partial<Need["query"]>): Need => ({
    ...need,
    namesProduct: true,
    query: { ...need.query, ...query },
  });
  // In 有没有猫爬架 the unknown 猫爬 is the point, and other 架 are no answer.
  const before = text.slice(0, Math.max(0, text.indexOf(kind ?? "")));
  const qualified =
    /[^的个款根只条种些买配要看找下有和啥么\P{Script=Han}]$/u.test(before) &&
    !words.some((word) => before.endsWith(word));
  if (qualified && cues.ASKS_FOR_GOODS.test(text)) return undefined;
  if (kind) {
    const category = categoryOf(kind);
    const others = words.filter((word) => word !== kind && !categoryOf(word));
    const narrowed = wanted({ category, text: [...others, kind].join(" ") });
    const missed = (await searchProducts(shop, { text: narrowed.query.text, category, limit: 1 })).miss;
    return missed ? wanted({ category, text: "" }) : narrowed;
  }
  const { products } =
    words[0] && (text.length <= 15 || cues.WISH.test(text)) && !points(text)
      ? await searchProducts(shop, { text: words.join(" "), limit: 3 })
      : { products: [] };
  const isName = products.some(({ title }) =>
    title
      .split(" ")
      .some((part) =>
        words.some((word) => part.toLowerCase().endsWith(word) || (word.length > 2 && part.includes(word))),
      ),
  );
  return isName ? wanted({ text: words.join(" ") }) : undefined;
}
