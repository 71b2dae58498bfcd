import type { FitVerdict } from "@/lib/protocol/parts";
import type { DeviceMatch } from "@/lib/shop/types";
import { isNegated, isSupposed } from "../mood";
import { matchesOf, spanOf } from "../plain-text";
import { nameInCorrection } from "../read-clause";
import type { Check, Clause, Evidence, Finding, KnownProduct, Span } from "../types";

const FIT =
  /(?<no>(?:不|无法|没法|不能|不可以|并不)太?(?:适配|兼容|匹配|适用|支持|适合|通用|安?装|使?用(?!担心|[再加另额转]))|[装用配]不[上了进]|不行)|(?<yes>适配|兼容|匹配|适用|通用|装得上|用得[上了]|(?:能|可以?)够?(?:[^不没别再加另会给为帮您我选作功性,]{2})?(?:安?装|使?用|配|上机)|直接(?:安?装|用)|支持|适合|专为|专用|量身|没有?问题|合适|严丝合缝|贴合)/g;
/** These speak of fit by themselves; the other words need a device beside them. */
const ONLY_FIT = /适配|兼容|装得上|装不[上了进]|[能以](?:直接)?(?:安?装|用)|用不了/;
const OWN_DEVICE = /您的?(?:这台)?(?:\p{Script=Han}?机[器型身子]?|设备)/u;
const EVERY_DEVICE = /(?:所有|任何|全部|各种|任意|全系)的?(?:品牌)?的?(?:\p{Script=Han}?机|设备|型号)/u;
const UNSURE =
  /不确定|不清楚|未知|待确认|(?:无法|不能|没法|不敢)(?:确认|确定|保证|判断)|(?:没有?|暂无|未|缺少).{0,16}(?:数据|记录|信息|资料|核对|确认|验证|测试|标注|查到)|(?:确认|核对|核实|查|看|问)(?:一下|下)?.{0,6}(?:适配|兼容)|(?:适配|兼容)(?:表|情况|信息|数据|记录|列表|问题|结果)|暂无/;
const CAVEAT = /有条件|条件|但|不过|只是|需要?(?!的话)|须|要先|得先|前提|注意|转接|加装|会挡/;
const RECOMMENDS = /推荐|首选|建议您?(?:选|买|入手|考虑)|可以(?:选|入手|考虑)|值得(?:买|入手)/g;
const UNRESERVED = /完美|完全|直接|无需|不需要|不用|严丝合缝/;

function verdictOf({ variants }: KnownProduct, device: string): { verdict: FitVerdict; note: string | null } {
  const row = variants.map(({ fit }) => fit.get(device)).find(Boolean);
  return row ?? { verdict: variants.some(({ universal }) => universal) ? "fits" : "unknown", note: null };
}

/** Whether the fit table rules the product out for the shopper's device. */
export function isRuledOut(product: KnownProduct, { device }: Evidence): boolean {
  return device !== null && verdictOf(product, device).verdict === "no";
}

function namesOf(matches: DeviceMatch[], { device }: Evidence): string[] {
  return matches.map((match) => {
    if (match.status === "found") return match.name;
    return match.status === "ambiguous" && device && match.candidates.includes(device)
      ? device
      : match.said.toUpperCase();
  });
}

function devicesMeant(
  words: string,
  verb: string,
  after: string,
  clause: Clause,
  evidence: Evidence,
): string[] {
  const here = evidence
    .devicesIn(words)
    .filter(
      (match) =>
        match.status !== "unlisted" ||
        ONLY_FIT.test(verb) ||
        /您的|用在|装在/.test(words) ||
        evidence.shopperText.includes(match.said.toLowerCase()),
    );
  if (here.length > 0) return namesOf(here, evidence);
  // 兼容阿卡云台 is about another part, not about the device.
  const objectless = /^(?:[的了哦呢哈呀啦上]|使用|安装|性:?[很良]?好)*[^\p{L}\d□]*$/u.test(after);
  if (!OWN_DEVICE.test(words) && !(objectless && ONLY_FIT.test(verb))) return [];
  const earlier = namesOf(evidence.devicesIn(clause.thread.sentence), evidence).slice(-1);
  return earlier.length > 0 ? earlier : evidence.device ? [evidence.device] : [];
}

function trueFit(name: string, device: string, { verdict, note }: ReturnType<typeof verdictOf>): string {
  const why = note ? `（${note.replace(/[。.]$/, "")}）` : "";
  return {
    fits: `${name}适配 ${device}`,
    conditional: `${name}用在 ${device} 上是有条件的${why}`,
    no: `${name}不适配 ${device}${why}`,
    unknown: `${name}能否用在 ${device} 上，店里还没有核对过`,
  }[verdict];
}

function checkPart(part: Span, clause: Clause, evidence: Evidence): Finding[] {
  const words = clause.text.slice(part.start, part.end);
  const verbs = matchesOf(words, FIT);
  const match =
    verbs.findLast((verb) => verb.groups?.no) ??
    verbs.findLast(([verb]) => ONLY_FIT.test(verb)) ??
    verbs.at(-1);
  if (!match || UNSURE.test(words)) return [];
  const span = { start: part.start + match.index, end: part.start + spanOf(match).end };
  const denies = Boolean(match.groups?.no);
  if (isSupposed(clause, span) || (!denies && isNegated(words, spanOf(match)))) return [];
  const after = clause.text.slice(span.end, part.end);
  // In 适配A7M4的半包兔笼 the product follows; with only a bare noun there, nothing is claimed of any one.
  const attributive = /的[\p{L}□]{2}/u.test(after.replace(/[您你]的/g, ""));
  const subject = clause.subjectAt(attributive ? part.end : span.start);
  if (
    attributive &&
    (subject.products.length !== 1 || (clause.thread.named.length === 0 && !/这[款个]|它/.test(words)))
  )
    return [];

  if (EVERY_DEVICE.test(words) && !denies) {
    const universal = subject.products.some(({ variants }) => variants.some((variant) => variant.universal));
    return universal || subject.products.length === 0 ? [] : [{ kind: "fit", replacement: "" }];
  }
  const candidates = subject.each
    ? subject.products
    : [...subject.products, ...(clause.thread.named.length === 0 ? [] : subject.others)];
  const hedged = CAVEAT.test((clause.thread.sentence + clause.text).replace(/[不无]需要?/g, ""));
  return devicesMeant(words, match[0], after, clause, evidence).flatMap((device): Finding[] => {
    const isTrue = candidates.map((product) => {
      const { verdict } = verdictOf(product, device);
      return denies
        ? verdict === "no" || (verdict === "conditional" && /直接/.test(words))
        : verdict === "fits" || (verdict === "conditional" && hedged);
    });
    if (subject.each ? !isTrue.includes(false) : isTrue.includes(true)) return [];
    const product = subject.each || candidates.length === 1 ? candidates[isTrue.indexOf(false)] : undefined;
    if (!product) return denies && candidates.length === 0 ? [] : [{ kind: "fit", replacement: "" }];
    const fact = verdictOf(product, device);
    const mayBeQualified = !denies && fact.verdict === "conditional" && !UNRESERVED.test(words);
    return [
      {
        kind: "fit",
        replacement: trueFit(nameInCorrection(clause, product), device, fact),
        ...(mayBeQualified && { unlessNext: CAVEAT }),
      },
    ];
  });
}

/** Recommending a product says that it fits, even with no word of fit. */
function checkRecommendation(clause: Clause, evidence: Evidence): Finding[] {
  const { device } = evidence;
  const [advice] = matchesOf(clause.text, RECOMMENDS);
  if (!device || !advice || isNegated(clause.text, spanOf(advice)) || isSupposed(clause, spanOf(advice)))
    return [];
  // Advice for another device, such as a friend's, is judged by the words of fit alone.
  if (
    namesOf(evidence.devicesIn(clause.thread.sentence + clause.text), evidence).some(
      (name) => name !== device,
    )
  )
    return [];
  const [product, ...others] = clause.subjectAt(clause.text.length).products;
  const pointed = clause.mentions.length > 0 || /这[款个]|它/.test(clause.text);
  if (!product || others.length > 0 || !pointed || !isRuledOut(product, evidence)) return [];
  return [
    {
      kind: "fit",
      replacement: trueFit(nameInCorrection(clause, product), device, verdictOf(product, device)),
    },
  ];
}

/** Against the fit table, for any device named. Unknown is neither yes nor no, and conditional is not a plain yes. */
export const checkFitClaims: Check = (clause, evidence) => {
  const findings = matchesOf(clause.text, /(?:(?!但|而|,).)+/g).flatMap((part) =>
    checkPart(spanOf(part), clause, evidence),
  );
  return findings.length > 0 ? findings : checkRecommendation(clause, evidence);
};
