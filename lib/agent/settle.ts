// When a model's reply ends, the screen and the state are brought into line with what it said.

import { compact } from "@/db/shop/search/normalize";
import type { DataPart, ProductCard, ProductRow } from "@/lib/protocol/parts";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { findProduct } from "@/lib/shop/catalog/find-product";
import type { Excerpt } from "@/lib/shop/knowledge/search-knowledge";
import type { Spoken } from "./checked-output";
import { type Ledger, rowsIn } from "./ledger";
import { sourcesPart } from "./tools/search-policies";
import type { Finding, TurnContext } from "./tools/tool";

/** A reply that shares this many pairs of characters with a passage has drawn on it. */
const SHARED_PAIRS = 4;

const familyOf = ({ sku, variants = [] }: ProductCard): string[] => [
  sku,
  ...variants.map((variant) => variant.sku),
];

/** The products that a part other than a row already shows, or rules out. */
function skusIn(part: DataPart): string[] {
  if (part.type === "data-compare") return part.data.products.flatMap(familyOf);
  if (part.type === "data-quote")
    return [...part.data.lines, part.data.topUp?.add?.line ?? []].flat().map(({ sku }) => sku);
  if (part.type === "data-kit") return [...part.data.items, ...part.data.extras].map(({ sku }) => sku);
  return part.type === "data-fit" && part.data.verdict === "no" ? [part.data.sku] : [];
}

/** The recommended products' cards in the answer's order, each in the kind of row that its look-up put it in. */
async function rowsFor({ shop, state }: TurnContext, ledger: Ledger, skus: string[]): Promise<ProductRow[]> {
  const offered = [...ledger.findings.toReversed(), ...ledger.suggestions].flatMap(rowsIn);
  const carded = new Set(ledger.parts().flatMap(skusIn));
  const ordered = ledger
    .parts()
    .flatMap((part) => (part.type === "data-order" ? part.data.items.map(({ sku }) => sku) : []));
  const rows: ProductRow[] = [];
  for (const cited of skus) {
    const sku = (await findProduct(shop, cited))?.sku;
    if (!sku || carded.has(sku)) continue;
    const holds = (row: ProductRow): boolean => row.products.some((card) => card.sku === sku);
    const row = offered.find((each) => holds(each) && !each.nearest) ?? offered.find(holds);
    // An order's card already shows its items, unless one was also searched for.
    if (!row && ordered.includes(sku)) continue;
    const card =
      row?.products.find((each) => each.sku === sku) ?? (await cardsFor(shop, [sku], state.device))[0];
    if (!card || card.fit?.verdict === "no") continue;
    for (const each of familyOf(card)) carded.add(each);
    const passedOver = row?.products.some((each) => !skus.includes(each.sku));
    rows.push({ products: [card], nearest: row?.nearest, hasMore: row?.hasMore || passedOver });
  }
  return rows;
}

function showSources({ turn }: TurnContext, ledger: Ledger, text: string): void {
  const said = compact(text);
  const drawnOn = ({ text: answer }: Excerpt): boolean => {
    const source = compact(answer);
    const pairs = new Set(Array.from(source, (_, at) => source.slice(at, at + 2)));
    return (
      [...pairs].filter((pair) => pair[1] && said.includes(pair)).length >=
      Math.min(SHARED_PAIRS, pairs.size / 2)
    );
  };
  const sources = ledger.suggestions.flatMap(({ excerpts = [] }) => excerpts).filter(drawnOn);
  if (sources[0] && !ledger.parts().some(({ type }) => type === "data-source"))
    turn.reply.show(sourcesPart(sources));
}

/** Gives the suggestions that the answer took up. */
export async function settle(context: TurnContext, ledger: Ledger, spoken: Spoken): Promise<Finding[]> {
  showSources(context, ledger, spoken.text);
  // A model that cites nothing is taken at the names that it wrote; if it wrote none, the cards stay.
  const recommended = spoken.cited.size > 0 ? spoken.cited : spoken.named;
  const servedOrder = ledger.findings.some(({ happened }) => happened?.type.startsWith("order"));
  if (recommended.size > 0) ledger.setRows(await rowsFor(context, ledger, [...recommended]));
  else if (servedOrder && !ledger.findings.some(({ skus }) => skus)) ledger.setRows([]);

  const skus = ledger.rows().flatMap(({ products }) => products.map(({ sku }) => sku));
  const all = [...ledger.suggestions, ...ledger.findings];
  const searches = all.filter(({ happened }) => happened?.type === "searched");
  const taken = searches.filter((finding) => finding.skus?.some((sku) => skus.includes(sku)));
  const search = taken.at(-1)?.happened;
  // A question about a size or colour waits for its answer, whatever cards came with it.
  if (
    context.state.awaiting?.answer === "variant" &&
    ledger.findings.some(({ happened }) => happened?.type === "asked")
  )
    return taken;
  if (search?.type === "searched") ledger.record({ ...search, skus });
  else if (skus[1]) ledger.record({ type: "shown", skus });
  else if (skus[0]) ledger.record({ type: "looked-at", sku: skus[0] });

  // A miss that the model neither mended nor talked past stands, and the product before it is no longer the subject.
  const mended = skus[0] || ledger.findings.some((finding) => finding.happened);
  const missed = mended
    ? []
    : ledger.suggestions.filter(
        ({ happened, gaps }) => happened && gaps?.[0] && /没有?|暂无|不卖/.test(spoken.text),
      );
  if (missed[0]) ledger.record({ type: "not-found" });
  return ledger.suggestions.filter(
    (finding) => !finding.happened || taken.includes(finding) || missed.includes(finding),
  );
}
