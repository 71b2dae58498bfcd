// A form described as data: the same list draws it and reads it back.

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
}

export interface Section {
  title: string;
  description?: string;
  fields: Field[];
}

export function valueAt(values: unknown, name: string): unknown {
  return name.split(".").reduce((holder, key) => Object(holder)[key], values);
}

/** What was entered, or undefined for a blank. Whatever is no number stays text, for the schema to refuse. */
export function readField({ name, kind, options = [], keepEmpty }: Field, form: FormData): unknown {
  const text = `${form.get(name) ?? ""}`.replace(/\r\n?/g, "\n").trim();
  switch (kind) {
    case "toggle":
      return form.has(name);
    case "many":
      return options.map(([value]) => value).filter((value) => form.getAll(name).includes(`${value}`));
    case "lines": {
      const lines = [...new Set(text.split("\n").map((line) => line.trim()))].filter(Boolean);
      return lines.length > 0 || keepEmpty ? lines : undefined;
    }
    case "number": {
      const digits = text.normalize("NFKC").replace(/,(?=\d{3}\b)/g, "");
      return /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : text || undefined;
    }
    default:
      return text || undefined;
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
