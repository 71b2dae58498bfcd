import { shopContents } from "@/db/shop-meta";
import { normalize } from "@/lib/shop/language/normalize";
import { proposalCards } from "@/lib/shop/requests/cards";
import { readNeed } from "@/lib/shop/search/read-need";
import { searchProducts } from "@/lib/shop/search/search-products";
import { whyUnusable } from "../offer";
import { memoryTool } from "../tools/memory";
import { requestHandoffTool } from "../tools/request-handoff";
import { remark, type Tool, type TurnContext } from "../tools/tool";
import * as cues from "./cues";
import { noteDevice, notePage } from "./note-shopper";
import { call, type Plan, type Reading } from "./plan";
import { planProducts } from "./plan-products";
import { planService } from "./plan-service";
import { readWishes } from "./read-wishes";
import { readSmallTalk, smallTalkReply } from "./small-talk";

const tidy = (text: string): string =>
  normalize(text)
    .trim()
    .replace(/[\s,.。!~…、?]+$/u, "")
    .replace(/(?<=[有卖])不$/, "吗");

/** A typed 好的 files nothing: it points to the button. */
async function pointToButton({ context: { shop, turn } }: Reading): Promise<Plan | undefined> {
  const proposal = (await proposalCards(shop, turn.shopper.conversationId)).findLast(
    ({ state }) => state === "proposed",
  );
  return (
    proposal && [
      remark(`申请还没有提交。请在「${proposal.title}」卡片上点击按钮，店家才会收到。`, {
        parts: [{ type: "data-proposal", id: proposal.id, data: proposal }],
        state: { awaiting: { answer: "confirmation" } },
        final: true,
      }),
    ]
  );
}

/** 快递袋 and 发票夹 are goods where the catalogue sells them, whatever the words in them. */
async function isGoodsName({ context, text, need }: Reading): Promise<boolean> {
  const word = cues.SERVICE.exec(text)?.[0];
  if (!word || !need.namesProduct || !need.query.text.includes(word) || need.query.text.length <= word.length)
    return false;
  if (!cues.ASKS_FOR_GOODS.test(text) && /[我你吗么呢了没不怎]/.test(text)) return false;
  const [best] = (await searchProducts(context.shop, { text: need.query.text, limit: 1 })).products;
  return !!best && normalize(best.title).includes(word);
}

/** Reads a message without a model and says which look-ups it clearly calls for. */
export async function understand(
  context: TurnContext,
  message: string,
): Promise<{ plan: Plan; question: string }> {
  const { shop, state, turn } = context;
  const { awaiting } = state;
  state.awaiting = undefined;
  await notePage(context);
  const contents = await shopContents(shop.db);
  const can = (tool: Tool): boolean => !whyUnusable(tool, turn.snapshot, contents);
  const text = tidy(message);
  const reading: Reading = { context, text, need: await readWishes(context, message), awaiting, can };

  if (
    awaiting?.answer === "device" &&
    reading.need.device?.status === "found" &&
    !reading.need.namesProduct
  ) {
    const { device } = reading.need;
    const asked = await readWishes(context, awaiting.question);
    const need = { ...asked, device, query: { ...asked.query, device: device.name } };
    return {
      plan: await planProducts({ ...reading, text: tidy(awaiting.question), need }),
      question: awaiting.question,
    };
  }
  return { plan: await planMessage(reading), question: message };
}

async function planMessage(reading: Reading): Promise<Plan> {
  const { context, text, need, awaiting, can } = reading;
  const smallTalk = readSmallTalk(text);
  if (smallTalk) {
    if (awaiting?.answer === "order") context.state.awaiting = awaiting;
    const agreed = awaiting?.answer === "confirmation" && smallTalk === "agreement";
    return (agreed && (await pointToButton(reading))) || [smallTalkReply(smallTalk)];
  }
  // Asking for a person works whatever the toolsets say.
  if (cues.WANTS_PERSON.test(text) && !cues.REFUSES_PERSON.test(text) && !cues.ABOUT_STAFF.test(text))
    return [call(reading, requestHandoffTool, {})];
  if (cues.REFUSES_PERSON.test(text) && text.length < 10) return [smallTalkReply("agreement")];
  if (
    awaiting?.answer === "confirmation" &&
    /^(?:[好是对]的?,?)?(?:你|帮我|直接|那就|就|我)*(?:确认|提交|申请|退|取消|办)[一下吧了啊]*$/.test(text)
  ) {
    const pointer = await pointToButton(reading);
    if (pointer) return pointer;
  }

  const [toKeep, toForget] = [cues.REMEMBER, cues.FORGET].map((cue) => cue.exec(text)?.[1]);
  if ((toKeep || toForget) && can(memoryTool)) {
    if (toKeep) await noteDevice(reading);
    return [call(reading, memoryTool, { action: toKeep ? "add" : "remove", text: toKeep ?? toForget })];
  }

  const service = (await isGoodsName(reading)) ? undefined : await planService(reading);
  if (!service) return planProducts(reading);
  if (/我(?:用的|的.{0,3})是/.test(text)) await noteDevice(reading);
  // 有没有保温杯，包邮吗 asks two things.
  const opening = text
    .split(/[,。?;!\s]/)
    .find(
      (clause) =>
        cues.ASKS_FOR_GOODS.test(clause) && !cues.SERVICE.test(clause) && !cues.HAGGLING.test(clause),
    );
  const wish =
    opening && opening !== text && need.namesProduct ? await readNeed(context.shop, opening) : undefined;
  return opening && wish?.namesProduct
    ? [...(await planProducts({ ...reading, text: opening, need: wish })), ...service]
    : service;
}
