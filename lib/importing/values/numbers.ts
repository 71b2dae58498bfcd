import { parseRate } from "@/lib/shop/language/numerals";
import { InputProblem, quoted } from "../problems";
import type { CellContext, ValueType } from "./types";

const YUAN = /^(?:人民币|rmb|cny|cn¥|¥)\s*|\s*(?:元整?|块钱?|rmb|cny|¥)(?:\/\p{Script=Han}{1,2})?$/gu;
const FOREIGN = /(?:us|hk|nt)?\$|[€£]|usd|eur|gbp|hkd|jpy|美元|美金|欧元|港[币元]|日元/;
const CENTS_IN_UNIT = new Map([
  ["分", 1],
  ["角", 10],
  ["千元", 100_000],
  ["万元", 1_000_000],
  ["万", 1_000_000],
]);
const MAX_CENTS = 100_000_000_000;

export const FOREIGN_CURRENCY = "金额不是人民币。数字按原样导入，没有换算，顾客看到的货币符号是 ¥。";

/** 1,299.5, 1.299,5, 1 299,5 or 1.2万; NaN for anything else. */
function readDecimal(text: string): number {
  if (text.endsWith("万")) return readDecimal(text.slice(0, -1).trim()) * 10_000;
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/.test(text)) return Number(text);
  if (/^-?[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?$/.test(text)) return Number(text.replace(/[, ']/g, ""));
  if (/^-?(\d+|\d{1,3}([. ]\d{3})+),\d{1,2}$/.test(text))
    return Number(text.replace(/[. ]/g, "").replace(",", "."));
  return Number.NaN;
}

const plain = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace("−", "-")
    .replace(/(?<=\d)。(?=\d)/, ".");

/** The cents in an amount such as ¥1,299.00, 199元 or 69.20(会员折扣：47.80); NaN when it is not one. */
export function centsIn(text: string, centsInUnit = 100): number {
  const bare = plain(text)
    .replace(/(?<=[\d元])\s*\([^万千分]\D.*\)$|(?<=[\d元])\s*\(分销.*\)$/, "")
    .replace(FOREIGN, "")
    .trim()
    .replace(YUAN, "");
  const cents = readDecimal(bare) * centsInUnit;
  return Math.abs(cents - Math.round(cents)) < 1e-3 ? Math.round(cents) : cents;
}

function readMoney(text: string, { unit, warn }: CellContext): number {
  const saysYuan = /[元块¥￥]/.test(text);
  const cents = centsIn(text, (!saysYuan && CENTS_IN_UNIT.get(unit)) || 100);
  if (Number.isNaN(cents))
    throw new InputProblem(`${quoted(text)}不是一个金额，请只填一个数，如 199 或 59.90。`);
  if (cents < 0) throw new InputProblem(`金额不能是负数（${text}）。`);
  if (cents > MAX_CENTS) throw new InputProblem(`${quoted(text)}大得不像金额，请检查是否填错了列。`);
  if (!Number.isInteger(cents)) {
    throw new InputProblem(
      `${quoted(text)}的小数超过两位，分不清是小数还是千位分隔。请写成 1299 或 12.99 这样。`,
    );
  }
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(text)) warn("带三位小数的金额按小数读取，如 1.500 是 1.5 元。");
  if (FOREIGN.test(plain(text)) || FOREIGN.test(unit)) warn(FOREIGN_CURRENCY);
  return cents;
}

export const money: ValueType<number> = { read: readMoney, write: (cents) => cents / 100 };

export const salePrice: ValueType<number> = {
  ...money,
  read(text, context) {
    const cents = readMoney(text, context);
    if (cents === 0) context.warn("促销价为 0，按没有促销处理。");
    return cents || null;
  },
};

/** A promotion's 门槛: 300, 满300元 or 无门槛. */
export const threshold: ValueType<number> = {
  ...money,
  read: (text, context) =>
    /^无(?:门槛)?$/.test(text) ? null : readMoney(text.replace(/^每?满\s*/, ""), context) || null,
};

/** A promotion's 优惠, in hundredths: 30, 减30元, 8.5, 8.5折, 85折 or 八五折. */
export const benefit: ValueType<number | { rate: number }> = {
  read(text, context) {
    if (!text.endsWith("折")) return readMoney(text.replace(/^立?减\s*/, ""), context);
    const rate = parseRate(plain(text).replace(/^打|\s|折$/g, ""));
    if (rate === null) throw new InputProblem(`看不懂${quoted(text)}，八五折请填 8.5。`);
    return { rate };
  },
  write: (value) => (typeof value === "number" ? value : value.rate) / 100,
};

/** The number in a count such as 1,200 or 10件; NaN when it is not one. */
export function countIn(text: string): number {
  return readDecimal(plain(text).replace(/^[x×]\s*|\s*([件个台套只条支盒瓶包袋箱双张本份把副罐]|pcs)$/g, ""));
}

function readCount(text: string): number {
  const count = countIn(text);
  // 1.000 is a thousand in some countries' spreadsheets.
  if (!Number.isSafeInteger(count) || Math.abs(count) > 1e10 || /^[1-9]\d{0,2}\.\d{3}$/.test(text)) {
    throw new InputProblem(`${quoted(text)}不是一个明确的整数，请写成 10 或 1000 这样。`);
  }
  return count;
}

export const stock: ValueType<number> = {
  read(text, { warn }) {
    if (/^(不限|无限|有货|现货|充足|in ?stock)$/i.test(text)) return null;
    if (/^(无货?|缺货|没货|已?售罄|out ?of ?stock)$/i.test(text)) return 0;
    const count = readCount(text);
    if (count < 0) warn("库存是负数，按 0（无货）导入。");
    return Math.max(count, 0);
  },
  write: (count) => count,
};

export const quantity: ValueType<number> = {
  read(text) {
    const count = readCount(text);
    if (count < 1) throw new InputProblem(`数量至少是 1（现在是 ${text}）。`);
    return count;
  },
  write: (count) => count,
};
