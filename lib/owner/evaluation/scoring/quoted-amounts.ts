import { amountsIn, NUMBER, readNumber, toCents, withoutAmounts } from "./amounts";
import { plainForm } from "./read-reply";
import { type ProductFacts, recordOf } from "./shop-facts";

/** Amounts that only a record writes without a unit: 安装费:100, and the 80 of 80-120元. */
const BARE_AMOUNT = new RegExp(
  String.raw`(?<=(?:费用?|[押定]金|\(元\))[是为:]?)${NUMBER}(?![\d.]*[%年月天个次米])|${NUMBER}(?= ?[-~–至到] ?${NUMBER}元)`,
  "g",
);
const COUNT = new RegExp(`${NUMBER}|[一二两三四五六七八九十]+|半`, "g");
const CHARGE =
  /费|收|安装|维修|上门|延保|[押定]金|券|返|赠|价值|补贴|另[加付算购]|\b(fees?|charge|install|extra|coupon|deposit)/;
/** Words that make the amount after them a selling price, unless something else is named as what costs it. */
const SELLING = /价(?!值)|卖|只要|只需|仅需|这[款台个件][是为]?$|\b(price|costs?|sells?)\b/;
/** Words that any price may stand beside, and so tell nothing about what an amount is for. */
const EMPTY_WORDS =
  /(促销|活动|秒杀|优惠|到手|[售现单特定])价格?|价[格位]|促销|活动|当前|目前|现在|只要|只需|仅需|这[款台个件]|本[店款品]|[产商]品|[的是为约]/g;
const TOTAL = /共|合计|总|加|一起|算|含|后|减|差|省|多|少|total|together|plus|after/;

/** An amount in a product's description or attributes. */
export interface Quote {
  cents: number;
  /** Pairs of characters from its clause, which say what it is for. */
  words: string[];
  /** The other numbers of its clause: the 0.5 of 30元/0.5米. */
  units: number[];
  /** Written as a price, which may be the product's own and out of date. */
  isPrice: boolean;
}

/** An amount in a reply, with its sentence cut where it begins. */
interface Told {
  cents: number;
  before: string;
  rest: string;
  /** A product's name stands just ahead of `before`. */
  afterName: boolean;
}

interface Quoting {
  quotes: Quote[];
  prices: number[];
  question: string;
  /** Every amount in the replies so far. */
  said: number[];
}

const countsIn = (text: string): number[] =>
  (withoutAmounts(text).match(COUNT) ?? []).map((count) => (count === "半" ? 0.5 : readNumber(count)));

export function quotesOf(product: ProductFacts): Quote[] {
  const title = plainForm(product.title);
  return plainForm(recordOf(product))
    .split(/[,;。!?\n]/)
    .flatMap((clause) => {
      const bare = [...clause.matchAll(BARE_AMOUNT)].map((it) => ({
        cents: toCents(Number(it[0])),
        at: it.index,
      }));
      return [...amountsIn(clause), ...bare].map(({ cents, at }) => {
        const pairs = withoutAmounts(clause)
          .replace(EMPTY_WORDS, " ")
          .matchAll(/(?=(\p{Script=Han}{2}))/gu);
        const words = [...pairs].map(([, pair = ""]) => pair).filter((pair) => !title.includes(pair));
        return { cents, words, units: countsIn(clause), isPrice: /价(?!值)/.test(clause.slice(0, at + 2)) };
      });
    });
}

/** The charges, and what they come to for the quantities that `text` speaks of. */
function multiplied(charges: Quote[], text: string): number[] {
  const counts = countsIn(text);
  const all = charges.flatMap(({ cents, units }) => [
    cents,
    ...[1, ...units].flatMap((unit) => counts.map((count) => Math.round((cents * count) / unit))),
  ]);
  return [...new Set(all)];
}

/** Whether an amount is one of a record's, or plain arithmetic on them, and is not told as the selling price. */
export function isQuoted({ cents, before, rest, afterName }: Told, quoting: Quoting): boolean {
  const { quotes, prices, question, said } = quoting;
  const lead = before.split(/[,;]/).at(-1) ?? "";
  const clause = lead + rest.split(/[,;]/)[0];
  // The amount's own first characters may be the 售价 of 售价100.
  const isSelling = afterName || SELLING.test(lead) || /^([售现原]价|价格)/.test(rest);
  const near = isSelling ? lead + rest.slice(0, 2) : clause;
  const around = isSelling ? near : `${question}\n${before}\n${clause}`;
  const speaksOf = ({ words }: Quote, text: string): boolean => words.some((word) => text.includes(word));

  if (quotes.some((quote) => quote.cents === cents && speaksOf(quote, near))) return true;
  const charges = quotes.filter(({ isPrice }) => !isPrice);
  if (!CHARGE.test(around) && !charges.some((charge) => speaksOf(charge, around))) return false;
  if (charges.some((charge) => charge.cents === cents)) return true;

  const inPlay = charges.filter((charge) => speaksOf(charge, around) || said.includes(charge.cents));
  const terms = multiplied(inPlay, `${question}\n${before}\n${clause}`);
  if (terms.includes(cents)) return true;
  const isSum = (left: number): boolean => terms.some((term) => term === left || terms.includes(left - term));
  return TOTAL.test(clause) && [0, ...prices].some((price) => isSum(Math.abs(cents - price)));
}
