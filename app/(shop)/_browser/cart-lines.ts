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

/** The cart with all of `added` in it, or null when it cannot hold them. */
export function withAdded(lines: CartLine[], added: CartLine[]): CartLine[] | null {
  const quantities = new Map<string, number>();
  for (const { sku, quantity } of [...lines, ...added])
    quantities.set(sku, (quantities.get(sku) ?? 0) + quantity);
  if (quantities.size > MAX_LINES || Math.max(...quantities.values()) > MAX_QUANTITY) return null;
  return [...quantities].map(([sku, quantity]) => ({ sku, quantity }));
}
