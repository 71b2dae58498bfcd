import { z } from "zod";
import { buildKit } from "@/lib/shop/kits/build-kit";
import { formatYuan } from "@/lib/shop/money";
import { device } from "./check-fit";
import { productFacts, spaced } from "./describe-products";
import { centsOf } from "./search-products";
import { settleDevice } from "./settle-device";
import { choicesOf, remark, shopTool } from "./tool";

export const buildKitTool = shopTool({
  name: "build_kit",
  description: "按机型、用途和预算搭配一整套能互相连接的配件，并算出总价。",
  input: z.object({
    purpose: z.string().max(200).optional().describe("用途"),
    budget: z.number().min(0).max(1e9).optional().describe("总预算，元"),
    device,
  }),
  toolset: "kits",
  needs: ["devices", "fit", "mounts"],
  status: "正在搭配…",
  async run(input, context) {
    const name = await settleDevice(context, input.device);
    if (typeof name !== "string") return name;
    const budgetCents = centsOf(input.budget) ?? context.state.budget?.maxPriceCents;
    const result = await buildKit(context.shop, { device: name, purpose: input.purpose, budgetCents });
    if ("failure" in result)
      return remark(result.failure, {
        state: { topic: "kit", kit: { purpose: input.purpose, totalCents: budgetCents ?? 0 } },
      });
    const { kit } = result;
    const total = formatYuan(kit.totalCents);
    const adapters = kit.items.filter(({ role }) => role === "adapter").map(({ title }) => `「${title}」`);
    const shown = kit.items.map(({ sku }) => sku);
    return {
      facts: {
        device: name,
        items: kit.items.map((item) => ({
          ...productFacts({ ...item, variants: undefined, reason: undefined }),
          connection: item.connection,
          adapter: item.role === "adapter" || undefined,
        })),
        total,
        optionalExtras: kit.extras.map(({ title, priceCents }) => `${title} ${formatYuan(priceCents)}`),
        note: kit.note,
      },
      parts: [{ type: "data-kit", id: "kit", data: kit }],
      sentence: [
        `为您的${spaced(name)} 配了 ${kit.items.length} 件，合计 ${total}${budgetCents ? `，在 ${formatYuan(budgetCents)} 的预算内` : ""}。`,
        adapters[0] && `其中${adapters.join("、")}是连接所需的转接件。`,
        kit.extras[0] && "选配件没有计入总价，可按需勾选。",
      ]
        .filter(Boolean)
        .join(""),
      choices: choicesOf("有便宜点的一套吗"),
      skus: [...shown, ...kit.extras.map(({ sku }) => sku)],
      state: {
        shown,
        focus: undefined,
        search: undefined,
        device: name,
        topic: "kit",
        kit: { purpose: input.purpose, totalCents: kit.totalCents },
      },
    };
  },
});
