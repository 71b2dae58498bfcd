import type { ToolStep } from "@/db/schema/chat/records";
import type { DataPart, ProductRow } from "@/lib/protocol/parts";
import type { Flag, TraceEntry, TraceEvent } from "@/lib/protocol/trace";
import { type Happening, nextState } from "./state";
import type { Finding, Tool, TurnContext } from "./tools/tool";

export interface Lookup {
  tool: Tool;
  input: unknown;
  run(): Promise<Finding>;
}

/** What a turn has looked up and shown so far. */
export interface Ledger {
  /** What was done, by a tool's call or a click. */
  findings: Finding[];
  /** What was only put before the model. None of it has changed the conversation. */
  suggestions: Finding[];
  steps: ToolStep[];
  trace: TraceEvent[];
  flags: Set<Flag>;
  note(entry: TraceEntry): void;
  /** Moves the conversation's state on. */
  record(event: Happening): void;
  /** Shows a finding's cards and takes in what it establishes. */
  accept(finding: Finding): void;
  /** Traces a hit and, if `early`, shows its cards until something better is known. */
  suggest(tool: string, input: unknown, finding: Finding, early: boolean): void;
  /** Runs a look-up under its status line, traces it and accepts what it found. */
  run(lookup: Lookup, by: "code" | "model"): Promise<Finding>;
  /** The product rows on the screen: one of matches, and one of what comes nearest. */
  rows(): ProductRow[];
  setRows(rows: ProductRow[]): void;
  /** Every other part on the screen. */
  parts(): DataPart[];
}

export const rowsIn = ({ parts = [] }: Finding): ProductRow[] =>
  parts.flatMap((part) => (part.type === "data-products" ? part.data : []));

/** Several rows as one, each product once. */
function joined(rows: ProductRow[]): ProductRow {
  const cards = rows.flatMap(({ products }) => products);
  const products = cards.filter((card, at) => cards.findIndex(({ sku }) => sku === card.sku) === at);
  const nearest = [...new Set(rows.map((row) => row.nearest))].join("");
  return { products, ...(nearest ? { nearest } : { hasMore: rows.at(-1)?.hasMore ?? false }) };
}

export function openLedger(context: TurnContext): Ledger {
  const { reply } = context.turn;
  const startedAt = performance.now();
  const shown = new Map<string, DataPart>();
  const sent = new Map<string, string>();
  let rows: ProductRow[] = [];
  let onlyEarly = true;

  const show = (finding: Finding, early: boolean): void => {
    for (const part of (finding.parts ?? []).filter(({ type }) => type !== "data-products")) {
      shown.set(`${part.type}:${part.id}`, part);
      reply.show(part);
    }
    // A search, a comparison or a kit that was really asked for takes the place of the early cards.
    const replaces = !early && onlyEarly && !!finding.skus;
    if (replaces) onlyEarly = false;
    if (replaces || rowsIn(finding)[0]) ledger.setRows([...(replaces ? [] : rows), ...rowsIn(finding)]);
  };

  const ledger: Ledger = {
    findings: [],
    suggestions: [],
    steps: [],
    trace: [],
    flags: new Set(),
    note(entry) {
      ledger.trace.push({ ...entry, at: Math.round(performance.now() - startedAt) });
      if (entry.type === "claim")
        ledger.flags.add(entry.kind === "banned_word" ? "banned_word" : "claim_stopped");
      if (entry.type === "failure" && entry.action === "fallback") ledger.flags.add("fallback");
      if (entry.type === "error") ledger.flags.add("error");
    },
    record(event) {
      context.state = nextState(context.state, event);
    },
    accept(finding) {
      ledger.findings.push(finding);
      show(finding, false);
      if (finding.happened) ledger.record(finding.happened);
      ledger.record({ type: "seen", skus: finding.skus ?? [] });
    },
    suggest(name, input, finding, early) {
      ledger.suggestions.push(finding);
      ledger.note({ type: "tool", name, by: "code", input, output: finding.facts, ms: 0 });
      if (early) show(finding, true);
      ledger.record({ type: "seen", skus: finding.skus ?? [] });
    },
    async run({ tool, input, run }, by) {
      reply.status(tool.status);
      const before = performance.now();
      const finding = await run();
      const ms = Math.round(performance.now() - before);
      ledger.note({ type: "tool", name: tool.name, by, input, output: finding.facts, ms });
      ledger.accept(finding);
      return finding;
    },
    rows: () => rows,
    setRows(next) {
      rows = next.filter(({ products }) => products[0]);
      const matches = joined(rows.filter(({ nearest }) => !nearest));
      const isNew = ({ sku }: { sku: string }): boolean => !matches.products.some((card) => card.sku === sku);
      const near = rows
        .filter(({ nearest }) => nearest)
        .map((row) => ({ ...row, products: row.products.filter(isNew) }));
      const nearest = joined(near.filter(({ products }) => products[0]));
      for (const [id, data] of Object.entries({ products: matches, nearest })) {
        const written = data.products[0] && JSON.stringify(data);
        if (written !== sent.get(id)) reply.show({ type: "data-products", id, data });
        if (written) sent.set(id, written);
        else sent.delete(id);
      }
    },
    parts: () => [...shown.values()],
  };
  return ledger;
}
