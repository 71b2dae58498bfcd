import { ownOrderCards } from "@/lib/shop/orders/own-orders";
import { checkOutput, type Spoken } from "./checked-output";
import { gatherEvidence } from "./claims/evidence";
import { type Background, gatherMaterial } from "./context/gather-material";
import { modelsFor } from "./context/models-for";
import { shortenRequest } from "./context/shorten";
import { writeRequest } from "./context/write-request";
import type { Ledger } from "./ledger";
import { type Offer, resolveOffer, SMALL_WINDOW } from "./offer";
import { runCalls } from "./run-calls";
import type { TurnContext } from "./tools/tool";

export const MOST_STEPS = 6;
const STUMP_LETTERS = 5;

export interface LoopResult {
  /** `silent`: the model left nothing that may be shown. `unavailable`: no model could finish. */
  ending: "answered" | "stopped" | "silent" | "unavailable";
  model: string | null;
  spoken: Spoken;
}

/** Calls the model, runs the tools it asks for, and calls it again until it answers. */
export async function runLoop(
  context: TurnContext,
  ledger: Ledger,
  background: Omit<Background, "orders">,
): Promise<LoopResult> {
  const { shop, turn, shopperTexts } = context;
  const { snapshot, shopper, environment, signal } = turn;
  const { use } = modelsFor(turn);
  const [small, full] = await Promise.all([
    resolveOffer(shop, snapshot, environment, 0),
    resolveOffer(shop, snapshot, environment),
  ]);
  const offerFor = (contextWindow: number): Offer => (contextWindow < SMALL_WINDOW ? small : full);
  let orders = await ownOrderCards(shop, shopper);
  const materialFor = await gatherMaterial(context, ledger, { ...background, orders });
  const offered = new Map<string, Offer>();
  const failed = new Set<string>();
  const spoken: Spoken = { text: "", cited: new Set(), named: new Set() };
  let model: string | null = null;
  let answerOnly = false;

  for (let step = 1; ; step++) {
    const { state } = context;
    const evidence = await gatherEvidence(shop, {
      skus: [...new Set([...(state.shown ?? []), ...(state.seen ?? []), state.pageSku ?? []].flat())],
      shown: state.shown,
      focus: state.focus,
      device: context.hinted?.[0]?.device ?? state.device,
      orders,
      kits: ledger.kits(),
      shopperTexts,
      actions: ledger.findings.flatMap(({ action }) => action ?? []),
    });
    const output = checkOutput(turn, ledger, evidence, spoken);
    const outcome = await turn.models.call({
      snapshot,
      use,
      failed,
      signal,
      clientAddress: environment === "widget" ? shopper.clientAddress : null,
      onEvent: output.onEvent,
      prepare(profile, limit) {
        const offer = offerFor(profile.contextWindow);
        offered.set(profile.name, offer);
        const material = { ...materialFor(offer), answerOnly };
        return limit === undefined ? writeRequest(material) : shortenRequest(material, profile, limit);
      },
    });
    output.finish(outcome.status === "answered");
    if (outcome.status !== "answered") return { ending: outcome.status, model, spoken };
    model = outcome.model;
    if (answerOnly || outcome.toolCalls.length === 0) {
      // 好的。 is an answer, unless it is all that the claim check left.
      const least = ledger.flags.has("claim_stopped") ? STUMP_LETTERS : 0;
      const letters = spoken.text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
      return { ending: outcome.text.trim() && letters > least ? "answered" : "silent", model, spoken };
    }

    const { looping } = await runCalls(outcome, offered.get(model) ?? full, context, ledger);
    if (signal.aborted) return { ending: "stopped", model, spoken };
    if (ledger.findings.some(({ final }) => final)) return { ending: "silent", model, spoken };
    answerOnly = looping || step + 1 === MOST_STEPS;
    orders = await ownOrderCards(shop, shopper);
  }
}
