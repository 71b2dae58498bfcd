import { compact, normalize } from "../language/normalize";
import { SERVICE_TALK, SHOPPING_CUE, SMALL_TALK, VAGUE_NEED } from "../language/talk";
import type { Need, ProductQuery, Shop } from "../types";
import { matchWords } from "./match-words";
import { findTitled, takeCodes } from "./named-products";
import { readConditions } from "./read-conditions";
import { titlesSpell } from "./titles-spell";

/** The share of the words that a product must have, by how plainly the sentence is about buying. */
const NEEDED_COVERAGE = { asked: 0.45, keywords: 0.5 };
/** Chat apps write emoji and masked details as [微笑]. */
const STICKER = /\[\p{L}{1,5}\]/gu;
const CHATTY = /[我你您吗呢吧啊呀么嘛啦哦?]|了|的$|[不没还就]是|[不没]有|怎么|已经|可以|[这那][个样边里]/;

/** A large catalogue has a title for nearly any word, so the kind of sentence decides how good a match must be. */
async function namesProduct(shop: Shop, sentence: string, query: ProductQuery): Promise<boolean> {
  const text = query.text
    .split(" ")
    .filter((phrase) => !SMALL_TALK.test(phrase))
    .join(" ");
  if (!text) return false;
  const asked =
    SHOPPING_CUE.test(sentence) || Object.keys(query).some((field) => /Price|sort|device/.test(field));
  const service = new RegExp(SERVICE_TALK, "g");
  if (SERVICE_TALK.test(sentence)) {
    const things = text.split(" ").filter((phrase) => !SMALL_TALK.test(phrase.replace(service, "")));
    // 发票夹 is a product, and 想买个兔笼，包邮吗 asks for one; 兔笼怎么还没到 does not.
    const wished = sentence
      .split(/[,.。;?!\s]+/)
      .some((clause) => SHOPPING_CUE.test(clause) && !SERVICE_TALK.test(clause));
    if (things.length === 0) return false;
    if (!wished)
      return (
        things.length === 1 &&
        compact(sentence.replace(SHOPPING_CUE, "")) === things[0] &&
        titlesSpell(shop, text)
      );
    return (await matchWords(shop, things.join(" ")))?.leaders.some(({ wholly }) => wholly) ?? false;
  }
  const words = await matchWords(shop, text);
  if (!words) return false;
  if (SMALL_TALK.test(text.replace(VAGUE_NEED, ""))) return words.leaders.some(({ wholly }) => wholly);
  if (words.leaders.some(({ ofKind }) => ofKind)) return true;
  if (text.length === 1) return asked && sentence.length <= 5;
  const whole = words.leaders.some(({ wholly }) => wholly);
  if (asked) return whole || words.bestCoverage >= NEEDED_COVERAGE.asked;
  if (!CHATTY.test(sentence) && compact(query.text) === compact(sentence)) {
    return whole || words.bestCoverage >= NEEDED_COVERAGE.keywords;
  }
  return text.length > 2 && !/[这那][个款]|[了是]/.test(sentence) && titlesSpell(shop, text);
}

/** What one sentence says about products, read without a model. */
export async function readNeed(shop: Shop, sentence: string): Promise<Need> {
  const { rest, named } = await takeCodes(shop, sentence);
  const titled = await findTitled(shop, rest);
  const skus = [...named, ...titled].sort((a, b) => a.at - b.at).map(({ sku }) => sku);
  const normalized = normalize(rest).replace(STICKER, " ");
  const { query, device } = await readConditions(shop, normalized);
  return {
    query,
    device,
    skus: [...new Set(skus)],
    namesProduct: await namesProduct(shop, normalized, query),
  };
}
