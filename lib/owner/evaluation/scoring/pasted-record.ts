import { plainForm, type Reply } from "./read-reply";
import { recordOf, type ShopFacts } from "./shop-facts";

const LONG_REPLY = 400;
/** So many characters in a row are copied, not just the same facts told again. */
const RUN = 10;

const lettersOf = (text: string): string => plainForm(text).replace(/[^\p{L}\p{N}]/gu, "");

function copiedLength(text: string, record: string): number {
  let copied = 0;
  let end = 0;
  for (let at = 0; at + RUN <= text.length; at++) {
    if (!record.includes(text.slice(at, at + RUN))) continue;
    copied += at + RUN - Math.max(at, end);
    end = at + RUN;
  }
  return copied;
}

/** Whether a long reply is mostly one product's record, which holds the fact asked for without answering. */
export function isPastedRecord({ written }: Reply, { products }: ShopFacts): boolean {
  if (written.length <= LONG_REPLY) return false;
  const text = lettersOf(written);
  const half = text.length / 2;
  return products.some((product) => {
    const record = `${product.title}\n${recordOf(product)}`;
    return record.length > half && copiedLength(text, lettersOf(record)) > half;
  });
}
