import { z } from "zod";
import type { FormField } from "@/lib/protocol/parts";

export type FormReading = { values: Record<string, string> } | { field: string; message: string };

const CREDIT_CODE = "0123456789ABCDEFGHJKLMNPQRTUWXY";

/** An 18-character social credit code has an alphabet of its own; older tax numbers have 15, 17 or 20 characters. */
function isTaxNumber(code: string): boolean {
  if (!/^[1-9A-Y][\dA-Z]{14}(?:[\dA-Z]{2,3}|[\dA-Z]{5})?$/.test(code) || !/\d{6}/.test(code)) return false;
  return code.length !== 18 || [...code].every((character) => CREDIT_CODE.includes(character));
}

const withoutSpaces = (text: string): string => text.normalize("NFKC").replace(/\s/g, "");

/** Fields with a format, by name: how to tidy the value, and what is wrong with it. */
const FORMATS: Record<
  string,
  { tidy?(text: string): string; valid(text: string): boolean; problem: string }
> = {
  email: {
    tidy: withoutSpaces,
    valid: (text) => z.email().safeParse(text).success,
    problem: "邮箱格式不对，请检查后再提交。",
  },
  phone: {
    tidy: (text) =>
      withoutSpaces(text)
        .replace(/[()-]/g, "")
        .replace(/^\+?86(?=1\d{10}$)/, ""),
    valid: (text) => /^(?:1[3-9]\d{9}|0\d{9,11}|\+\d{8,15})$/.test(text),
    problem: "手机号格式不对，请填写 11 位手机号，或带区号的电话。",
  },
  taxNo: {
    tidy: (text) => withoutSpaces(text).toUpperCase(),
    valid: isTaxNumber,
    problem: "税号格式不对。它通常是 18 位数字和大写字母，不含 I、O、S、V、Z。",
  },
  address: { valid: (text) => text.length >= 8, problem: "地址太短了，请写明省、市、区和详细地址。" },
};

const ORGANISATION = /公司|集团|事务所|工作室|研究[院所]|大学|学院|学校|医院|银行|合作社|协会|中心$|[厂店]$/;

/** Whether a date is one that the shopper hopes for, rather than one on which something happened. */
const isAhead = (label: string): boolean => /期望|希望|预约|上门|方便/.test(label);

/** Checks what a shopper filled in against the form. Values that the form does not ask for are dropped. */
export function readForm(fields: FormField[], input: Record<string, unknown>, today: string): FormReading {
  const values: Record<string, string> = {};
  for (const { name, label, type, required, options, maxLength } of fields) {
    const raw = (Object.hasOwn(input, name) ? input[name] : undefined) ?? "";
    if (typeof raw !== "string") return { field: name, message: `「${label}」应为文字。` };
    const formatName = type === "tel" ? "phone" : type === "email" ? type : name;
    const format = Object.hasOwn(FORMATS, formatName) ? FORMATS[formatName] : undefined;
    const text = options?.includes(raw) ? raw : raw.replace(/[\p{Cc}\p{Bidi_Control}]+/gu, " ").trim();
    const value = format?.tidy?.(text) ?? text;
    if (value === "" && !required) continue;
    if (options && !options.includes(value)) return { field: name, message: `请选择「${label}」。` };
    if (value === "") return { field: name, message: `请填写「${label}」。` };
    if (maxLength && value.length > maxLength)
      return { field: name, message: `「${label}」最多 ${maxLength} 个字。` };
    if (format && !format.valid(value)) return { field: name, message: format.problem };
    if (type === "date" && !z.iso.date().safeParse(value).success)
      return { field: name, message: `「${label}」应是 ${today} 这样的日期。` };
    if (type === "date" && isAhead(label) && value < today)
      return { field: name, message: `「${label}」不能早于今天。` };
    values[name] = value;
  }
  if (!values.taxNo && ORGANISATION.test(values.title ?? "")) {
    return { field: "taxNo", message: "单位抬头的发票需要填写税号。" };
  }
  return { values };
}
