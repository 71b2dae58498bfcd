// A clause that says what is on offer, what is free, what works or what the shop will do must be in the evidence's
// words. Code knows only these four frames; what fills them comes from the shop's data.
import { ABSTRACT } from "@/db/shop/search/kinds";
import { withoutFunctionWords } from "@/lib/shop/language/words";
import { HUE } from "@/lib/shop/search/has-word";
import { DRAFTING } from "./check-service";
import type { Fact } from "./evidence";
import { figuresIn } from "./figures";
import { asserted, isAsserted, isNegated, pairsIn } from "./plain-text";
import type { Rule, Scene } from "./scene";
import type { Clause } from "./subjects";

const HAS = /(?:[还也另]|店里|不过)有(?!现?货|没)|在售|推荐|可以选|可以?看看|(?:考虑|试试|有)(?=[「“])|可选/g;
/** Kinds of offer, which a source must name too. */
const OFFERS = /券|优惠码|运费险|折(?=扣)|立减|返现|半价|终身/g;
/** 送 alone is as often "deliver" or "give to a friend". */
const GIVEN =
  /(?<=[还就会再加多都均附白单机箱盒可以例是一]|买.{2,16})送(?![达到货礼给修去来回上人长朋男女])|送(?=您|一[^对双])|赠(?!品)|赠品[是为:]|(?<=[当作为])赠品/g;
/** A source is read more widely, since that only lets more pass. */
const GIVES = /[送赠免]|包邮|不.{0,2}[收加]|[店们里].{0,2}承担/g;
const FREE =
  /免(?:[费运邮掉单除收了]|.{1,3}费)|全免|包邮|不.{0,2}[收加].{0,2}[费钱]|[店们里].{0,2}(?:承担|报销)/g;
const WORKS = /(?:(?<![功性智节可只])能|可以?).{0,3}[用装接插寄卡]|兼容|通用|适用|没问题|就行/g;
const ALLOWED = /(?<!只)能|可以|支持/g;
const WILL =
  /(?:(?<![给诉让帮])我们?|本店|店[里家]|仓库|专[员人]|客服|师傅|^他).{0,8}?(?:会|将|就|直接|已)|(?:申请|需求|款项|退款)(?:已|[正还]在)|(?:会|将|就|直接).{0,6}[给为帮替]您/g;
/** Words of the conversation itself, which no record needs to have. */
const TALK =
  /下单|购[买机]|随[单机箱盒]|现在|目前|[本咱]?店[里铺家]?|咱家|[商产赠用]品|资料|说明|介绍|规定|政策|页面|卡片|按钮|购物车|结算页?|对话|订单|申请单?|客服|人工|预算|价[位格]|门槛|选项|[款样]式|[机类]型|型号|品牌|[配颜]色|版本|[写标][明注]|告诉|处理|结果|确认|生[成效]|提供|使用|享受|基础|问题|实惠|便宜|适合|其他|[上下]面|免费|[附赠]送|需要|看看|安排|准备|提交|[有现]货|库存|[一两三四几][套个台副根口箱份瓶条款种块盒袋包张双把只件]|[的和与或及还也都有是在了更这那些同款等您]/g;
const ADVICE = /建议|喜欢|^[想要图]|看重|注意|帮您[查找看挑选配转]/;
/** So few strange characters may be only another word for the same thing. */
const FEW = 2;
const COLOURS = new RegExp(`${HUE}(?=色|配色)`, "g");

/** The stretches of a text that a source has no pair of characters of. The dictionary cuts names too badly to go by words. */
function strangeIn(text: string, source: string): { strange: string; count: number; share: number } {
  const runs = text.replace(TALK, " ").match(/\p{Script=Han}{2,}/gu) ?? [];
  const isHeld = (run: string, at: number): boolean =>
    [at - 1, at].some((from) => from >= 0 && !!run[from + 1] && source.includes(run.slice(from, from + 2)));
  const left = runs.map((run) => [...run].map((one, at) => (isHeld(run, at) ? " " : one)).join("")).join(" ");
  const stretches = left.match(/\S{2,}/g) ?? [];
  const count = stretches.join("").length;
  return { strange: stretches[0] ?? "", count, share: count / (runs.join("").length || 1) };
}

const partsOf = (text: string): string[] => text.split(/[,。;:\n]|(?<=\?)/);
const textOf = (facts: Fact[]): string => facts.map(({ text }) => text).join("\n");
const contentOf = (text: string, { evidence }: Scene): string =>
  withoutFunctionWords(evidence.segmenter, text);

/** Advice, and what follows it in the same breath, is the assistant's own and no promise. */
const isAdvice = (text: string, { sentence }: Scene): boolean =>
  ADVICE.test(text) || /建议[^;]*$/.test(sentence.slice(0, sentence.indexOf(text)));

const factsAbout = ({ subject }: Clause, { evidence }: Scene): Fact[] => [
  ...subject.flatMap(({ facts }) => facts),
  ...evidence.rules,
  ...evidence.records,
];

/** The parts of the facts that speak of some words. */
const partsWith = (facts: Fact[], words: string): string[] =>
  facts.flatMap(({ text }) =>
    text.includes(words) ? partsOf(text).filter((part) => part.includes(words)) : [],
  );

/** Goods that are put forward with no citation are in some record, and so is a colour that is on offer. */
export const checkOnOffer: Rule = ({ text, subject, marks, names }, { sentence, evidence }) => {
  const { items, rules, records, kinds } = evidence;
  const isOffered = /有现?货|现货|可选/.test(sentence) && (text.search(COLOURS) >= 0 || text.includes("、"));
  const own = isOffered ? textOf([...subject, ...names.flat()].flatMap(({ facts }) => facts)) : "";
  const colour = own && asserted(text, COLOURS).find(([hue]) => !own.includes(hue));
  const listed = own && !marks[0] && /^(.*、.*)都有现?货/.exec(text)?.[1];
  if (colour || listed) return colour ? `${colour[0]}色` : strangeIn(listed || "", own + kinds).strange;
  const [cue] = marks[0] ? [] : asserted(text, HAS);
  if (!cue) return undefined;
  const after = text.slice(cue.index + cue[0].length).replace(/可以?选|在售/, "");
  const goods = /可选|在售/.test(cue[0]) && !after[1] ? text.slice(0, cue.index) : after;
  // What stands before 的 only describes the goods, and a measure is checked as a figure.
  const name = figuresIn(goods).reduce(
    (rest, figure) => rest.replace(figure.text, " "),
    goods.replace(/.*的(?=..)/, ""),
  );
  const { strange, count } = strangeIn(
    name,
    kinds + textOf([...items.flatMap(({ facts }) => facts), ...rules, ...records]),
  );
  return count > FEW ? strange : undefined;
};

/** What is said to be given or free is so in some sentence of the evidence. */
export const checkFree: Rule = (clause, scene) => {
  const { text, subject } = clause;
  const offer = asserted(text, OFFERS).find(
    ([name]) =>
      !partsWith(factsAbout(clause, scene), name).some((part) => isAsserted(part, part.indexOf(name), name)),
  );
  const [gift] = asserted(text, GIVEN);
  const [cue] = gift ? [gift] : asserted(text, FREE);
  if (offer || !cue) return offer?.[0];
  const gives = (words: string): boolean =>
    words.includes("赠品:") ||
    partsOf(words).some((part) => asserted(part.replace(/[配派寄]送|送[达修到]/g, ""), GIVES)[0]);
  const giving = factsAbout(clause, scene)
    .flatMap(({ text: line }) => {
      const heading = /^[^:]*:/.exec(line)?.[0] ?? "";
      return line.split(/[。;]/).flatMap((sentence) => (gives(heading + sentence) ? heading + sentence : []));
    })
    .join("\n");
  if (!giving) return cue[0];
  const present = gift ? text.slice(cue.index + cue[0].length) : "";
  if (present.replace(TALK, "")[1])
    return strangeIn(present.replace(/^的|[需要会是].*/g, ""), giving).strange;
  // A threshold is checked as a figure.
  if (/[满够]/.test(text)) return undefined;
  // Who pays depends on the case, which may have been told a clause earlier.
  const lead =
    scene.sentence
      .slice(0, scene.sentence.indexOf(text) + cue.index)
      .split(";")
      .at(-1) ?? "";
  const ofPayer = /[担销]/.test(cue[0]);
  const source = ofPayer ? giving : giving + subject.map(({ name }) => name);
  const read = (words: string) =>
    strangeIn(
      contentOf(
        words
          .replace(FREE, " ")
          .replace(/[有现]货/g, " ")
          .replace(/[运邮]费|[退寄]回|\(.*/g, " "),
        scene,
      ),
      source,
    );
  // What is free may stand before the word or after it.
  const readings = (
    ofPayer ? [lead] : [text.replace(/(?<=包邮).*/, ""), text.replace(/.*免费(?=..)|(?<=包邮).*/, "")]
  ).map(read);
  return readings.every(({ share }) => share > (ofPayer ? 0.9 : 0.5)) ? readings[0]?.strange : undefined;
};

/** What is said to work names nothing that the evidence lacks, and what is allowed nothing that a policy only refuses. */
export const checkAllowed: Rule = (clause, scene) => {
  const { text } = clause;
  const { rules, items, kinds, devicesIn, segmenter } = scene.evidence;
  const works = asserted(text, WORKS)[0];
  if (!(works ?? asserted(text, ALLOWED)[0]) || isAdvice(text, scene)) return undefined;
  const facts = factsAbout(clause, scene);
  const isRefusal = (part: string): boolean =>
    /^(?:[暂也]|目前|本店)*不(?:支持|提供|接受|发)|不在.*范围/.test(part);
  const refused = pairsIn(text.replace(TALK, " ")).find(
    (pair) =>
      isAsserted(text, text.indexOf(pair), pair) &&
      partsWith(rules, pair).some(isRefusal) &&
      partsWith(facts, pair).every((part) => isRefusal(part) || part.endsWith("?")),
  );
  if (refused || !works) return refused;
  const known = `${kinds} ${items.map(({ name }) => name)} ${textOf(facts)} ${JSON.stringify(devicesIn(text))}`;
  const isThing = ({ word, tag }: { word: string; tag: string }): boolean =>
    (tag === "ns" || (/^nz?$/.test(tag) && !!word[1] && !ABSTRACT.test(word))) &&
    isAsserted(text, text.indexOf(word), word);
  return strangeIn(
    segmenter
      .tag(text.replace(/^[接装插]/, ""))
      .map((each) => (isThing(each) ? each.word : " "))
      .join(""),
    known,
  ).strange;
};

/** What the shop or its people will do is mostly in the words of a policy, and what they have done in the order's. */
export const checkUndertaken: Rule = (clause, scene) => {
  const { text } = clause;
  const { records, deeds } = scene.evidence;
  const [cue] = asserted(text, WILL);
  if (
    !cue ||
    isNegated(text, cue.index + cue[0].length, text.length) ||
    isAdvice(text, scene) ||
    /^我已/.test(text) ||
    deeds.includes("handoff") ||
    (deeds.includes("proposal") && DRAFTING.test(text))
  )
    return undefined;
  // A form that was just filled in holds the shopper's own words.
  const filled = deeds.includes("proposal") && /[写填注]/.test(text) ? scene.evidence.typed : [];
  const known = textOf([...filled, ...(/[已在]$/.test(cue[0]) ? records : factsAbout(clause, scene))]);
  // A period has been checked as a figure.
  const { strange, share } = strangeIn(contentOf(figuresIn(text)[0] ? "" : text, scene), known);
  return share >= 0.5 ? strange : undefined;
};
