// Which goods a message orders, and how many. It is read stretch by stretch, since people list what they want.

import type { BasketLine, ConversationState } from "@/db/schema/chat/conversation-state";
import type { Product } from "@/db/schema/shop/records";
import { findVariants } from "@/db/shop/product-lookups";
import { findProducts } from "@/db/shop/products";
import { normalize } from "@/db/shop/search/normalize";
import { variantsNamed, variantsOf } from "@/lib/shop/catalog/variants";
import { countsIn } from "@/lib/shop/language/counts";
import { findCodes } from "@/lib/shop/search/named-products";
import { pinpoint } from "@/lib/shop/search/pinpoint";
import { styleOf } from "@/lib/shop/search/spread";
import { points, readPositions } from "../read/references";
import { subjectOf } from "../state";
import type { Deciding } from "./clauses";

/** Words of the deal itself. Titles have them too, and they name no goods. */
const DEAL_WORDS =
  /每?满?\d+元?立?减\d+元?|[\d.一二三四五六七八九]+折|\d+元?的?那?张?(?=优惠券|券)|[送赠].*|满减|优惠|活动|到手|实付|包邮|凑单|[多几][少多]?钱?|一[起共样]|总共|合计|加购|购物车|下单|结[账算]|便宜|划算/g;
const STRETCH =
  /[,。;!?~\n、]|(?<=\P{ASCII}) +(?=\P{ASCII}|\w*\P{ASCII})|(?<=\w) +(?=\P{ASCII}{2})|(?<=[×x*]\d{1,3}) +|(?<=.{2})(?:[和与]|跟(?!\P{ASCII}器)|(?<=.)(?=再[要来买拿])|还有|以及|外加|再?加上?(?![长大厚宽高热湿入购]))(?=.{2})/u;
const DROPS = /不[要买]了|去掉|删[掉了除]|减掉|拿掉|取消|不要(?=.{2})/;
const ONLY = /[只光][要买留]/;
const LESS = /(?:[减少][掉去要买来拿]?|去掉|拿掉)[\d一二两三四五六七八九十俩]/;
const MATCHING = /对应|配套|配它/;
const REPLACES = /[换改]|错了|还是/;
const ADDS = /[加再还也捎带配搭添凑]|一起|顺便/;

const LONGEST = 300;
const MOST_STRETCHES = 12;

interface Ordering {
  lines: BasketLine[];
  /** Some stretch names goods, but not which of several. */
  isVague: boolean;
  /** It says which goods, how many or which size, rather than leaving that to what went before. */
  says: boolean;
  /** All of its goods were already in the conversation. */
  atHand: boolean;
  counted: boolean;
  /** It adds to, or changes, what was ordered before. */
  amends: boolean;
}

interface Mention {
  product: Product;
  /** The stretches that speak of it. */
  words: string;
}

const skusAtHand = ({
  awaiting,
  basket = [],
  topUp,
  focus,
  pageSku,
  shown = [],
}: ConversationState): string[] => [
  ...new Set(
    [
      awaiting?.answer === "variant" ? [awaiting.sku, ...awaiting.basket.map(({ sku }) => sku)] : [],
      focus ?? [],
      ...basket.map(({ sku }) => sku),
      pageSku ?? [],
      topUp ?? [],
      shown,
    ].flat(),
  ),
];

/** 大的那个 and 便宜的那个, of a pair on the screen. */
function graded(text: string, [a, b, more]: Product[]): Product | undefined {
  const [, less] = /(?:(便宜|小)|贵|大)一?[点些号]?[的那]/.exec(text) ?? [undefined, null];
  if (!a || !b || more || less === null) return undefined;
  return a.priceCents < b.priceCents === !!less ? a : b;
}

async function mentionsIn(
  deciding: Deciding,
  known: Product[],
): Promise<{ mentions: Mention[]; isVague: boolean; loose: string }> {
  const { shop, state, context } = deciding;
  const typed = context.question ?? "";
  const mentions: Mention[] = [];
  const broad = deciding.hits.flatMap(({ query, result }) =>
    result.products[1] && !query.words ? (query.called ?? query.kind ?? []) : [],
  );
  let loose = "";
  let open: Product[][] = [];
  const productOf = (sku?: string | null): Product | undefined =>
    known.find((product) => product.sku === sku);
  const coded = await findProducts(
    shop.db,
    (await findCodes(shop, typed.normalize("NFKC"))).flatMap(({ sku }) => sku ?? []),
  );

  for (const words of normalize(typed)
    .slice(0, LONGEST)
    .split(STRETCH)
    .filter(Boolean)
    .slice(0, MOST_STRETCHES)) {
    const bare = countsIn(words).reduceRight(
      (left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`,
      words,
    );
    const placed = readPositions(words, state.shown).flatMap((sku) => productOf(sku) ?? []);
    const exact = [...coded.filter(({ sku }) => words.includes(normalize(sku))), ...placed];
    const last = mentions.at(-1);
    // 配套的 goes with the model of what came before, unless it gives a figure of its own.
    const model =
      MATCHING.test(words) && !/\d/.test(bare)
        ? (normalize((last?.product ?? known[0])?.title ?? "").match(/[a-z]+\d[a-z\d]*/)?.[0] ?? "")
        : "";
    const { best, rivals } = exact[0]
      ? { best: undefined, rivals: [] }
      : await pinpoint(
          shop,
          `${bare.replace(DEAL_WORDS, " ").replace(MATCHING, " ")} ${model}`.trim(),
          [...(last ? [last.product] : []), ...known],
          {
            device: state.device,
            broad,
          },
        );
    const shown = (state.shown ?? []).flatMap((sku) => productOf(sku) ?? []);
    const pointed =
      !best &&
      !rivals[0] &&
      (graded(words, shown) ?? (!last && points(words, false) && productOf(subjectOf(state))));
    const found = exact[0] ? exact : [best || pointed || []].flat();
    // A later stretch may tell apart what an earlier one could not.
    open = [
      ...open.filter((some) => !best || !some.some((one) => styleOf(one) === styleOf(best))),
      ...(rivals[0] ? [rivals] : []),
    ];
    for (const product of found) {
      const same = !exact[0] && mentions.find((other) => styleOf(other.product) === styleOf(product));
      if (same && !(countsIn(words)[0] && countsIn(same.words)[0])) same.words += ` ${words}`;
      else mentions.push({ product, words });
    }
    // 俩一共 counts what has been named, and a second count that corrects nothing is of some other thing.
    if (!found[0] && last && /一[共起]|总/.test(words)) continue;
    if (
      !found[0] &&
      last &&
      countsIn(words)[0] &&
      countsIn(last.words)[0] &&
      !/[错改够吧各]|还是|算了/.test(words)
    )
      open.push([]);
    if (!found[0] && last) last.words += ` ${words}`;
    else if (!found[0]) loose += ` ${words}`;
  }
  // A thing that is asked for, and that no title was found for, must not be taken for the one at hand.
  const lacks = (word: string): boolean =>
    ![...known, ...mentions.map(({ product }) => product)].some(({ title }) =>
      title.includes(word.slice(-1)),
    );
  const stranger = deciding.terms.some(
    ({ text, kind, rest, unsold }) =>
      (mentions[0] ? kind && !rest : kind || unsold) &&
      lacks(kind ?? text) &&
      normalize(typed).replace(DEAL_WORDS, "").includes(text),
  );
  return { mentions, isVague: !!open[0] || stranger, loose };
}

/** The last count wins, since people correct themselves. 两块装 and the like are a variant's own words. */
const countIn = (words: string): number | undefined => countsIn(words).at(-1)?.count;

export async function readBasket(deciding: Deciding): Promise<Ordering> {
  const { shop, state, text, context } = deciding;
  const met = (await findProducts(shop.db, skusAtHand(state))).filter(({ listed }) => listed);
  // A colour alone is of the product under discussion, and of no other card.
  const central = met.filter(
    ({ sku }) => skusAtHand({ ...state, shown: [] }).includes(sku) || !state.shown?.[1],
  );
  const known = [
    ...met.map((product) => (central.includes(product) ? product : { ...product, variant: null })),
    ...(await findVariants(
      shop.db,
      central.flatMap(({ styleCode }) => styleCode ?? []),
    )),
  ];
  const { mentions, isVague, loose } = await mentionsIn(deciding, known);
  const earlier =
    state.awaiting?.answer === "variant"
      ? state.awaiting.basket
      : state.topic === "quote" ||
          (state.topic === "shopping" && ADDS.test(context.shopperTexts.at(-2) ?? ""))
        ? (state.basket ?? [])
        : [];
  const named = !!mentions[0];
  const adds = ADDS.test(text);
  const waited = state.awaiting?.answer === "variant" ? state.awaiting.sku : undefined;
  const wantsTopUp = earlier[0] && /[加凑带]上|加进|那就[加凑]|凑吧/.test(text) && state.topUp;
  const subject = known.find(
    ({ sku }) =>
      sku ===
      (waited ??
        (wantsTopUp || undefined) ??
        state.focus ??
        state.pageSku ??
        (state.shown?.[1] ? undefined : state.shown?.[0])),
  );
  if (mentions[0]) mentions[0].words = `${loose} ${mentions[0].words}`;
  else if (subject && !isVague && !(/.也/.test(loose) && !/一样|同款|这/.test(loose)))
    mentions.push({ product: subject, words: loose });

  const isEarlier = (product: Product): boolean =>
    earlier.some(({ sku }) =>
      known.some((other) => other.sku === sku && styleOf(other) === styleOf(product)),
    );
  const isFresh = mentions.some(({ product }) => !isEarlier(product));
  // 各 speaks of several goods, so with one named the others are those that went before.
  const isShared = text.includes("各") && !mentions[1];
  const keeps =
    !isFresh || adds || isShared || state.topic === "shopping" || REPLACES.test(text) || DROPS.test(text);
  let lines = keeps ? [...earlier] : [];
  // 加一个甲 beside a product's page, with nothing quoted yet, is both.
  if (
    !lines[0] &&
    subject &&
    named &&
    /^\W{0,3}?[再加配搭]/u.test(text) &&
    /一[起共]|总|合计|凑/.test(text) &&
    !mentions.some(({ product }) => styleOf(product) === styleOf(subject))
  )
    lines = [{ sku: subject.sku, quantity: 1 }];
  const each = /各.?([\d一二两三四五六七八九十]+)/.test(text)
    ? countIn(text.slice(text.lastIndexOf("各")))
    : undefined;
  let says = named;

  const touched = new Set<BasketLine>();
  for (const { product, words } of mentions) {
    const all = await variantsOf(shop, product);
    const picked = variantsNamed(all, words);
    const isNarrowed = picked.length < all.length;
    const variants =
      isNarrowed && !picked[1] ? picked : each && waited && !all[2] && !isNarrowed ? all : [product];
    const count = countIn(words) ?? each;
    says ||= isNarrowed || !!count;
    const old = lines.find((line) => !touched.has(line) && all.some(({ sku }) => sku === line.sku));
    const replaced =
      old ?? (REPLACES.test(words) && !adds ? lines.findLast((line) => !touched.has(line)) : undefined);
    const isAnother = old && isNarrowed && adds && !waited && variants[0]?.sku !== old.sku;
    const place = replaced && !isAnother ? lines.indexOf(replaced) : lines.length;
    if (DROPS.test(words) && !isNarrowed && !LESS.test(words)) {
      lines = lines.filter((line) => line !== old);
      continue;
    }
    const more =
      old &&
      !isAnother &&
      !waited &&
      /[再又多也]\P{ASCII}{0,2}[\d一二两三四五六七八九十俩]|加[\d一二两三四五]/u.test(words)
        ? old.quantity
        : 0;
    const lessens = LESS.test(words.replace(DEAL_WORDS, " "));
    const fewer = old && count && lessens ? old.quantity - count : undefined;
    if (fewer !== undefined && fewer < 1) {
      lines = lines.filter((line) => line !== old);
      continue;
    }
    const fresh = variants.map((variant) => ({
      sku: old && !isNarrowed && !variants[1] ? old.sku : variant.sku,
      quantity: fewer ?? (count ? count + more : isAnother ? 1 : (replaced?.quantity ?? 1)),
      chosen: (isNarrowed && !picked[1]) || !!variants[1] || old?.chosen,
    }));
    for (const line of fresh) touched.add(line);
    lines.splice(place, 1, ...fresh);
  }
  const only = mentions.filter(({ product, words }) => ONLY.test(words) && isEarlier(product));
  if (only[0]) lines = lines.filter(({ sku }) => only.some(({ product }) => product.sku === sku));
  const atHand = mentions.every(({ product }) => known.some((other) => styleOf(other) === styleOf(product)));
  return {
    lines,
    isVague,
    says,
    atHand,
    amends: adds || REPLACES.test(text),
    counted: !!countsIn(text)[0] || /(?<!想)[要来拿拍]个/.test(text),
  };
}
