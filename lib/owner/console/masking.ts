import type { OrderRequest } from "@/db/chat/requests";
import { maskAddress, maskName, maskPersonalNumbers, maskPhone } from "@/lib/shop/privacy";

const EMAIL = /([\w+-])[\w.+-]{0,63}(@[\w-]+\.[a-z]{2})/gi;

/** Fields that code fills with the shop's own identifiers, which can look like a phone or card number. */
const IDENTIFIERS = new Set([
  "id",
  "conversationId",
  "replyTo",
  "sku",
  "trackingNo",
  "platformId",
  "imageUrl",
]);

export function maskText(text: string, keep: string[] = []): string {
  return maskPersonalNumbers(text, keep).replace(EMAIL, "$1***$2");
}

/** Masks every text in a JSON value, and the numbers in a tool's arguments. */
export function maskDeep<Value>(value: Value, keep: string[] = []): Value {
  return JSON.parse(JSON.stringify(value), (key, inner) => {
    const maskable = typeof inner === "string" || (Number.isInteger(inner) && inner > 1e9);
    if (!maskable || IDENTIFIERS.has(key)) return inner;
    const masked = maskText(String(inner), keep);
    return masked === String(inner) ? inner : masked;
  });
}

const FORM_MASKS: Record<string, (value: string) => string> = {
  recipient: maskName,
  phone: maskPhone,
  address: maskAddress,
  // An invoice's title is often a person's name, and a person's tax number is their ID number.
  title: maskName,
};

export function maskRequest(request: OrderRequest): OrderRequest {
  const values = Object.entries(request.values ?? {}).map(([name, value]) => [
    name,
    value && (FORM_MASKS[name]?.(value) ?? maskText(value, [request.orderNo])),
  ]);
  const decisions = request.decisions.map((decision) => ({ ...decision, note: maskText(decision.note) }));
  return { ...request, values: Object.fromEntries(values), decisions };
}
