import type { DataPart, Kit, ProductRow } from "@/lib/protocol/parts";
import type { Flag, Gap, TraceEntry, TraceEvent } from "@/lib/protocol/trace";
import type { Finding, TurnContext } from "./tools/tool";
import type { ToolStep } from "./types";
import type { Lookup } from "./understand/plan";

const SEEN_PRODUCTS = 30;

/** What a turn has looked up and shown so far. */
export interface Ledger {
  findings: Finding[];
  steps: ToolStep[];
  trace: TraceEvent[];
  flags: Set<Flag>;
  note(entry: TraceEntry): void;
  /** Shows a finding's cards and takes in what it establishes. */
  accept(finding: Finding, by: "code" | "model"): void;
  /** Runs a look-up under its status line, traces it and accepts what it found. */
  run(lookup: Lookup, by: "code" | "model"): Promise<Finding>;
  /** Products that this reply already shows in some card. */
  carded(): Set<string>;
  kits(): Kit[];
  gaps(): Gap[];
}

function skusIn(part: DataPart): string[] {
  switch (part.type) {
    case "data-products":
    case "data-compare":
      return part.data.products.flatMap(({ sku, variants = [] }) => [
        sku,
        ...variants.map((variant) => variant.sku),
      ]);
    case "data-kit":
      return [...part.data.items, ...part.data.extras].map(({ sku }) => sku);
    case "data-fit":
      return part.data.verdict === "no" ? [part.data.sku] : [];
    case "data-order":
      return part.data.items.flatMap(({ sku }) => sku ?? []);
    default:
      return [];
  }
}

/** `question` is what a clarifying question will come back to. */
export function openLedger({ state, turn: { reply } }: TurnContext, question: string): Ledger {
  const startedAt = performance.now();
  const shown = new Map<string, DataPart>();
  let modelSearches = 0;

  const show = (part: DataPart): void => {
    shown.set(`${part.type}:${part.id}`, part);
    reply.show(part);
  };

  /** The model's first search takes the place of the early row; its later ones add rows. */
  const showRow = (data: ProductRow, by: "code" | "model"): void => {
    const id = by === "model" && ++modelSearches > 1 ? `products-${modelSearches}` : "products";
    if (data.products.length > 0 || shown.has(`data-products:${id}`))
      show({ type: "data-products", id, data });
  };

  const ledger: Ledger = {
    findings: [],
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
    accept(finding, by) {
      ledger.findings.push(finding);
      for (const part of finding.parts ?? []) {
        if (part.type !== "data-products") show(part);
        else if (!part.id) showRow(part.data, by);
        else if (!part.data.products.every(({ sku }) => ledger.carded().has(sku))) show(part);
      }
      Object.assign(state, finding.state);
      if (finding.asks) state.awaiting = { answer: finding.asks, question };
      const { skus = [] } = finding;
      if (skus[0])
        state.seen = [...(state.seen ?? []).filter((sku) => !skus.includes(sku)), ...skus].slice(
          -SEEN_PRODUCTS,
        );
    },
    async run({ tool, input, run }, by) {
      reply.status(tool.status);
      const before = performance.now();
      const finding = await run();
      ledger.note({
        type: "tool",
        name: tool.name,
        by,
        input,
        output: finding.facts,
        ms: Math.round(performance.now() - before),
      });
      ledger.accept(finding, by);
      return finding;
    },
    carded: () => new Set([...shown.values()].flatMap(skusIn)),
    kits: () => [...shown.values()].flatMap((part) => (part.type === "data-kit" ? part.data : [])),
    gaps() {
      const gaps = ledger.findings.flatMap((finding) => finding.gaps ?? []);
      // A search that found nothing is no gap in the shop when another wording then did.
      const recovered = ledger.findings.some(
        (finding) => finding.skus?.[0] && finding.state?.shown && !finding.gaps,
      );
      const kept = gaps.filter(({ kind }) => !(recovered && kind === "no_result"));
      return [...new Map(kept.map((gap) => [JSON.stringify(gap), gap])).values()];
    },
  };
  return ledger;
}
