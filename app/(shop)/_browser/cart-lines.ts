export interface CartLine {
  sku: string;
  quantity: number;
}

export const MAX_LINES = 100;
export const MAX_QUANTITY = 99;

export function parseLines(stored: unknown): CartLine[] {
  const isLine = (line: Partial<CartLine> | null): boolean =>
    typeof line?.sku === "string" && Number.isInteger(line.quantity) && Number(line.quantity) > 0;
  return Array.isArray(stored) ? stored.filter(isLine).slice(0, MAX_LINES) : [];
}

/** Why the cart cannot take `skus`, or null if it can. A SKU given twice is two units. `products` are those still listed. */
export function refusalToAdd(
  lines: CartLine[],
  skus: string[],
  products: { sku: string; title: string; available: number }[],
): string | null {
  for (const sku of skus) {
    const product = products.find((listed) => listed.sku === sku);
    if (!product) return "商品已下架。";
    const { title, available } = product;
    const name = new Set(skus).size > 1 ? title : "";
    if (available === 0) return `${name}暂时缺货。`;
    const held = quantityOf(lines, sku);
    if (held + skus.filter((other) => other === sku).length <= available) continue;
    const inCart = held >= available ? "，都已在购物车里" : held > 0 ? `，购物车里已有${held}件` : "";
    return available < MAX_QUANTITY
      ? `${name}库存只有${available}件${inCart}。`
      : `${name}最多买${MAX_QUANTITY}件。`;
  }
  return withAdded(lines, skus).length > MAX_LINES ? "购物车放不下了。" : null;
}

export function quantityOf(lines: CartLine[], sku: string): number {
  return lines.find((line) => line.sku === sku)?.quantity ?? 0;
}

/** The cart with one more of each of `skus`. */
export function withAdded(lines: CartLine[], skus: string[]): CartLine[] {
  const quantities = new Map(lines.map(({ sku, quantity }) => [sku, quantity]));
  for (const sku of skus) quantities.set(sku, (quantities.get(sku) ?? 0) + 1);
  return [...quantities].map(([sku, quantity]) => ({ sku, quantity }));
}
