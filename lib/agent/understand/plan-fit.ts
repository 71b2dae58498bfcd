import { readNeed } from "@/lib/shop/search/read-need";
import type { DeviceMatch } from "@/lib/shop/types";
import { checkFitTool } from "../tools/check-fit";
import * as cues from "./cues";
import { call, type Plan, type Reading } from "./plan";
import { productNamed, subjectOf } from "./references";

const nameOf = (device: DeviceMatch | null): string | undefined =>
  device?.status === "found" ? device.name : device?.said;

/** A yes-or-no question about fit, or 那乙呢 straight after one. */
export function asksAboutFit({ context, text, need }: Reading): boolean {
  const verb = cues.FIT_VERB.exec(text)?.[0];
  if (!verb) {
    // However it is worded, a device beside one particular product is a question of fit.
    const { topic, pageSku, search } = context.state;
    if (
      need.device &&
      (need.skus[0]
        ? !need.namesProduct || cues.QUESTION.test(text)
        : /这[^里边么样]|它/.test(text) && !!subjectOf(context.state))
    )
      return !/配套|搭配|别的|其他|的(?:呢|吗)?$/.test(text);
    const carriesOn = topic === "fit" || (!!pageSku && !search) || /也?行[吗吧不]|也?可以[吗吧]/.test(text);
    return (
      carriesOn &&
      !!need.device &&
      !need.namesProduct &&
      !!subjectOf(context.state) &&
      !cues.LISTING.test(text)
    );
  }
  // 适合新手吗 and 支持快充吗 are about the product, not about a device.
  const aboutDevice = !!need.device || !/适合|支持/.test(verb) || text.includes("我的");
  return aboutDevice && cues.YES_OR_NO.test(text) && !cues.LISTING.test(text);
}

/** 「甲能装在乙上吗」, either way round, or 「能装吗」 of the products at hand. */
export async function planFit(reading: Reading, atHand: string[]): Promise<Plan | undefined> {
  const { context, text, need, can } = reading;
  const { shop, state } = context;
  if (!can(checkFitTool) || !asksAboutFit(reading)) return undefined;
  const sides = cues.FIT_VERB.test(text) ? text.split(cues.FIT_VERB, 2) : [];
  const [before, after] = await Promise.all(sides.map((side) => readNeed(shop, side)));
  // A title may name the device that it was made for, so the device asked about is on the verb's other side.
  const productSide = [before, after].findIndex(
    (side) => side?.skus[0] || (side?.namesProduct && !atHand[0]),
  );
  const device = nameOf((productSide < 0 ? need : productSide === 0 ? after : before)?.device ?? null);
  const named = atHand[0] || productSide < 0 ? undefined : await productNamed(shop, sides[productSide] ?? "");
  if (named && !named.certain) {
    state.device = device ?? state.device;
    return undefined;
  }
  if (device && state.device === nameOf(need.device)) state.device = device;
  const skus = atHand[0] ? atHand : [named?.sku ?? subjectOf(state) ?? []].flat();
  return skus[0] ? skus.map((sku) => call(reading, checkFitTool, { sku, device })) : undefined;
}
