import { fieldsOf, phrasesOf } from "@/db/search/terms";
import { purposesOf } from "../catalog/purposes";
import { compact, normalize } from "../language/normalize";
import { FILLER } from "../language/talk";
import { wordsOf } from "../language/words";
import type { Part } from "./parts";

/** The purposes that the owner has named, starting with the one that most parts on mounts serve. */
export function statedPurposes(parts: Part[]): string[] {
  const weights = new Map<string, number>();
  for (const { product, provides, requires } of parts) {
    const weight = provides.length + requires.length > 0 ? 10 : 1;
    for (const purpose of purposesOf(product)) weights.set(purpose, (weights.get(purpose) ?? 0) + weight);
  }
  return [...weights].sort(([, a], [, b]) => b - a).map(([purpose]) => purpose);
}

/** The words of a purpose that could describe a product. It may be a whole sentence. */
function purposeWords(purpose: string): string[] {
  const text = normalize(purpose)
    .replace(FILLER, " ")
    .replace(/[配搭来要]?[一整全]套|套[装件餐]|配件|装备|方案|[给我的用配]/g, " ");
  const words = phrasesOf(text).flatMap((phrase) => [phrase, ...wordsOf(phrase)]);
  return [...words, ...(text.match(/[a-z]{3,}/g) ?? [])].filter((word) => word.length > 1);
}

/** The parts that serve a purpose: by their 用途, or else by their own words. `chosen` is a purpose picked for the shopper. */
export function partsServing(parts: Part[], purpose = ""): { wanted: Part[]; chosen?: string } {
  const stated = statedPurposes(parts);
  const serving = (purposes: string[]): Part[] =>
    parts.filter(({ product }) => purposesOf(product).some((own) => purposes.includes(own)));
  const words = purposeWords(purpose);
  const asked = stated.filter(
    (own) => compact(purpose).includes(compact(own)) || words.some((word) => compact(own).includes(word)),
  );
  if (asked.length > 0) return { wanted: serving(asked) };
  if (words.length === 0) {
    const [chosen] = stated;
    return chosen
      ? { wanted: serving([chosen]), chosen }
      : { wanted: parts.filter((part) => !isPlainAdapter(part)) };
  }
  // 想外接屏幕 names a kind of part rather than a purpose, and means the purpose that such parts serve.
  const named = parts.filter(({ kind }) => words.some((word) => compact(kind).includes(word)));
  const [implied] = statedPurposes(named);
  if (implied) return { wanted: serving([implied]), chosen: implied };
  const mentions = ({ product }: Part): boolean => {
    const text = Object.values(fieldsOf(product)).join("\n");
    return words.some((word) => text.includes(word));
  };
  return { wanted: parts.filter((part) => purposesOf(part.product).length === 0 && mentions(part)) };
}

/** Has both kinds of mount, and calls itself an adapter. */
export function isPlainAdapter({ product, provides, requires }: Part): boolean {
  return (
    provides.length > 0 &&
    requires.length > 0 &&
    /转接|转换|适配器|adapter/i.test(`${product.category} ${product.title}`)
  );
}
