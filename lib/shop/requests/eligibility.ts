import { listOrderRequests, OPEN_STATES } from "@/db/chat/requests";
import type { Order, Product } from "@/db/schema/shop/records";
import { categoriesByTitle, findProducts } from "@/db/shop/products";
import { daysAfter, formatDate } from "@/lib/config/time-zone";
import type { RequestItem, RequestKind } from "@/lib/protocol/parts";
import { offerOf } from "../catalog/offer";
import { formatYuan } from "../money";
import { ORDER_STATUS } from "../orders/states";
import type { Shop } from "../shop";
import { readExclusions } from "./exclusions";
import { freeItems, rivalsOf } from "./items";
import { rulesFor, rulesOf, TO_BE_CHECKED } from "./kinds";

export type Eligibility =
  { eligible: true; terms: string[]; items: RequestItem[] } | { eligible: false; message: string };

/** How long requests are taken where the owner has given no period. For returns it is the legal minimum. */
export const USUAL_DAYS = 7;

const refuse = (message: string): Eligibility => ({ eligible: false, message });

/** A window of `days` whole days on the shop's calendar, starting the day after `from`. */
function windowAfter(shop: Shop, from: number, days: number): { lastDay: string; open: boolean } {
  const { timeZone } = shop.settings;
  const lastDay = daysAfter(formatDate(from, timeZone), days);
  return { lastDay, open: formatDate(shop.now(), timeZone) <= lastDay };
}

async function productsOf(shop: Shop, order: Order): Promise<Map<string | null, Product>> {
  const products = await findProducts(
    shop.db,
    order.items.flatMap((item) => item.sku ?? []),
  );
  return new Map(products.map((product) => [product.sku, product]));
}

/** The titles of the items that may not go back, and of those whose category is not known. */
async function findExcluded(shop: Shop, order: Order): Promise<{ excluded: string[]; unsure: string[] }> {
  if (shop.settings.returnExcludedCategories.length === 0) return { excluded: [], unsure: [] };
  const { covers } = await readExclusions(shop);
  const products = await productsOf(shop, order);
  const unmatched = order.items.filter(({ sku }) => !products.has(sku)).map(({ title }) => title);
  const namesakes = unmatched.length > 0 ? await categoriesByTitle(shop.db, unmatched) : [];
  const [excluded, unsure] = [new Set<string>(), new Set<string>()];
  for (const { sku, title } of order.items) {
    const product = products.get(sku);
    const candidates = product ? [product] : namesakes.filter((namesake) => namesake.title === title);
    const verdicts = new Set(candidates.map(({ category }) => (category ? covers(category) : null)));
    if (verdicts.size !== 1 || verdicts.has(null)) unsure.add(title);
    else if (verdicts.has(true)) excluded.add(title);
  }
  return { excluded: [...excluded], unsure: [...unsure] };
}

const quoted = (titles: string[]): string => titles.map((title) => `「${title}」`).join("");

async function checkReturn(shop: Shop, order: Order, free: RequestItem[]): Promise<Eligibility> {
  const days = shop.settings.returnWindowDays ?? USUAL_DAYS;
  const signedAt = order.deliveredAt ?? order.events.find((event) => /已.{0,4}签收/.test(event.text))?.at;
  const window = signedAt === undefined ? null : windowAfter(shop, signedAt, days);
  const rule = `签收次日起 ${days} 天内`;
  if (window && !window.open) {
    return refuse(
      `退换货需在${rule}申请，这笔订单已在 ${window.lastDay} 到期。如果是质量问题，请联系人工客服。`,
    );
  }
  const { excluded, unsure } = await findExcluded(shop, order);
  const exclusion = `${quoted(excluded)}属于不支持退换的品类。`;
  const items = free.filter(({ title }) => !excluded.includes(title));
  if (excluded.length > 0 && items.length === 0)
    return refuse(`${exclusion}如果是质量问题，请联系人工客服。`);
  const deadline = window
    ? `这笔订单到 ${window.lastDay} 当天为止。`
    : `这笔订单没有签收时间，是否超期${TO_BE_CHECKED}`;
  return {
    eligible: true,
    items,
    terms: [
      `${rule}可以申请，${deadline}`,
      ...(excluded.length > 0 ? [exclusion] : []),
      ...(unsure.length > 0 ? [`${quoted(unsure)}是否属于不支持退换的品类，${TO_BE_CHECKED}`] : []),
    ],
  };
}

async function checkPriceProtection(shop: Shop, order: Order): Promise<Eligibility> {
  const days = shop.settings.priceProtectionDays;
  if (days === 0) return refuse("本店不提供价保，下单后降价不退差价。");
  const rule = days && `下单次日起 ${days} 天内`;
  const window = order.placedAt === null ? null : windowAfter(shop, order.placedAt, days ?? USUAL_DAYS);
  if (window && !window.open) {
    return refuse(
      rule
        ? `价保需在${rule}申请，这笔订单已在 ${window.lastDay} 到期。`
        : "这笔订单下单较久，不能在这里申请价保。如有疑问，请联系人工客服。",
    );
  }
  const products = await productsOf(shop, order);
  const compared = order.items.flatMap(({ sku, title, priceCents: paid }) => {
    const product = products.get(sku);
    return product?.listed && paid !== null
      ? [{ title, paid, now: offerOf(product, shop.now()).priceCents }]
      : [];
  });
  const drops = compared.filter(({ paid, now }) => now < paid);
  if (drops.length === 0 && compared.length > 0 && compared.length === order.items.length) {
    return refuse(
      "这笔订单里的商品目前没有降价，暂时没有可以申请的差价。如果您看到过更低的价格，请联系人工客服。",
    );
  }
  const terms = drops.map(
    ({ title, paid, now }) => `「${title}」下单时 ${formatYuan(paid)}，现价 ${formatYuan(now)}。`,
  );
  return { eligible: true, items: [], terms: rule ? [`${rule}降价可以申请。`, ...terms] : terms };
}

/** Whether a request may be made now, and on what terms. Asked at the proposal and again at the click. */
export async function checkEligibility(shop: Shop, order: Order, kind: RequestKind): Promise<Eligibility> {
  const rules = await rulesFor(shop, kind);
  if (!rules) return refuse("店里现在不受理这种申请，请联系人工客服。");
  const rivals = rivalsOf(kind, rules, await listOrderRequests(shop.db, order.orderNo));
  const items = rules.byItem ? freeItems(order, rivals) : [];
  if (rivals[0] && !items[0]) {
    const open = rivals.find(({ state }) => OPEN_STATES.includes(state));
    return refuse(
      open
        ? `这笔订单已经有一条「${rulesOf(open).title}」申请在处理中，不用重复提交。`
        : `这笔订单的「${rulesOf(rivals[0]).title}」已经办完了。如有疑问，请联系人工客服。`,
    );
  }
  if (!rules.states.includes(order.state))
    return refuse(`这笔订单${ORDER_STATUS[order.state]}，${rules.otherwise}`);

  let own: Eligibility = { eligible: true, items, terms: [] };
  if (rules.returnsGoods) own = await checkReturn(shop, order, items);
  if (kind === "price_protection") own = await checkPriceProtection(shop, order);
  if (!own.eligible) return own;
  return { ...own, terms: [...own.terms, ...rules.terms, "提交后由店家处理，结果会在对话里告诉您。"] };
}
