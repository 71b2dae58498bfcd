import { isNegated } from "../mood";
import { holdsToken, matchesOf, plainText, spanOf } from "../plain-text";
import type { Check, Clause, Evidence, Finding, Span } from "../types";

const TOKEN = /(?<![a-z\d])(?:\d{3,4}(?: \d{3,4}){2}(?![a-z\d])|[a-z\d]+(?:[-_][a-z\d]+)*)/g;
const labelled = (words: string): RegExp => new RegExp(`(?:${words})(?:号码?)?[是为:(#「“"]*$`);
const TRACKING = labelled("快递单?|物流单|运单|(?<!订)单号");
const ORDER = labelled("订单编?");
const CONTACT = labelled("电话|热线|拨打|致电|微信|vx|qq|群|手机|取件码|验证码|账号|卡号|工单|编号");
const SKU = labelled("sku|编码|货号|款号");
const DATE = /^\d{4}-\d\d?-\d\d?$|^\d{1,5}-\d{1,5}[a-z]*$|^\d+(?:mah|lux|lm|k|hz|mm)$/;

const shapeOf = (code: string): string => code.replace(/[a-z]+/g, "a").replace(/\d/g, "9");
const digitsOf = (text: string): string => text.replace(/(?<=\d)[ -](?=\d)/g, "");

function looksLikeSku(token: string, { products }: Evidence): boolean {
  if (!/[a-z]/.test(token) || !/\d\d/.test(token)) return false;
  const prefix = /^[a-z]+-/.exec(token)?.[0];
  const codes = products.flatMap((product) => product.codes);
  return (
    /^[a-z]{2,}-[a-z]*-?\d{3,}/.test(token) ||
    codes.some(
      (code) => (token.length > 5 && shapeOf(code) === shapeOf(token)) || (prefix && code.startsWith(prefix)),
    )
  );
}

function checkNumber(token: string, span: Span, clause: Clause, evidence: Evidence): Finding[] {
  const before = clause.text.slice(0, span.start);
  const { order } = clause.thread;
  const orders = order ? [order] : evidence.orders;
  const is = (value: string | null): boolean =>
    value !== null && digitsOf(plainText(value).replace("#", "")) === digitsOf(token);
  const within = (text: string): boolean => holdsToken(digitsOf(text), digitsOf(token));
  const typed = within(evidence.shopperText);

  if (TRACKING.test(before) && !ORDER.test(before)) {
    if (
      orders.some(
        ({ trackingNo, orderNo }) => is(trackingNo) || (is(orderNo) && !/快递|物流|运单/.test(before)),
      )
    )
      return [];
    if (typed && (isNegated(clause.text, span) || /您(?:提供|给|说|发)/.test(before))) return [];
    return [
      order?.trackingNo
        ? { kind: "number", span, replacement: order.trackingNo }
        : { kind: "number", replacement: "" },
    ];
  }
  const known =
    evidence.orders.some(({ orderNo, trackingNo }) => is(orderNo) || is(trackingNo)) ||
    within(evidence.ownerText) ||
    (typed && (!CONTACT.test(before) || /您的?(?:手机|电话)/.test(before))) ||
    (!CONTACT.test(before) &&
      evidence.products.some(({ naming, codes }) => within(naming) || codes.includes(token)));
  if (known) return [];
  return [
    order && ORDER.test(before)
      ? { kind: "number", span, replacement: order.orderNo }
      : { kind: "number", replacement: "" },
  ];
}

function isKnownCode(token: string, span: Span, clause: Clause, evidence: Evidence): boolean {
  const asSku = SKU.test(clause.text.slice(0, span.start));
  const inRecords = evidence.products.some(
    ({ codes, naming, description, variants }) =>
      codes.includes(token) ||
      holdsToken(naming, token) ||
      (!asSku &&
        (holdsToken(description, token) ||
          variants.some(({ fit }) =>
            [...fit.values()].some(({ note }) => note?.toLowerCase().includes(token)),
          ))),
  );
  const echoed =
    holdsToken(evidence.shopperText, token) &&
    (isNegated(clause.text, span) || clause.question || /您/.test(clause.text));
  return (
    inRecords ||
    echoed ||
    holdsToken(evidence.ownerText, token) ||
    (!asSku && evidence.devicesIn(token).some(({ status }) => status !== "unlisted"))
  );
}

/** SKUs, and order, tracking and phone numbers. */
export const checkNumbers: Check = (clause, evidence) =>
  matchesOf(clause.text, TOKEN).flatMap((match): Finding[] => {
    const [token] = match;
    if (token.length < 4) return [];
    const span = spanOf(match);
    const before = clause.text.slice(0, span.start);
    const after = clause.text.slice(span.end);
    const digits = token.replace(/\D/g, "").length;
    if ((DATE.test(token) && !CONTACT.test(before)) || /^[元块年*]/.test(after) || before.endsWith("¥"))
      return [];
    const introduced =
      (digits >= 4 && (ORDER.test(before) || TRACKING.test(before) || CONTACT.test(before))) ||
      /(?:微信|vx|qq)号?[是为:]*$/.test(before);
    if (!SKU.test(before) && (digits >= 7 || introduced)) return checkNumber(token, span, clause, evidence);
    if (!SKU.test(before) && !looksLikeSku(token, evidence)) return [];
    if (isKnownCode(token, span, clause, evidence)) return [];
    // A known product under a wrong code keeps its clause and gets its own code.
    const [product, second] = clause.subjectAt(span.start).products;
    const beside =
      clause.mentions.some(({ role, end }) => role === "subject" && end <= span.start) || SKU.test(before);
    if (product?.sku && !second && beside) return [{ kind: "product", span, replacement: product.sku }];
    return [{ kind: "product", replacement: "", invented: true }];
  });
