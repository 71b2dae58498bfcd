import { listCategories } from "@/db/products";
import { spaced } from "../tools/describe-products";
import { choicesOf, type Finding, type TurnContext } from "../tools/tool";
import { QUESTION } from "./cues";
import type { Reading } from "./plan";
import { subjectOf } from "./references";

const PHRASES = {
  farewell:
    "再见|拜拜|晚安|bye|88|(?:暂时)?[没木]有?(?:别的|其[他它]|什么)?(?:问题|事)?[了啦]|暂时没有|没有|没事|不用[了啦]|算了|先这样|就这样",
  thanks: "(?:非常|太|十分)?(?:谢谢|多谢|感谢|谢了|谢啦|辛苦|麻烦|打扰)|thanks?(?:you)?|thx|3q",
  greeting:
    "[你您]们?好|在[吗么不嘛]|在不在|有人在?[吗么]?|人呢|哈[喽罗啰]|嗨|anyonethere|hello|hi|hey|早上好|[上中下]午好|晚上好|早|喂",
  waiting: "稍等|等一?下|等等|我看一?[下看]",
  agreement:
    "好[的滴吧嘞]?|[嗯恩哦噢喔奥额]|行|可以|是的?|对的?|没错|没问题|确[认定]|同意|提交|收到|知道|晓得|明白|了解|懂了|en|haode|ok(?:ay)?|yes",
};
const COURTESIES = {
  farewell: /再见|再会|拜拜|[没木米]有?了$|考虑|逛逛|回头再/,
  greeting: /^(?:[你您]好|哈[喽罗]|喂|嗨|在[吗么不]).{0,10}$|早[啊呀哇]$/,
  thanks: /谢[谢啦了]|多谢|感谢|辛苦|费心/,
};
const PADDING = "[啊呀吧哈啦了呢哟嘞呐亲你您我那就的在们]|请问|老板|一下";
const PHRASE = new RegExp(
  `${Object.entries(PHRASES)
    .map(([kind, words]) => `(?<${kind}>${words})`)
    .join("|")}|${PADDING}`,
  "g",
);

export type SmallTalk = keyof typeof PHRASES | "identity";

/** The kind of a message that holds nothing but courtesies. */
export function readSmallTalk(text: string): SmallTalk | undefined {
  if (
    /你是(?:谁|什么|不是|真人|机器人|人工|人[吗么]|ai)|是(?:ai|机器人|真人)[吗么不]|你叫什么|你[能会](?:做|干)(?:什么|啥)|who are you/.test(
      text,
    )
  )
    return "identity";
  const letters = text.replace(/[^\p{L}\p{N}]/gu, "");
  if (letters.replace(PHRASE, "")) return undefined;
  const said = [...letters.matchAll(PHRASE)];
  return (
    (Object.keys(PHRASES) as SmallTalk[]).find((kind) => said.some(({ groups }) => groups?.[kind])) ??
    "greeting"
  );
}

const REPLIES: Record<SmallTalk, string> = {
  greeting: "您好，我在。想找什么商品，或者要查订单、问售后，直接告诉我就好。",
  identity: "我是店里的自动导购，不是真人，可以帮您找商品、查订单、解答售后问题。需要真人时请说「转人工」。",
  thanks: "不客气，有需要随时找我。",
  farewell: "好的，有需要随时找我，祝您生活愉快。",
  waiting: "好的，不着急。",
  agreement: "好的。还有其他问题的话，直接告诉我就好。",
};

export const smallTalkReply = (kind: SmallTalk): Finding => ({ facts: {}, sentence: REPLIES[kind] });

/** The one question for a need too vague to search. */
export async function askWhatFor({ shop, state }: TurnContext): Promise<Finding> {
  const categories = (await listCategories(shop.db)).slice(0, 12).map(({ name }) => name);
  return {
    facts: { note: "顾客还没说要哪类商品，问一个问题来缩小范围", categories },
    sentence: `好的${state.device ? `，按${spaced(state.device)} 为您挑选` : ""}。${categories[1] ? `店里有${categories.slice(0, 6).join("、")}${categories[6] ? "等" : ""}，` : ""}您想看哪一类商品？`,
    choices: choicesOf(...categories.slice(0, 6)),
    asks: "need",
  };
}

export const NOT_FOUND =
  "抱歉，这个我答不上来。我可以帮您挑选商品、解答购物和售后问题，请换个说法试试，也可以转人工。";

/** What basic mode says to a message that calls for no look-up. A model is told nothing, and reads it for itself. */
export function notUnderstood({ context: { state }, text, awaiting }: Reading): Finding {
  const say = (sentence: string, ...choices: string[]): Finding => ({
    facts: {},
    sentence,
    choices: choicesOf(...choices),
    state: { awaiting },
  });
  const courtesy = (["farewell", "thanks", "greeting"] as const).find((kind) => COURTESIES[kind].test(text));
  if (courtesy && (courtesy === "greeting" || !QUESTION.test(text))) return smallTalkReply(courtesy);
  if (/(?:问|咨询)[一个]?(?:下|问题)?$/.test(text)) return say("好的，您请说。");
  if (/https?:\/\//.test(text)) return say("这个链接没有对应到本店在售的商品，请告诉我商品名称。");
  if (awaiting?.answer === "order")
    return say(
      "需要先找到您的订单才能处理，请告诉我订单号和手机号后四位。不方便的话，也可以转人工。",
      "转人工",
    );
  if (/垃圾|差劲|太差|骗|坑人|气死|失望|无语|什么破/.test(text))
    return say("很抱歉让您不满意。请告诉我遇到了什么问题，或者转人工，由店里的客服处理。", "转人工");

  if (/^.{0,4}(?:这[个款]|它)/.test(text) && state.topic !== "service" && !subjectOf(state))
    return say("您说的是哪件商品？告诉我名称，或者发商品链接就可以。");
  return say(
    state.topic === "service" ? "抱歉，这个情况我处理不了。您可以转人工，由店里的客服跟进。" : NOT_FOUND,
    "转人工",
  );
}
