import { type Gist, gistByWords } from "@/lib/shop/meaning/gist";
import { type Sense, senseOf } from "@/lib/shop/meaning/sense";
import { readNeed } from "@/lib/shop/search/search-by-meaning";
import type { Shop } from "@/lib/shop/shop";
import { isAllRead, type Reading } from "./read-message";

const PLAIN_WISH = 0.25;

const isPlainWish = ({ subject, score }: Gist): boolean =>
  (subject === "goods" || subject === "about") && score >= PLAIN_WISH;

/**
 * Sets the encoder to work on a message, so that its words can be read meanwhile, and gives the function that takes
 * their reading. A plain wish for named goods does not wait for the encoder, which may be far away.
 */
export async function startSensing(shop: Shop, text: string): Promise<(reading: Reading) => Promise<Sense>> {
  const byWords = await gistByWords(text);
  const started = isPlainWish(byWords) ? undefined : senseOf(shop, text);
  return async (reading) => {
    if (reading.wishes.some(({ faint, query }) => !faint && query.kind)) {
      // A device's name, such as ZV-E10, reads like a fault code.
      const gist = await gistByWords(
        reading.terms.flatMap((term) => (term.device ? [] : term.text)).join(""),
      );
      if (isPlainWish(gist) || isAllRead(reading)) return { gist };
    }
    if (byWords.subject === "need") readNeed(reading.text);
    return started ?? senseOf(shop, text);
  };
}
