// A wish in the light of the conversation: a fragment refines the last search, and a new kind of thing starts afresh.

import type { ProductQuery } from "@/db/schema/shop/product-query";
import { findProducts } from "@/db/shop/products";
import { traitsOf } from "@/db/shop/search/traits";
import { formatQuantity } from "@/db/shop/search/units";
import { payableOf, pricingOf } from "@/lib/shop/promotions/pricing";
import { isColour, isModel, isSize } from "@/lib/shop/search/has-word";
import { vocabularyOf } from "@/lib/shop/search/vocabulary";
import type { Shop } from "@/lib/shop/shop";
import type { Step } from "@/lib/shop/wishes/read-figures";
import type { Wish } from "@/lib/shop/wishes/read-wish";

export const isSameKind = ({ kind: a }: ProductQuery, { kind: b }: ProductQuery): boolean =>
  !!a && !!b && (a.endsWith(b) || b.endsWith(a));

const listOf = <T>(items: T[]): T[] | undefined => (items[0] ? [...new Set(items)] : undefined);

/** The last search with a fragment's conditions. A colour, size, model, brand or measure replaces its like. */
function refined(last: ProductQuery, said: ProductQuery): ProductQuery {
  const { words = [], exclude = [], bounds = [], brands } = said;
  const stays = (old: string): boolean =>
    !exclude.includes(old) &&
    !(brands && isModel(old)) &&
    ![isColour, isSize].some((is) => is(old) && words.some(is));
  const unbounded = last.bounds?.filter(
    (old) =>
      old.names[0] !== undefined &&
      !bounds.some(({ names, unit }) => unit === old.unit && names[0] === old.names[0]),
  );
  const priced = "maxPriceCents" in said || "minPriceCents" in said;
  return {
    ...last,
    ...((said.sort || said.order) && { sort: undefined, order: undefined }),
    ...(priced && { minPriceCents: undefined, maxPriceCents: undefined }),
    ...said,
    text: `${said.text} ${last.kind ?? last.text}`.trim(),
    called: last.called,
    words: listOf([...(last.words ?? []).filter(stays), ...words]),
    brands: brands ?? listOf((last.brands ?? []).filter((old) => !exclude.includes(old))),
    exclude: listOf([
      ...(last.exclude ?? []).filter((old) => !words.includes(old) && !brands?.includes(old)),
      ...exclude,
    ]),
    bounds: listOf([...(unbounded ?? []), ...bounds]),
  };
}

/** The search beyond all of these products and, failing that, beyond the first. */
async function stepped(shop: Shop, query: ProductQuery, step: Step, skus: string[]): Promise<ProductQuery[]> {
  const { by, direction, next } = step;
  const down = direction === "lowest";
  const isMeant = ({ name, unit }: { name: string; unit: string }) =>
    unit === by?.unit && by.names.includes(name);
  const { offerOf } = await pricingOf(shop);
  const figures = (await findProducts(shop.db, skus)).flatMap((product) =>
    by
      ? (traitsOf(shop.db.segmenter, product).measures.find(isMeant)?.amount ?? [])
      : payableOf(offerOf(product)),
  );
  const [first] = figures;
  if (!first) return [query];
  const measures = by ? await (await vocabularyOf(shop)).measuresOf(query.kind) : [];
  const amounts = measures.filter(isMeant).flatMap(({ amounts }) => amounts);
  return [...new Set([next ? first : Math[down ? "min" : "max"](...figures), first])].map((from) => {
    const [minPriceCents, maxPriceCents] = down ? [undefined, Math.max(1, from - 100)] : [from + 100];
    if (!by) return { ...query, sort: undefined, minPriceCents, maxPriceCents };
    const further = amounts.filter((amount) => (down ? amount < from : amount > from));
    const beyond = further[0] ? Math[down ? "max" : "min"](...further) : from * (down ? 0.99 : 1.01);
    const told = (amount: number): string => formatQuantity({ ...by, amount });
    const label = next && further[0] ? told(beyond) : `${by.label}${down ? "小" : "大"}于 ${told(from)}`;
    const limits = { min: next || !down ? beyond : undefined, max: next || down ? beyond : undefined };
    const others = (query.bounds ?? []).filter(({ unit }) => unit !== by.unit);
    return {
      ...query,
      order: next ? undefined : query.order,
      bounds: [...others, { ...by, ...limits, label }],
    };
  });
}

/**
 * The searches that a wish may mean, likeliest first; the first that finds anything is taken. `atHand` are the
 * products that 便宜点的 is measured against.
 */
export async function carryOver(
  shop: Shop,
  wish: Wish,
  earlier: ProductQuery | undefined,
  atHand: string[],
): Promise<ProductQuery[]> {
  const { query: said, step } = wish;
  const last = earlier && { ...earlier, after: undefined, offset: undefined };
  const { kind, minPriceCents, maxPriceCents, exclude } = last ?? {};
  const named = !!last && !!(kind || last.words || last.brands || last.category || last.text);
  let queries = [said];
  if (last && !named) queries = [{ ...refined(last, said), called: said.called }];
  else if (last && said.words?.some(isModel) && !said.kind && !said.called)
    queries = [{ ...said, kind }, said];
  else if (last && said.kind && isSameKind(last, said) && !said.words?.some(isModel))
    queries = [
      { ...refined({ text: "", minPriceCents, maxPriceCents, exclude }, said), called: said.called },
    ];
  else if (last && !said.kind && !said.called) {
    const all = refined(last, said);
    const { isKind } = await vocabularyOf(shop);
    // A feature that the last search cannot have replaces its features, or else was meant of a wider kind.
    const wider = [...(kind ?? "")].map((_, at) => kind?.slice(at + 1)).find((end) => end && isKind(end));
    const feature = said.words?.some((word) => !isColour(word) && !isSize(word));
    queries = [all];
    if (kind && (feature || said.brands)) queries.push({ ...all, words: said.words });
    if (wider && feature) queries.push({ ...said, kind: wider, maxPriceCents: all.maxPriceCents });
  }
  const relative = step && last && (!said.kind || isSameKind(last, said)) && !said.maxPriceCents;
  if (relative) return (await Promise.all(queries.map((query) => stepped(shop, query, step, atHand)))).flat();
  // With nothing to be cheaper than, 便宜点的 asks for the cheapest.
  return step && !step.by && !said.maxPriceCents
    ? queries.map((query) => ({ ...query, sort: step.direction === "lowest" ? "cheapest" : "dearest" }))
    : queries;
}
