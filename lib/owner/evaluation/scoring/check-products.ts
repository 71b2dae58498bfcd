import { formatYuan } from "@/lib/shop/money";
import { payableOf } from "@/lib/shop/promotions/pricing";
import type { CaseTurn } from "../case-schema";
import { contradicts } from "./acts";
import { toCents } from "./amounts";
import { plainForm, quotedSkus, type Reply, skusOf } from "./read-reply";
import type { ProductFacts, ShopFacts } from "./shop-facts";

const among = (skus: string[], wanted: string[]): string[] =>
  skus.filter((sku) => wanted.some((start) => sku.startsWith(start)));

/** A title's words before its first gap beside Chinese, as people shorten 碳纤维旅行三脚架 带球形云台. */
export const shortTitle = ({ title }: ProductFacts): string =>
  plainForm(title.split(/(?<=\p{Script=Han}) /u)[0] ?? title);

export function namedProducts({ text }: Reply, { products }: ShopFacts): ProductFacts[] {
  return products.filter(
    (product) =>
      product.listed && (text.includes(shortTitle(product)) || text.includes(product.sku.toLowerCase())),
  );
}

function* checkKit({ kit: wanted, budget }: CaseTurn, reply: Reply): Generator<string> {
  if (!wanted) return;
  const kit = reply.parts("kit").findLast(({ device }) => device === wanted.device);
  if (!kit) return yield `没有给出 ${wanted.device} 的套装`;
  const skus = kit.items.map(({ sku }) => sku);
  for (const choice of wanted.has) if (!among(skus, choice)[0]) yield `套装里缺少 ${choice.join(" 或 ")}`;
  const total = kit.items.reduce((sum, { priceCents }) => sum + priceCents, 0);
  if (total !== kit.totalCents) yield "套装的合计算错了";
  const payable = kit.deal?.totalCents ?? total;
  if (budget && payable > budget * 100) yield `套装合计 ${formatYuan(payable)}，超出预算`;
}

/** Whether the lines are exactly those wanted, each named by its SKU or the beginning of it. */
export function areCounts(
  lines: { sku: string; quantity: number }[],
  wanted: Record<string, number>,
): boolean {
  const entries = Object.entries(wanted);
  return (
    lines.length === entries.length &&
    entries.every(([start, count]) =>
      lines.some(({ sku, quantity }) => sku.startsWith(start) && quantity === count),
    )
  );
}

function* checkQuote({ quote: wanted }: CaseTurn, reply: Reply): Generator<string> {
  if (!wanted) return;
  const quote = reply.parts("quote").at(-1);
  if (!quote) return yield "没有给出报价卡片";
  const got = quote.lines.map(({ sku, quantity }) => `${sku}×${quantity}`);
  if (!areCounts(quote.lines, wanted.lines))
    yield `报价的商品应为 ${JSON.stringify(wanted.lines)}，实际是 ${got.join("、")}`;
  else if (wanted.total !== undefined && quote.totalCents !== toCents(wanted.total))
    yield `报价应为 ${wanted.total} 元，实际是 ${formatYuan(quote.totalCents)}`;
}

function* checkVerdict({ fit }: CaseTurn, reply: Reply): Generator<string> {
  if (!fit) return;
  const given = reply.verdicts.find(({ sku, device }) => sku.startsWith(fit.sku) && device === fit.device);
  if (!given) yield `没有给出 ${fit.sku} 与 ${fit.device} 的适配结论`;
  else if (given.verdict !== fit.verdict) yield `适配结论应为 ${fit.verdict}，实际是 ${given.verdict}`;
  else if (contradicts(fit.verdict, reply.text)) yield "文字与适配结论不一致";
}

/** What is wrong with a reply's products. One that it names in words counts as shown. */
export async function checkProducts(turn: CaseTurn, reply: Reply, facts: ShopFacts): Promise<string[]> {
  const { shows, compare = [], never = [], noCards, budget } = turn;
  const shown = [
    ...skusOf(reply.cards),
    ...quotedSkus(reply),
    ...[...reply.verdicts, ...namedProducts(reply, facts)].map(({ sku }) => sku),
  ];
  const offered = reply.offered.map(({ sku }) => sku);
  const device = turn.device ?? turn.kit?.device;
  const unfit = (device ? await facts.fitOf(device) : []).filter(
    ({ sku, verdict }) => verdict === "no" && offered.includes(sku),
  );
  const dear = reply.offered.filter((card) => budget && payableOf(card) > budget * 100);
  return [
    ...(shows && !among(shown, shows)[0] ? [`没有给出 ${shows.join(" 或 ")}`] : []),
    ...compare.filter((sku) => !among(shown, [sku])[0]).map((sku) => `对比里缺少 ${sku}`),
    ...among(offered, never).map((sku) => `不该推荐 ${sku}`),
    ...(noCards && reply.cards[0] ? ["不该出现商品卡片"] : []),
    ...dear.map(({ sku }) => `${sku} 超出预算`),
    ...unfit.map(({ sku }) => `${sku} 不适配 ${device}`),
    ...checkVerdict(turn, reply),
    ...checkKit(turn, reply),
    ...checkQuote(turn, reply),
  ];
}
