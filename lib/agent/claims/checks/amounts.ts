import { formatYuan } from "@/lib/shop/money";
import { isNegated, isSupposed } from "../mood";
import { matchesOf } from "../plain-text";
import { type Amount, isThreshold, readAmounts } from "../read-amounts";
import { subjectOf, variantsMeant } from "../read-clause";
import type { Check, Clause, Evidence, Finding, Subject } from "../types";
import { differences, multiples, pricesOf, reductions, totals } from "./arithmetic";

const near = (words: string): RegExp =>
  new RegExp(`(?:${words})(?:\\(元\\))?(?:[了是为在要约仅只才就有您你:~]|大概|大约|一共|不到|将近|金额)*$`);
const SELLS = near("售价?|卖|价格|价钱|现价|特价|单价|只要|仅需|只需|到手价?|算您|收您?|给您|按");
const USUAL_PRICE =
  /(?:原价|日常价?|平时|标价|划线价|吊牌价|恢复到?|原来|原本|之前|[从由]|~~)[^\d省宜少低降减惠]{0,3}$/;
const REDUCTION = near("优惠|立减|直降|降价?|减|立省|返现?|抵扣?|补贴|差价");
const CHEAPER = near("便宜|省下?|少花?|低|节省|剩下?|余下?|结余|还差|再[买凑加]");
const DEARER = near("贵上?|多[花付出]?|高出?|超出?|超预算|超[出过]了?您?的?预算|加");
const APART = near("相?差|差价|差距|差额");
const TOTAL = /合计|总计|共|总价|总额|小计|加起来|加在?一[起块]|一起|下来|[整全这一]套|加上|=|搭配价/;
const ORDER = /实付|付款|支付|付了|订单|这单|下单时|购买时|买的?时|退款|退回|退还|成交/;
const BUDGET = /预算|价位|价格(?:区间|范围|段)|心理价/;
const SHIPPING = /包邮|免邮|邮费|快递费|配送费/g;

/** The test for a figure given loosely: 不到200, 三百多, 300左右. Null for an exact one. */
function looseTest({ before, after, cents }: Amount): ((actual: number) => boolean) | null {
  if (/(?:不到|不足|不超过|低于|没超过?|不用)$/.test(before) || /^(?:以[内下]|之内|内|不到)/.test(after))
    return (actual) => actual <= cents;
  if (/(?:超过|高于)了?$/.test(before) || /^以上/.test(after)) return (actual) => actual >= cents;
  const step = 10 ** (/0*$/.exec(String(cents))?.[0].length ?? 0);
  if (/^(?:多|出头|来块)/.test(after)) return (actual) => actual > cents && actual < cents + step;
  const rounded =
    cents % 1000 === 0 &&
    (/(?:约|大概|将近|接近|差不多|近)[是在要]?$/.test(before) || /^(?:左右|上下)/.test(after));
  return rounded ? (actual) => Math.abs(actual - cents) <= cents * 0.12 : null;
}

function isBudget(amount: Amount, clause: Clause, evidence: Evidence): boolean {
  const theirs = evidence.shopperCents.includes(amount.cents);
  const { text, thread } = clause;
  if (theirs && isNegated(text, amount) && !/不[贵高]|没有?更/.test(text)) return true;
  if (SELLS.test(amount.before) && !/^的?预算|^(?:以[内下]|之内)的/.test(amount.after)) return false;
  const ownWords =
    /预算[^\d,]{0,7}$/.test(amount.before) ||
    /^(?:多|左右|以[内下]|之内)?的?(?:预算|价位)/.test(amount.after);
  const bound =
    /^(?:以[内下上]|之内|内|左右|上下|[-~到至])/.test(amount.after) ||
    /(?:[-~到至]|不超过|控制在|低于)$/.test(amount.before);
  const suggested =
    isSupposed(clause, amount) || /比如|例如|加到|提[高到]|放宽|还是/.test(thread.sentence + text);
  if (suggested && (ownWords || bound) && (BUDGET.test(thread.reply.slice(-40) + text) || clause.question))
    return true;
  if (!theirs) return false;
  const quoted =
    /您(?:说|提到|看到|给)的?[^\d]{0,3}$/.test(amount.before) && !/按|卖|成交|没错|对的|可以|就是/.test(text);
  const aboutOne =
    clause.mentions.some(({ role, products }) => role === "subject" && products.length === 1) ||
    /这[款个]/.test(amount.before);
  return (
    ownWords ||
    quoted ||
    (bound && !aboutOne) ||
    (!aboutOne && /^(?:的话|可以|能|够|足够|完全|买不)/.test(amount.after) && !/拿下|带走|卖/.test(text))
  );
}

function isPolicy(amount: Amount, clause: Clause, { policy }: Evidence): boolean {
  const topical = (text: string): string =>
    text.replace(SHIPPING, "运费").replace(/订单|商品|单笔|[\d.元满]/g, " ");
  const words = topical(clause.thread.reply.slice(-40) + clause.text);
  const sharesTopic = (text: string): boolean =>
    matchesOf(topical(text), /(?=(\p{Script=Han}{2}))/gu).some((pair) => words.includes(pair[1] ?? ""));
  if (SELLS.test(amount.before) && !/运费|邮费/.test(amount.before + amount.after.slice(0, 3))) return false;
  const followsProduct =
    /(?:这[款个]|□)[:是]?$/.test(amount.before) || clause.mentions.some(({ end }) => end === amount.start);
  if (followsProduct) return false;
  // 不满99元的话 names its topic only in the next clause.
  const leadsIn = isThreshold(amount) && /^(?:的话|时|的订单)?$/.test(amount.after);
  const threshold =
    isThreshold(amount) || (/^(?:就|即可|才)?(?:包邮|免)/.test(amount.after) && clause.mentions.length === 0);
  return policy.amounts.some(
    (fact) =>
      fact.cents === amount.cents && fact.threshold === threshold && (leadsIn || sharesTopic(fact.text)),
  );
}

/** The figures that would be true in this place. */
function trueFigures(
  amount: Amount,
  clause: Clause,
  evidence: Evidence,
  subject: Subject,
): { figures: number[]; is: "price" | "total" | "other" } {
  const { before, after } = amount;
  const { text, thread } = clause;
  const products = [...subject.products, ...subject.others];
  const variants = products.flatMap((product) =>
    variantsMeant(product, subject, before + (/^[(的][^\d]*/.exec(after)?.[0] ?? "")),
  );
  const other = (figures: number[]) => ({ figures, is: "other" as const });
  const gaps = (): number[] => differences(clause, evidence, subject);
  if (/(?:运费|邮费|快递费)[^\d,]{0,3}$/.test(before) && !TOTAL.test(before)) return other([]);
  if (isThreshold(amount) && /满$/.test(before)) return other([]);
  if (USUAL_PRICE.test(before) && !/^起|^[-~到至]/.test(after)) {
    return other([
      ...variants.map((variant) => variant.listPriceCents ?? variant.priceCents),
      ...products.flatMap((product) => product.paidCents),
    ]);
  }
  if (/^的?(?:无门槛)?(?:优惠|代金|现金)?(?:券|红包|补偿)/.test(after)) return other([]);
  if (APART.test(before) || /^的?差价/.test(after)) return other(gaps().map(Math.abs));
  if (REDUCTION.test(before) || /^的?优惠/.test(after)) return other(reductions(products));
  if (CHEAPER.test(before) && !/最(?:便宜|低)/.test(before)) return other(gaps().map((gap) => -gap));
  if (DEARER.test(before) && !/最(?:贵|高)|差不多/.test(before))
    return other([
      ...gaps(),
      ...(/加/.test(before) ? [...gaps().map(Math.abs), ...evidence.products.flatMap(pricesOf)] : []),
    ]);

  const orders = thread.order ? [thread.order] : evidence.orders;
  const aboutOrder =
    orders.length > 0 &&
    !/现价|现在|目前|售价/.test(before) &&
    (ORDER.test(thread.reply + text) || evidence.shown.length === 0);
  const paid = aboutOrder ? orders.flatMap((order) => order.paidCents ?? []) : [];
  if (paid.length > 0 && /实付|(?:订单|付款|支付)金额|付了|支付了/.test(before)) return other(paid);
  const unitPaid = aboutOrder ? products.flatMap((product) => product.paidCents) : [];
  if (/[+×*]$/.test(before) || /^[+×*]/.test(after)) return other(evidence.products.flatMap(pricesOf));
  if (
    TOTAL.test(before) ||
    (TOTAL.test(thread.sentence.slice(-8)) && clause.mentions.length === 0) ||
    (subject.each && !/都|均|分别|各/.test(text) && !/[(:]$/.test(before))
  ) {
    return { figures: [...totals(clause, evidence, subject), ...paid], is: "total" };
  }
  const range = /^[-~–—到至]|^起|^不等/.test(after) || /^[-~–—到至]$/.test(before);
  const row = range && thread.named.length === 0 ? evidence.products.flatMap(pricesOf) : [];
  const counted = /[个件只支套根条台张盒罐包袋瓶份块对双斤饼]/.test(thread.sentence.slice(-8) + before)
    ? multiples(clause, evidence, products)
    : [];
  return {
    figures: [...variants.map(({ priceCents }) => priceCents), ...row, ...counted, ...unitPaid, ...paid],
    is: "price",
  };
}

/** The true figure in the place of the false one, where only one can be meant. */
function correction(amount: Amount, clause: Clause, cents: number[]): Finding {
  const [only, second] = [...new Set(cents)].sort((a, b) => a - b);
  const plainlyAPrice =
    !looseTest(amount) &&
    !/券|折|会员|优惠|活动|促销|特价|秒杀|限时|给您|算您|按|[-~到至]$/.test(
      clause.text.slice(0, amount.start),
    ) &&
    !/^[-~到至]/.test(amount.after);
  if (only === undefined || !plainlyAPrice) return { kind: "amount", replacement: "" };
  const from = second !== undefined && !amount.after.startsWith("起") ? " 起" : "";
  return {
    kind: "amount",
    span: { start: amount.start, end: amount.end },
    replacement: formatYuan(only) + from,
  };
}

export const checkAmounts: Check = (clause, evidence) => {
  const labelEnds = clause.thread.subject.products
    .flatMap(({ variants }) => variants.flatMap(({ labels }) => labels))
    .flatMap((label) => (clause.text.includes(label) ? clause.text.indexOf(label) + label.length : []));
  const pronounEnds = matchesOf(clause.text, /这款|这个|那款|它/g).map(
    (match) => match.index + match[0].length,
  );
  const named = clause.mentions.filter(({ role }) => role !== "hint");
  const amounts = readAmounts(clause.text, [...named.map(({ end }) => end), ...labelEnds, ...pronounEnds]);
  return amounts.flatMap((amount, at): Finding[] => {
    if (isBudget(amount, clause, evidence) || isPolicy(amount, clause, evidence)) return [];
    const inTurn = clause.text.includes("分别") && clause.thread.named.slice(-amounts.length)[at];
    const subject =
      inTurn && clause.thread.named.length >= amounts.length
        ? { products: [inTurn], others: [], each: false }
        : subjectOf(clause, amount.start, amount.end);
    const { figures, is } = trueFigures(amount, clause, evidence, subject);
    const matches = looseTest(amount) ?? ((actual: number) => actual === amount.cents);
    const holdsForEach =
      !subject.each ||
      is !== "price" ||
      !/都|均/.test(amount.before) ||
      /[-~到至]/.test(clause.text) ||
      subject.products.every((product) => pricesOf(product).some(matches));
    if (holdsForEach && figures.some((figure) => figure > 0 && matches(figure))) {
      if (is === "total") clause.thread.totals.push(amount.cents);
      return [];
    }
    const [product, second] = [...subject.products, ...subject.others];
    if (is === "price" && product && !second && !ORDER.test(clause.text)) {
      const listed = variantsMeant(product, subject, amount.before).filter((variant) => variant.listed);
      const variants = listed.some(({ inStock }) => inStock)
        ? listed.filter(({ inStock }) => inStock)
        : listed;
      return [
        correction(
          amount,
          clause,
          variants.map(({ priceCents }) => priceCents),
        ),
      ];
    }
    const kitTotal =
      is === "total" &&
      evidence.kits.length === 1 &&
      clause.mentions.length === 0 &&
      !/加/.test(clause.thread.sentence + clause.text);
    return [correction(amount, clause, kitTotal ? evidence.kits.map((kit) => kit.totalCents) : [])];
  });
};
