import type { OrderRequest } from "@/db/chat/requests";
import { fieldsOf, REQUEST_KINDS, TO_BE_CHECKED } from "./kinds";

export interface RequestDescription {
  title: string;
  /** The form as filed, unmasked: never for a shopper's card or a model. */
  answers: { label: string; value: string }[];
  warning?: string;
}

/** The owner's view of a request. */
export function describeRequest({ kind, items, values, signed, terms }: OrderRequest): RequestDescription {
  const answers = fieldsOf(kind, items).flatMap(({ name, label }) =>
    values?.[name] ? [{ label, value: values[name] }] : [],
  );
  const onlyItem = items.length === 1 ? items.map((value) => ({ label: "商品", value })) : [];
  const warning =
    kind === "address" && !signed
      ? "申请人没有以下单顾客的身份登录，只核对过手机号后四位。改地址前请先联系原收货人确认。"
      : terms.filter((term) => term.endsWith(TO_BE_CHECKED)).join("");
  return {
    title: REQUEST_KINDS[kind].title,
    answers: [...onlyItem, ...answers],
    ...(warning && { warning }),
  };
}
