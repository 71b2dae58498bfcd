import type { OrderRequest } from "@/db/chat/requests";
import { goodsOf } from "./items";
import { rulesOf, TO_BE_CHECKED } from "./kinds";

export interface RequestDescription {
  title: string;
  /** The form as filed, unmasked: never for a stored card or a model. */
  answers: { label: string; value: string }[];
  warning?: string;
}

/** A request as it was filed. */
export function describeRequest(request: OrderRequest): RequestDescription {
  const { kind, values, signed, terms } = request;
  const { title, fields } = rulesOf(request);
  const goods = goodsOf(request);
  const answers = fields.flatMap(({ name, label }) =>
    values?.[name] ? [{ label, value: values[name] }] : [],
  );
  const warning =
    kind === "address" && !signed
      ? "申请人没有以下单顾客的身份登录，只核对过手机号后四位。改地址前请先联系原收货人确认。"
      : terms.filter((term) => term.endsWith(TO_BE_CHECKED)).join("");
  return {
    title,
    answers: goods ? [{ label: "商品", value: goods }, ...answers] : answers,
    ...(warning && { warning }),
  };
}
