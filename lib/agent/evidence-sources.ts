import type { EvidenceSources } from "./check/evidence";
import type { Background } from "./context/gather-material";
import type { Ledger } from "./ledger";
import type { TurnContext } from "./tools/tool";

/** What the conversation, and the turn so far, give a reply to rest on. */
export function sourcesOf(
  { state, hinted, shopperTexts }: TurnContext,
  ledger: Ledger,
  { history }: Pick<Background, "history">,
): Omit<EvidenceSources, "orders" | "requests"> {
  const quoted = [...ledger.suggestions, ...ledger.findings].flatMap(({ excerpts = [] }) => excerpts);
  const asked = quoted.flatMap(({ product }) => product?.sku ?? []);
  return {
    skus: [...new Set([...(state.shown ?? []), ...(state.seen ?? []), state.pageSku ?? [], ...asked].flat())],
    shown: state.shown,
    basket: state.basket,
    atHand: [
      ...[...ledger.suggestions, ...ledger.findings].flatMap(({ skus }) => skus ?? []),
      ...asked,
      ...(state.shown ?? []),
    ],
    device: hinted?.[0]?.device ?? state.device,
    notes: [
      ...ledger.findings.flatMap(({ facts, happened }) =>
        /^(?:order|kit|asked|quoted)/.test(happened?.type ?? "asked") ? JSON.stringify(facts) : [],
      ),
      ...ledger.parts().flatMap((part) => (part.type === "data-fit" && part.data.note) || []),
    ],
    shopperTexts,
    lastReply: history.messages.findLast(({ author }) => author === "ai" || author === "basic")?.text,
    deeds: [
      ...ledger.findings.flatMap(({ action }) => action ?? []),
      ...(state.awaiting?.answer === "confirmation" ? (["proposal"] as const) : []),
    ],
  };
}
