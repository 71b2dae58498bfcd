import { z } from "zod";
import { normalize } from "@/db/shop/search/normalize";
import { buildKit } from "@/lib/shop/kits/build-kit";
import { formatYuan } from "@/lib/shop/money";
import { savingsIn } from "@/lib/shop/promotions/wording";
import { inShopWords } from "@/lib/shop/search/shop-words";
import { device } from "./check-fit";
import { productFacts, spaced } from "./describe-products";
import { centsOf } from "./search-products";
import { settleDevice } from "./settle-device";
import { calling, remark, shopTool } from "./tool";

const parts = z.array(z.string().max(40)).max(6).optional();

export const buildKitTool = shopTool({
  name: "build_kit",
  description: "按机型、用途和预算搭配一整套能互相连接的配件，并算出总价。",
  input: z.object({
    purpose: z.string().max(200).optional().describe("用途"),
    budget: z.number().min(0).max(1e9).optional().describe("总预算，元；0 为不限"),
    device,
    include: parts.describe("要包含的配件"),
    owned: parts.describe("顾客已有的配件"),
    exclude: parts.describe("不要的配件"),
  }),
  toolset: "kits",
  needs: ["devices", "fit", "mounts"],
  status: "正在搭配…",
  async run(input, context) {
    const { shop, state } = context;
    const name = await settleDevice(context, { tool: "build_kit", input }, input.device);
    if (typeof name !== "string") return name;
    // A call that leaves out the last kit's budget has not lifted it.
    const budget = input.budget ?? (state.topic === "kit" ? Number(state.kit?.input?.budget ?? 0) : 0);
    const budgetCents = centsOf(budget);
    const [include, owned, exclude] = await Promise.all(
      [input.include, input.owned, input.exclude].map((words = []) =>
        Promise.all(words.map((word) => inShopWords(shop, normalize(word)))),
      ),
    );
    const result = await buildKit(shop, {
      device: name,
      purpose: input.purpose,
      budgetCents,
      include,
      owned,
      exclude,
    });
    const built = { type: "kit-built", input: { ...input, device: name, budget }, device: name } as const;
    if ("failure" in result)
      return remark(result.failure, { happened: { ...built, skus: [], totalCents: budgetCents ?? 0 } });
    const { kit } = result;
    const total = formatYuan(kit.totalCents);
    const payableCents = kit.deal?.totalCents ?? kit.totalCents;
    const lowered = payableCents < kit.totalCents ? `，优惠后到手 ${formatYuan(payableCents)}` : "";
    const adapters = kit.items.filter(({ role }) => role === "adapter").map(({ title }) => `「${title}」`);
    const shown = kit.items.map(({ sku }) => sku);
    return {
      facts: {
        device: name,
        items: kit.items.map((item) => ({
          ...productFacts({ ...item, finalPriceCents: undefined, variants: undefined, reason: undefined }),
          connection: item.connection,
          adapter: item.role === "adapter" || undefined,
        })),
        total,
        savings: kit.deal && savingsIn(kit.deal),
        finalTotal: lowered ? formatYuan(payableCents) : undefined,
        optionalExtras: kit.extras.map(({ title, priceCents }) => `${title} ${formatYuan(priceCents)}`),
        note: kit.note,
      },
      parts: [{ type: "data-kit", id: "kit", data: kit }],
      sentence: [
        `为您的${spaced(name)} 配了 ${kit.items.length} 件，合计 ${total}${lowered}${budgetCents ? `，在 ${formatYuan(budgetCents)} 的预算内` : ""}。`,
        adapters[0] && `其中${adapters.join("、")}是连接所需的转接件。`,
        kit.extras[0] && "选配件没有计入总价，可按需勾选。",
      ]
        .filter(Boolean)
        .join(""),
      buttons: [calling("有便宜点的一套吗", "build_kit", { ...built.input, budget: payableCents / 100 - 1 })],
      skus: [...shown, ...kit.extras.map(({ sku }) => sku)],
      happened: { ...built, skus: shown, totalCents: payableCents },
    };
  },
});
