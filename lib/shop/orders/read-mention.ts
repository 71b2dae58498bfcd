export interface OrderMention {
  orderNo?: string;
  phoneLast4?: string;
}

interface Token {
  text: string;
  before: string;
  after: string;
  digits: number;
}

const SPOKEN_DIGITS: Record<string, string> = {
  〇: "0",
  幺: "1",
  ...Object.fromEntries([..."零一二三四五六七八九"].map((d, i) => [d, `${i}`])),
};
const LINK = "(?:号码|号)?(?:的|是|为|应该是|就是|[\\s:=])*";
const ORDER_LABEL = new RegExp(`(?:订单编号|订单号|单号|order\\s*(?:no\\.?|number|id))${LINK}#?\\s*$`, "i");
const LOOSE_ORDER_LABEL = new RegExp(`(?:订单|单子|这单|那单|查单|order)${LINK}#?\\s*$`, "i");
const DIGITS_LABEL = new RegExp(
  `(?:尾号|尾数|[结末]尾|[后末][四4]位(?:数字?)?|手机|电话|digits|ends in|ending in|last (?:4|four))${LINK}$`,
  "i",
);
const OTHER_LABEL = new RegExp(
  `(?:(?:快递|物流|运)单|(?:订单号?|单号|卡号?)的?(?:尾号|[后末][四4]位)|商品编[码号]|货号|型号|条形?码|sku|税号|识别号|身份证|卡号|qq|微信|验证码|邮编|预算|[¥$])${LINK}$`,
  "i",
);
const UNIT = /^\s*(?:[元块件个天年月号点米克万]|毫|左右|以[内下上]|之[内间]|上下|预算|的预算|\.\d|%|@)/;
const SPEC = /^\d+(?:k|w|p|g|kg|mm|cm|ml|mah|wh|gb|rmb)$|^\d{4}-\d\d?-\d\d?$|^\d{1,4}-\d{1,4}$/i;
const ORDER_TALK = /订单|这单|那单|发货|物流|快递|到哪|退款|退货|换货|签收|发票|催单|取消|地址|价保/;
const FILLER =
  /^(?:[\s,.。、;:!~#/]|[我的是就对嗯哦噢啊呀吧哈好呢了查下一看]|这个|应该|可能|好像|试试|不对|错了|那|再|谢谢|帮|麻烦|给你)*$/;
const MOBILE = /(?<![\dA-Za-z])(?:\+?86[ -]?)?1[3-9*][\d*][ -]?[\d*]{4}[ -]?(\d{4})(?![\dA-Za-z])/g;
/** Short groups with spaces between them, as a long number is printed: 8602 4173 0015, DG 2026 001. */
const GROUPS =
  /(?<![\w-])(?!(?:ID|NO|QQ|SKU) ?\d)(?:(?:[A-Z]{2,4} |[A-Za-z]{1,4})?\d{1,8}(?: {1,3}\d{1,8}){1,7}|[A-Z]{2,4} \d{6,30})(?![\w-])/g;
/** Stands for a space inside an order number, so that the number stays one token. */
const INNER_SPACE = "\u2423";

/** Keeps together the groups that are one order number, and leaves a row of sizes or prices alone. */
function joinGroups(text: string, expecting: boolean, hasPhone: boolean): string {
  return text.replace(GROUPS, (run, at: number) => {
    const [before, after] = [text.slice(Math.max(0, at - 20), at), text.slice(at + run.length)];
    if (DIGITS_LABEL.test(before) || UNIT.test(after)) return run;
    const labelled = ORDER_LABEL.test(before) || LOOSE_ORDER_LABEL.test(before);
    const phoneApart = hasPhone || /(?:尾号|后四位|手机|电话)\D{0,6}\d{4}/.test(text);
    const groups = run.split(/ +/);
    // Four digits at the end are the phone's, unless those are given apart or all the groups are fours.
    const fours = groups.length > 2 && groups.every((group) => /^\D*(?:\d{4})?$/.test(group));
    const phone = !phoneApart && !fours && /^\d{4}$/.test(groups.at(-1) ?? "") ? ` ${groups.pop()}` : "";
    const digits = groups.join("").replace(/\D/g, "").length;
    const aboutOrder = expecting || phoneApart || ORDER_TALK.test(text) || FILLER.test(text.replace(run, ""));
    return labelled || (aboutOrder && digits >= (expecting ? 7 : 10))
      ? groups.join(INNER_SPACE) + phone
      : run;
  });
}

function tokensOf(text: string): Token[] {
  return [...text.matchAll(/[A-Za-z\d]+(?:[-_\u2423][A-Za-z\d]+)*/g)]
    .map(({ 0: token, index }) => ({
      text: token,
      before: text.slice(Math.max(0, index - 20), index),
      after: text.slice(index + token.length, index + token.length + 8),
      digits: token.replace(/\D/g, "").length,
    }))
    .filter(({ digits, before, after }) => digits > 0 && !OTHER_LABEL.test(before) && !UNIT.test(after));
}

const isFourDigits = (token: Token): boolean => /^\d{4}$/.test(token.text);

/**
 * The order number and phone digits that a shopper typed. `expecting` says that we have just asked, so a bare
 * number answers: four bare digits are the phone's, unless `orderNoKnown` is false.
 */
export function readOrderMention(
  typed: string,
  { expecting, orderNoKnown = true }: { expecting: boolean; orderNoKnown?: boolean },
): OrderMention {
  let phoneLast4: string | undefined;
  const plain = typed
    .normalize("NFKC")
    .replace(/https?:\/\/[\x21-\x7e]+/g, " 链接 ")
    .replace(/[〇幺零一二三四五六七八九]{4,}/g, (run) =>
      [...run].map((digit) => SPOKEN_DIGITS[digit]).join(""),
    )
    .replace(/([后末])4位/g, "$1四位")
    .replace(/(?<!\d\s?)\d(?: \d){3}(?!\s?\d)/g, (spaced) => spaced.replaceAll(" ", ""))
    .replace(MOBILE, (phone, last: string, at: number, whole: string) => {
      const before = whole.slice(0, at);
      if (ORDER_LABEL.test(before) || LOOSE_ORDER_LABEL.test(before) || OTHER_LABEL.test(before))
        return phone;
      phoneLast4 = last;
      return " ";
    });
  const text = joinGroups(plain, expecting, phoneLast4 !== undefined);

  const tokens = tokensOf(text);
  const isPhonePart = (token: Token): boolean =>
    /^\d{4,}$/.test(token.text) &&
    (DIGITS_LABEL.test(token.before) || /^\s*是.{0,4}(尾号|后四位)(?![\s:是]*\d)/.test(token.after));
  phoneLast4 = tokens.findLast(isPhonePart)?.text.slice(-4) ?? phoneLast4;

  const rest = tokens.filter((token) => !isPhonePart(token));
  const plausible = rest.filter((token) => !SPEC.test(token.text));
  const bare = FILLER.test(rest.reduce((left, token) => left.replace(token.text, ""), text));
  const aboutOrder = expecting || phoneLast4 !== undefined || ORDER_TALK.test(text);
  const isAnswer = (token: Token): boolean =>
    token.digits >= 3 &&
    (phoneLast4 !== undefined ||
      (expecting && bare && (!isFourDigits(token) || rest.length > 1 || !orderNoKnown)));
  const order =
    rest.findLast((token) => ORDER_LABEL.test(token.before) && token.text.length >= 3) ??
    plausible.findLast(
      ({ digits, before, after }) =>
        digits >= 4 &&
        (LOOSE_ORDER_LABEL.test(before) ||
          /^\s*(?:这个?|那个?|的)订?单/.test(after) ||
          (before.endsWith("#") && (aboutOrder || bare))),
    ) ??
    plausible.find((token) => token.digits >= (aboutOrder ? 7 : 10)) ??
    plausible.find((token) => isAnswer(token) && !isFourDigits(token)) ??
    plausible.find(isAnswer);

  const besideOrder = (token: Token): boolean =>
    order !== undefined && token.before.replace(/[\s,、;/。]+$/, "").endsWith(order.text.slice(-8));
  phoneLast4 ??= rest.findLast(
    (token) =>
      token !== order && isFourDigits(token) && (besideOrder(token) || (bare && (expecting || order))),
  )?.text;
  return {
    ...(order && { orderNo: order.text.replaceAll(INNER_SPACE, " ") }),
    ...(phoneLast4 && { phoneLast4 }),
  };
}
