import { listPolicies } from "@/db/policies";
import { listCategories } from "@/db/products";
import type { Kit, OrderCard } from "@/lib/protocol/parts";
import { deviceMatcher } from "@/lib/shop/fit/devices";
import { parseNumber } from "@/lib/shop/language/numerals";
import { formatDate } from "@/lib/shop/time";
import type { Shop } from "@/lib/shop/types";
import { headsOf, loadKnownProducts } from "./known-products";
import { plainText } from "./plain-text";
import { type PolicyFacts, readPolicies } from "./policy-facts";
import { NUMBER } from "./read-amounts";
import type { Action, Evidence, KnownProduct } from "./types";

export type { Evidence } from "./types";

export interface EvidenceSources {
  /** Every product that this conversation's look-ups gave. */
  skus: string[];
  /** The last row of cards, which 第二款 counts along. Without it, `skus` in their order. */
  shown?: string[];
  focus?: string;
  device?: string;
  orders: OrderCard[];
  kits: Kit[];
  shopperTexts: string[];
  /** What has really been done in this turn. */
  actions: Action[];
}

const FIGURE = new RegExp(`(?<![a-z\\d])${NUMBER}(?:[千万kw]\\d?)?`, "g");

function figuresIn(text: string): number[] {
  // 两三百 offers both its ends.
  const spelled = text.replace(/([一二两三四五六七八])([二两三四五六七八九])([十百千万])/g, "$1$3 $2$3");
  return (spelled.match(FIGURE) ?? [])
    .flatMap((figure) => parseNumber(figure) ?? [])
    .map((yuan) => Math.round(yuan * 100));
}

function policyFacts({ db, settings }: Shop): Promise<PolicyFacts> {
  const { returnWindowDays, priceProtectionDays } = settings;
  const windows = `签收次日起${returnWindowDays}天内可以申请退换货。下单次日起${priceProtectionDays}天内可以申请价保`;
  return db.cached(`claims:policies:${windows}`, async () =>
    readPolicies([...(await listPolicies(db)), { question: "", answer: windows }]),
  );
}

/** Reads, once, everything that the gate needs, so that checking a clause never touches the database. */
export async function gatherEvidence(shop: Shop, sources: EvidenceSources): Promise<Evidence> {
  const { focus, orders, kits, actions } = sources;
  const { contact, returnAddress, publicUrl, origins, name, timeZone, returnWindowDays, bannedWords } =
    shop.settings;
  const kitSkus = kits.flatMap((kit) => [...kit.items, ...kit.extras]).map(({ sku }) => sku);
  const skus = [...sources.skus, ...(sources.shown ?? []), ...kitSkus, ...(focus ? [focus] : [])];
  const products = await loadKnownProducts(shop, skus, orders);
  const productOf = (sku?: string): KnownProduct[] =>
    products.filter((product) => product.variants.some((variant) => variant.sku === sku));
  const policy = await policyFacts(shop);
  const categoryHeads = await shop.db.cached("claims:heads", async () =>
    headsOf((await listCategories(shop.db)).flatMap((category) => category.name.split(/[>/]/))),
  );
  const names = products.flatMap((product) => [...product.names, product.category ?? ""]);
  const shopperText = plainText(sources.shopperTexts.join("\n"));
  return {
    products,
    shown: [...new Set((sources.shown ?? sources.skus).flatMap(productOf))],
    focus: productOf(focus)[0] ?? null,
    namePairs: new Set(names.flatMap((text) => Array.from(text, (_, at) => text.slice(at, at + 2)))),
    heads: [...new Set([...categoryHeads, ...products.flatMap((product) => product.heads)])],
    device: sources.device ?? null,
    devicesIn: await deviceMatcher(shop),
    orders,
    kits,
    policy,
    shopperText,
    shopperCents: [...figuresIn(shopperText), ...kits.flatMap((kit) => kit.budgetCents ?? [])],
    actions,
    ownerText: policy.text + plainText([name, contact, returnAddress, publicUrl, ...origins].join("\n")),
    bannedWords: bannedWords.map(plainText),
    returnWindowDays,
    today: formatDate(shop.now(), timeZone),
  };
}
