import { type Deciding, says } from "./clauses";

/** A new kit, or the last one changed: 再便宜点, 那八百以内呢, 不要甲. Says whether the message asked for either. */
export async function buildKit(deciding: Deciding): Promise<boolean> {
  const { state, terms, wishes, negated, owned, device, text, picked, run } = deciding;
  const kinds = terms.flatMap((term) => (term.kind && !term.rest && !negated.has(term) ? term.text : []));
  const exclude = [...negated].map(({ text }) => text);
  const budget = wishes.findLast(({ query }) => query.maxPriceCents)?.query.maxPriceCents;
  const cheaper = wishes.some(({ step }) => step?.direction === "lowest" && !step.by);
  const last = state.topic === "kit" ? state.kit : undefined;
  const adds = kinds.some((kind) => !owned.includes(kind));
  const changes =
    last &&
    (adds
      ? /加/.test(text)
      : budget || cheaper || exclude[0] || owned[0] || device || /这[一]?套/.test(text));
  if (!changes && !(says(deciding, "kit") && /[套搭齐]|kit/.test(text) && !picked[0])) return false;
  const before: Record<string, unknown> = changes ? { ...last.input } : { purpose: text.slice(0, 200) };
  const joined = (field: string, words: string[]): string[] =>
    [...((before[field] as string[] | undefined) ?? []), ...words].slice(-6);
  const input = {
    ...before,
    device: device?.status === "found" ? device.name : device?.said,
    budget: budget ? budget / 100 : cheaper && last ? last.totalCents / 100 - 1 : before.budget,
    include: joined("include", kinds).filter((word) => !exclude.includes(word) && !owned.includes(word)),
    owned: joined("owned", owned),
    exclude: joined("exclude", exclude),
  };
  return !!(await run({ tool: "build_kit", input }));
}
