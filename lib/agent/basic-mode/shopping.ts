// Clauses about goods: a fit, a comparison, a search, or the product at hand.

import type { Product } from "@/db/schema/shop/records";
import { findVariants } from "@/db/shop/product-lookups";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { formatYuan } from "@/lib/shop/money";
import { wordTest } from "@/lib/shop/search/has-word";
import type { ProductHits } from "../search-wishes";
import { subjectOf } from "../state";
import { shortName } from "../tools/describe-products";
import { answeringLines } from "../tools/get-product";
import { searchProductsTool } from "../tools/search-products";
import { unsettledDevice } from "../tools/settle-device";
import { showResult } from "../tools/show-search";
import { remark } from "../tools/tool";
import { type Deciding, says } from "./clauses";

/** The products that the message's questions are about. `listed`: a row that was just shown has them. */
type Subjects = { skus: string[]; listed: boolean };

const firstOf = ({ result }: ProductHits): string | undefined => result.products[0]?.sku;

async function checkFit(deciding: Deciding): Promise<boolean> {
  const { state, device, picked, text, hits, run } = deciding;
  const hit = hits.find(({ wish }) => wish.query.kind || wish.query.words);
  const pointed = picked[0] || state.topic === "fit" || (state.pageSku && !state.search);
  const alone = device && !hit && pointed && !says(deciding, "find", 0.6);
  const asked = says(deciding, "fit") && (device || /适配|机型|[我装]/.test(text)) && !/[用装]的/.test(text);
  if (deciding.missing || !(alone || asked) || (!device && deciding.found.isRecorded(text))) return false;
  const described = hit && (hit.unfit ?? ((hit.query.words || !hit.result.products[1]) && firstOf(hit)));
  const meant = hit && !hit.wish.faint && (device || !pointed) ? described : subjectOf(state);
  const named = device?.status === "found" ? device.name : device?.said;
  let checked = false;
  for (const sku of picked[0] || !meant ? picked : [meant])
    checked = !!(await run({ tool: "check_fit", input: { sku, device: named } }));
  return checked;
}

async function compare(deciding: Deciding): Promise<boolean> {
  const { shop, state, picked, text, hits, wishes, clauses, run } = deciding;
  const sides = hits.filter(
    ({ wish: { query } }) => !picked[1] && (query.kind || query.words || query.bounds || query.brands),
  );
  const count = picked.length + sides.length;
  // 哪个轻 ranks the search under way; with none, or with a pair on the screen, it is about what is shown.
  const ofShown =
    (!state.search || state.shown?.length === 2) && wishes.some(({ query }) => query.order || query.sort);
  const asked =
    /哪(?![些里儿])|还是.*好|[区差]|比|不一样|\bor\b|which/.test(text) &&
    (count > 1 || ofShown || says(deciding, "compare"));
  // A side that the shop does not have is said to be missing, as a search would say it.
  if (!asked || sides.some((side) => !firstOf(side)) || (sides[0] && count === 1)) return false;
  const skus = new Set(picked);
  for (const { result } of sides) skus.add(result.products.find(({ sku }) => !skus.has(sku))?.sku ?? "");
  const cards = await cardsFor(
    shop,
    [...new Set([...skus, ...((count < 2 && state.shown) || [])])].slice(0, 4),
  );
  const question = `${clauses.map(({ rest }) => rest)} ${wishes.map(({ query }) => query.order?.label)}`;
  let [told, pointed] = ["", /贵|便宜|钱|价/.test(text)];
  for (const { sku, title, priceCents } of cards) {
    const product = await findProduct(shop, sku);
    const [line] = product ? answeringLines(shop, product, question) : [];
    told += `- 「${shortName(title)}」${formatYuan(priceCents)}${line ? `，${line}` : ""}\n`;
    pointed ||= !!line;
  }
  const action = { tool: "compare_products", input: { skus: cards.map(({ sku }) => sku) } };
  return !!cards[1] && !!(await run(action, pointed ? { sentence: `${told}\n其他差别见对比表。` } : {}));
}

export async function showHits(deciding: Deciding, { query, result, wish }: ProductHits): Promise<void> {
  const { context, state, ledger, device } = deciding;
  if (device && device.status !== "found") ledger.accept(unsettledDevice(device, { search: query }));
  if (device?.status === "ambiguous") return;
  const { step } = wish;
  const word = step && (step.by ? ["小", "大"] : ["便宜", "贵"])[Number(step.direction === "highest")];
  if (word && result.miss && state.shown?.[0] && !wish.query.kind && !wish.query.maxPriceCents)
    return ledger.accept(remark(`符合条件的商品里，没有比这更${word}的了。`));
  const run = () => showResult(context, query, result);
  await ledger.run({ tool: searchProductsTool, input: query, run }, "code");
}

/** Does what the message asks about goods. Undefined when that was the whole answer. */
export async function shopFor(deciding: Deciding, wanted: ProductHits[]): Promise<Subjects | undefined> {
  const { shop, state, ledger, picked, terms, run } = deciding;
  if ((await checkFit(deciding)) || (await compare(deciding))) return undefined;
  const subject = picked[0] ?? (deciding.missing ? undefined : subjectOf(state));
  const singled = await findProduct(shop, picked[0] ?? state.focus ?? "");
  const variants = singled?.styleCode ? await findVariants(shop.db, [singled.styleCode]) : [];
  const searched: ProductHits[] = [];
  for (const hit of wanted) {
    // The same product in another colour or size.
    const { text: _text, words, ...more } = hit.wish.query;
    const has = (each: Product): boolean => !!words?.every((word) => wordTest(word)(each));
    const variant = !Object.keys(more)[0] && singled && !has(singled) && variants.find(has);
    if (variant) return void (await run({ tool: "get_product", input: { sku: variant.sku, about: "" } }));
    // In 蓝色这个还有货吗 the colour only says which one is meant.
    if (picked[0] && deciding.aim === "buy" && !hit.wish.query.kind) continue;
    await showHits(deciding, hit);
    searched.push(hit);
  }
  const skus = ledger.rows().flatMap(({ products }) => products.map(({ sku }) => sku));
  if (searched[1] && skus[0]) ledger.record({ type: "shown", skus });
  for (const { product } of searched[0] ? terms : [])
    if (product?.sku) await run({ tool: "get_product", input: { sku: product.sku, about: "" } });
  if (searched[0]) return { skus: searched.flatMap((hit) => firstOf(hit) ?? []), listed: true };
  const left = state.topic === "service" && !state.pageSku && !state.focus;
  const pair = !state.focus && !state.pageSku && state.shown?.length === 2 && state.shown;
  return { skus: picked[0] || left || !subject ? picked : pair || [subject], listed: false };
}
