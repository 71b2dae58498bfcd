import { z } from "zod";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { checkFit } from "@/lib/shop/fit/check-fit";
import { searchLike } from "@/lib/shop/search/search-like";
import { fitPhrase, spaced, VERDICT_WORDS } from "./describe-products";
import { noSuchProduct, sku } from "./get-product";
import { settleDevice } from "./settle-device";
import { shopTool, TO_A_PERSON } from "./tool";

export const device = z.string().max(100).optional().describe("机型；顾客已说过则不填");

export const checkFitTool = shopTool({
  name: "check_fit",
  description: "查询一件商品是否适配某个机型。",
  input: z.object({ sku, device }),
  toolset: "fit",
  needs: ["devices", "fit"],
  status: "正在核对适配…",
  async run(input, context) {
    const product = await findProduct(context.shop, input.sku);
    if (!product) return noSuchProduct();
    const name = await settleDevice(context, { tool: "check_fit", input }, input.device);
    if (typeof name !== "string") return name;
    const fit = await checkFit(context.shop, product.sku, name);
    const unknown = fit.verdict === "unknown";
    const like = { ...(await searchLike(context.shop, product)), device: name };
    const others = { label: `有适配${spaced(name)} 的${like.called}吗`, action: { search: like } };
    return {
      facts: { ...fit, verdict: VERDICT_WORDS[fit.verdict] },
      parts: [{ type: "data-fit", id: `fit-${fit.sku}-${name}`, data: fit }],
      sentence: `「${fit.title}」${fitPhrase(fit)}。${unknown ? "这个问题已记录给店家，着急的话可以转人工确认。" : ""}`,
      buttons: unknown ? [TO_A_PERSON] : fit.verdict === "no" && like.called ? [others] : [],
      skus: [fit.sku],
      happened: { type: "fit-checked", sku: fit.sku, device: name },
      gaps: unknown ? [{ kind: "unknown_fit", sku: fit.sku, device: name }] : [],
    };
  },
});
