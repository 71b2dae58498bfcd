import { normalize } from "@/db/shop/search/normalize";

const BRACKETS = /[([【]([^()[\]【】]*)[)\]】]\s*$|\/(元|分|件|个)$/;

/** A name apart from its case, width, script, spacing and the marks for "required". */
export function nameKey(name: string): string {
  return normalize(name).replace(/[\s_\-*?:#]+/g, "");
}

/** The same without a closing unit, so that 价格（元） is 价格. */
export function headerKey(header: string): string {
  return nameKey(header).replace(BRACKETS, "");
}

export function unitOf(header: string): string {
  const match = BRACKETS.exec(nameKey(header));
  return (match?.[1] ?? match?.[2] ?? "").replace(/^单位/, "");
}

/** Whether a unit or remark leaves a column's meaning as it is. */
export function isPlainUnit(unit: string): boolean {
  return /^(|元|人民币元?|rmb|cny|¥|件|个|台|套|pcs|必填|选填|可选)$/.test(unit);
}
