// A form described as data: the same list draws it and reads it back.
import { parseNumber } from "@/lib/shop/language/numerals";
import { withScheme } from "../with-scheme";

export type Option = [value: string | number, label: string];

export interface Field {
  /** The path of its value, such as `shop.name`. */
  name: string;
  label: string;
  /** `lines` is a list, an entry a line; `choice` is one of `options`, and `many` any of them. */
  kind: "text" | "long" | "number" | "lines" | "choice" | "many" | "toggle" | "color";
  hint?: string;
  placeholder?: string;
  options?: Option[];
  /** A list that stays empty when left blank, instead of going back to its default. */
  keepEmpty?: boolean;
  /** What a number counts. It may be typed with this unit, and with no other. */
  unit?: keyof typeof UNITS;
  /** A web address, or a list of them, which may be typed without https://. */
  address?: boolean;
}

const UNITS = {
  元: /^¥|(?:元|块钱?)$/g,
  天: /[天日]内?$/,
  小时: /个?小时$/,
  分钟: /分钟?$/,
  次: /[次条]$/,
  像素: /(?:像素|px)$/i,
  token: /个?(?:tokens?)?$/i,
};

export interface Section {
  title: string;
  description?: string;
  fields: Field[];
}

export function valueAt(values: unknown, name: string): unknown {
  return name.split(".").reduce((holder, key) => Object(holder)[key], values);
}

/** 8元, 100万 or 七天; null for anything that is not one number. */
function readNumber(text: string, unit: Field["unit"]): number | null {
  const plain = text.normalize("NFKC");
  const bare = unit ? plain.replace(UNITS[unit], "") : plain;
  if (/\d\s+\d/.test(bare)) return null;
  const size = parseNumber(bare.replace(/^-/, ""));
  return size && bare.startsWith("-") ? -size : size;
}

/** What was entered, or undefined for a blank. Whatever is no number stays text, for the schema to refuse. */
export function readField(
  { name, kind, options = [], keepEmpty, unit, address }: Field,
  form: FormData,
): unknown {
  const text = `${form.get(name) ?? ""}`.replace(/\r\n?/g, "\n").trim();
  switch (kind) {
    case "toggle":
      return form.has(name);
    case "many":
      return options.map(([value]) => value).filter((value) => form.getAll(name).includes(`${value}`));
    case "lines": {
      const typed = address ? text.split(/[\s,，、;；]+/).map(withScheme) : text.split("\n");
      const lines = [...new Set(typed.map((line) => line.trim()))].filter(Boolean);
      return lines.length > 0 || keepEmpty ? lines : undefined;
    }
    case "number":
      return readNumber(text, unit) ?? (text || undefined);
    default:
      return (address ? withScheme(text) : text) || undefined;
  }
}

/** Puts a field's label in place of the config.yaml path that a refusal begins with. */
export function labelRefusal(refusal: string, fields: Field[], prefix = ""): string {
  for (const { name, label } of fields) {
    const path = prefix + name;
    const [start, index] = /^(?:\.(\d+))?：/.exec(refusal.slice(path.length)) ?? [];
    if (!refusal.startsWith(path) || !start) continue;
    const cause = refusal
      .slice(path.length + start.length)
      .replace(/^无效输入：期望 ?(int|整数).*/, "请填整数")
      .replace(/^无效输入：期望 ?(number|数字).*/, "请填数字")
      .replace(/^无效输入：.*undefined$/, "不能留空")
      .replace(/^数值过大：期望 ?\S+ ?<=(\d+) ?(字符|项)?.*/, (_all, most, unit = "") =>
        `不能超过 ${most} ${unit}`.trim(),
      )
      .replace(
        /^数值过小：期望 ?\S+ ?>(=?)(\d+).*/,
        (_all, equal, least) => `${equal ? "不能小于" : "必须大于"} ${least}`,
      );
    return `“${label}”${index ? `第 ${Number(index) + 1} 行` : ""}：${cause}`;
  }
  return refusal;
}
