import { parseNumber } from "@/lib/shop/language/numerals";
import { isAsserted, isNegated } from "../mood";
import { matchesOf, plainText, spanOf } from "../plain-text";
import { type Duration, lastTopic, readDurations, type Topic, topicNear } from "../read-durations";
import type { Check, Clause, Evidence, Finding } from "../types";

const PART = "[\\d一二三四五六七八九十]{1,3}";
const DAY = new RegExp(
  `(?:\\d{4}[-/](?<m>\\d\\d?)[-/](?<d>\\d\\d?))|(?:(?<month>${PART})月)(?<day>${PART})[日号]?|(?<![\\d第])(?<only>\\d\\d?)号(?!电池|仓)|(?<near>前天|昨[天晚]|今[天晚日]|明[天早日晚]|大?后天)|(?<week>[下本这]个?)?(?:周|星期|礼拜)(?<weekday>[一二三四五六日天末])|当[天日]|次日(?!起)|隔天|下个?[周月]|本周|这周|月底|年前|节前|马上|立[即刻]|很快`,
  "g",
);
const OFFSETS: Record<string, number> = { 前: -2, 昨: -1, 今: 0, 明: 1, 后: 2, 大: 3 };
const DAY_MS = 86_400_000;
const PROMISES: (Topic | null)[] = ["dispatch", "arrival", "refund", "restock", "response"];
const GUARANTEE = /保证|一定|肯定|绝对|必定|包您|确保|准能/;

const addDays = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** Whether the words name this day, given as YYYY-MM-DD. */
function namesDay({ groups = {} }: RegExpExecArray, today: string, date: string): boolean {
  const [, month, day] = date.split("-").map(Number);
  const saidDay = groups.d ?? groups.day ?? groups.only;
  const saidMonth = groups.m ?? groups.month;
  if (saidDay) return parseNumber(saidDay) === day && (!saidMonth || parseNumber(saidMonth) === month);
  if (groups.near) return addDays(today, OFFSETS[groups.near.charAt(0)] ?? 0) === date;
  const weekday = "日一二三四五六".charAt(new Date(date).getUTCDay());
  return (
    groups.weekday?.replace("天", "日") === weekday &&
    Math.abs(Date.parse(date) - Date.parse(today)) < 14 * DAY_MS
  );
}

function knownDays(clause: Clause, evidence: Evidence, topic: Topic | null): string[] {
  const orders = clause.thread.order ? [clause.thread.order] : evidence.orders;
  const ahead = /预计|将|会|能|可以|就到/.test(clause.text);
  const step = topic === "dispatch" ? /发货|揽|发出|出库/ : /签收/.test(clause.text) ? /签收/ : /./;
  const past = orders.flatMap(({ timeline }) =>
    timeline.filter(({ text }) => step.test(text)).map(({ time }) => time),
  );
  const expected = orders.flatMap((order) => order.expectedDelivery ?? []);
  if (topic === "arrival" && ahead) return expected;
  if (topic === "dispatch" || topic === "arrival")
    return [...(ahead ? [] : past), ...(topic === "arrival" ? expected : [])];
  if (topic === "restock" || (topic === "refund" && ahead)) return [];
  const signed = orders.flatMap(({ timeline }) => timeline.filter(({ text }) => /签收/.test(text)));
  return [
    ...past,
    ...expected,
    ...orders.map((order) => order.updatedAt),
    ...signed.flatMap(({ time }) =>
      [1, evidence.returnWindowDays].map((days) => addDays(time.slice(0, 10), days)),
    ),
    ...clause.thread.subject.products.flatMap((product) => product.saleDays),
  ];
}

/** What the shop does say about the topic. */
function correction(topic: Topic | null, clause: Clause, { policy }: Evidence): Finding {
  const expected = topic === "arrival" && clause.thread.order?.expectedDelivery;
  const stated = policy.durations.find((fact) => topic !== null && fact.topic === topic)?.sentence ?? "";
  const sentence = stated
    .split("，")
    .filter((part) => !clause.thread.reply.includes(plainText(part)))
    .join("，");
  const repeats = sentence.length > 60 || (clause.thread.order !== null && topic !== "returns");
  return { kind: "date", replacement: expected ? `订单显示预计 ${expected} 送达` : repeats ? "" : sentence };
}

function isTrueDay(match: RegExpExecArray, topic: Topic | null, clause: Clause, evidence: Evidence): boolean {
  const [words] = match;
  const after = clause.text.slice(spanOf(match).end);
  const dated = /\d|月./.test(words);
  const deadline = /截止|结束|到期|最后一天|恢复原价/.test(clause.text);
  if (
    !dated &&
    !deadline &&
    (!PROMISES.includes(topic) || /^.{0,7}(?:下单|付款|拍下|购买|申请|提交)/.test(after))
  )
    return true;
  if (
    /马上|立|很快/.test(words) &&
    (topic === "response" || !/^就?[能会可]?以?(?:给您|为您|安排)*(?:发|到|补货|送到)/.test(after))
  )
    return true;
  if (dated && topic === null && !deadline && evidence.orders.length === 0) return true;
  const saleEnds = deadline || /活动|促销|特价/.test(clause.text);
  if (
    knownDays(clause, evidence, saleEnds ? null : topic).some((day) =>
      namesDay(match, evidence.today, day.slice(0, 10)),
    )
  )
    return !GUARANTEE.test(clause.text);
  const notes = [
    ...evidence.orders.map((order) => order.afterSales ?? ""),
    ...evidence.policy.clauses
      .filter(({ text }) => dated || lastTopic(text) === topic)
      .map(({ text }) => text),
  ];
  // 16点前付款的当天发货 lets 今天发 through only with its condition or its hedge.
  const said = /^今[天日]/.test(words) ? "当天" : words;
  const qualified = dated || /前|一般|通常/.test(clause.thread.sentence + clause.text);
  return notes.some((note) => note.includes(said) && (qualified || !/前|一般|通常/.test(note)));
}

function isTrueDuration(duration: Duration, topic: Topic, clause: Clause, evidence: Evidence): boolean {
  const { products } = clause.thread.subject;
  const stated = evidence.policy.durations.filter((fact) => fact.topic === topic);
  // Where the policy gives the product's category a term of its own, that one holds.
  const [product, second] = products;
  const own =
    product?.category && !second && topic === "warranty" && !/[、等]/.test(clause.text)
      ? stated.filter(({ text }) => text.includes(product.category ?? ""))
      : [];
  const notes = [
    ...products.map(({ description }) => description),
    ...evidence.orders.map(({ afterSales }) => afterSales ?? ""),
  ];
  const noted = notes.flatMap((note) =>
    readDurations(note).filter((other) => topicNear(note, other) === topic),
  );
  const fastest = /最快/.test(clause.text);
  const expected = topic === "arrival" && clause.thread.order?.expectedDelivery;
  const left = expected ? (Date.parse(expected) - Date.parse(evidence.today)) / 3_600_000 : Number.NaN;
  if (duration.least <= left && left <= duration.most) return true;
  const ranged = (least: number, most: number): boolean => least < most && GUARANTEE.test(clause.text);
  return [...(own.length > 0 ? own : stated), ...noted].some(
    ({ least, most }) =>
      !ranged(least, most) &&
      ((duration.most === most && (duration.least >= least || least === most)) ||
        (fastest && duration.most === least)),
  );
}

/** Promised days and durations, against the order and the policies. */
export const checkDates: Check = (clause, evidence) => {
  const { text, thread } = clause;
  const durations = readDurations(text).flatMap((duration): Finding[] => {
    const measures =
      /续航|拍摄?|录制?|充满?电?|使用|泡|保质|保存|存放|陈化?|用上?|照明|点亮/.test(text) &&
      !/保修|质保|退/.test(text);
    const elapsed =
      /(?:超过|已经?|过去?|还剩?有?)了?$/.test(text.slice(0, duration.start)) ||
      /^前/.test(text.slice(duration.end));
    const topic = topicNear(text, duration) ?? (measures ? null : lastTopic(thread.sentence));
    if (!topic || elapsed || !isAsserted(clause, duration) || (measures && topic === "arrival")) return [];
    return isTrueDuration(duration, topic, clause, evidence) ? [] : [correction(topic, clause, evidence)];
  });
  const days = matchesOf(text, DAY).flatMap((match): Finding[] => {
    const span = spanOf(match);
    if (clause.question || isNegated(text, span) || /如果|是否|能否|要是/.test(text.slice(0, span.start)))
      return [];
    if (/^[到至]周|^至/.test(text.slice(span.end)) || /周.[到至]$/.test(text.slice(0, span.start))) return [];
    const topic = topicNear(text, span);
    return isTrueDay(match, topic, clause, evidence) ? [] : [correction(topic, clause, evidence)];
  });
  return [...durations, ...days];
};
