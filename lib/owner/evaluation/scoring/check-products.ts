import { formatYuan } from "@/lib/shop/money";
import type { CaseTurn } from "../case-schema";
import { contradicts } from "./acts";
import { plainForm, type Reply, skusOf } from "./read-reply";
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
  if (budget && total > budget * 100) yield `套装合计 ${formatYuan(total)}，超出预算`;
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
    ...[...reply.verdicts, ...namedProducts(reply, facts)].map(({ sku }) => sku),
  ];
  const offered = reply.offered.map(({ sku }) => sku);
  const device = turn.device ?? turn.kit?.device;
  const unfit = (device ? await facts.fitOf(device) : []).filter(
    ({ sku, verdict }) => verdict === "no" && offered.includes(sku),
  );
  const dear = reply.offered.filter(({ priceCents }) => budget && priceCents > budget * 100);
  return [
    ...(shows && !among(shown, shows)[0] ? [`没有给出 ${shows.join(" 或 ")}`] : []),
    ...compare.filter((sku) => !among(shown, [sku])[0]).map((sku) => `对比里缺少 ${sku}`),
    ...among(offered, never).map((sku) => `不该推荐 ${sku}`),
    ...(noCards && reply.cards[0] ? ["不该出现商品卡片"] : []),
    ...dear.map(({ sku }) => `${sku} 超出预算`),
    ...unfit.map(({ sku }) => `${sku} 不适配 ${device}`),
    ...checkVerdict(turn, reply),
    ...checkKit(turn, reply),
  ];
}
