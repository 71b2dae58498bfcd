import type { Action } from "@/db/schema/chat/conversation-state";
import { resolveDevice } from "@/lib/shop/fit/devices";
import type { DeviceMatch } from "@/lib/shop/shop";
import { spaced } from "./describe-products";
import { type Finding, remark, type ShopContext, TO_A_PERSON, withDevice } from "./tool";

/** What to say of a name that is not exactly one of the shop's devices. `action` is what waits on the answer. */
export function unsettledDevice(match: Exclude<DeviceMatch, { status: "found" }>, action: Action): Finding {
  if (match.status === "ambiguous") {
    return remark(`「${match.said}」对应不止一款机型，请问您用的是哪一款？`, {
      facts: { note: "机型不明确，请顾客从中选择", candidates: match.candidates },
      buttons: match.candidates.slice(0, 6).map((label) => ({ label, action: withDevice(action, label) })),
      happened: { type: "asked", awaiting: { answer: "device", action } },
    });
  }
  return remark(`店里还没有${spaced(match.said)} 的适配资料，不能确定商品能否使用，您可以转人工确认。`, {
    gaps: [{ kind: "unserved_device", device: match.said }],
    buttons: [TO_A_PERSON],
  });
}

/** The device that a call names, else the conversation's; failing both, the question to ask. */
export async function settleDevice(
  { shop, state }: ShopContext,
  action: Action,
  named?: string,
): Promise<string | Finding> {
  const name = named || state.device;
  if (!name) {
    return remark("请问您用的是什么机型？告诉我型号就可以。", {
      happened: { type: "asked", awaiting: { answer: "device", action } },
    });
  }
  const match = await resolveDevice(shop, name);
  return match.status === "found" ? match.name : unsettledDevice(match, action);
}
