import type { History } from "@/db/chat/history";
import type { MemoryEntry } from "@/db/chat/memories";
import { formatDate, weekdayOf } from "@/lib/config/time-zone";
import type { OrderCard } from "@/lib/protocol/parts";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import type { Briefing } from "../briefing";
import type { Ledger } from "../ledger";
import { productFacts } from "../tools/describe-products";
import type { TurnContext } from "../tools/tool";
import { type Material, writeFacts } from "./write-request";

const SHORT_MEMORY_CHARS = 200;

export interface Background {
  history: History;
  memories: MemoryEntry[];
  question: string;
  orders: OrderCard[];
}

/** The newest entries that fit. */
function shortMemory(texts: string[]): string[] {
  const start = texts.findIndex((_, index) => texts.slice(index).join("").length <= SHORT_MEMORY_CHARS);
  return start < 0 ? [] : texts.slice(start);
}

/** Reads what this turn's requests share, and gives the function that completes it for one briefing. */
export async function gatherMaterial(
  { shop, state }: TurnContext,
  ledger: Ledger,
  { history, memories, question, orders }: Background,
): Promise<(briefing: Briefing) => Material> {
  const found = [...ledger.findings, ...ledger.suggestions];
  const lookups = found.map(({ facts }) => writeFacts(facts)).filter((facts) => facts !== "{}");
  // Earlier cards come from today's records, so a price changed since is never repeated from history.
  const earlier =
    state.topic === "service" || ledger.findings.some(({ skus }) => skus)
      ? []
      : await cardsFor(shop, state.shown ?? [], state.device);
  if (earlier[0])
    lookups.push(
      writeFacts({
        shownEarlier: earlier.map((card) =>
          productFacts({ ...card, variants: undefined, reason: undefined }),
        ),
      }),
    );
  const openRequests = orders.flatMap(({ orderNo, requests }) =>
    requests.map(({ title, status }) => `${orderNo} ${title}：${status}`),
  );
  const today = formatDate(shop.now(), shop.settings.timeZone);
  const facts = writeFacts({
    today: `${today} ${weekdayOf(today)}`,
    shopperDevice: state.device,
    openOrder: orders.find(({ orderNo }) => orderNo === state.orderNo)?.orderNo,
    requests: openRequests[0] && openRequests,
  });
  const remembered = memories
    .filter(({ topic }) => !(topic === "device" && state.device))
    .map(({ text }) => text);
  const keep = [...orders.map(({ orderNo }) => orderNo), state.orderNo ?? []].flat();

  // For every model: a gateway on this machine may well pass the prompt on, and no answer needs these numbers.
  const mask = (text: string): string => maskPersonalNumbers(text, keep);

  return ({ systemPrompt, tools, small }) => {
    const memory = small ? shortMemory(remembered) : remembered;
    const offered = new Set(tools.map(({ name }) => name));
    return {
      systemPrompt,
      tools,
      summary: history.summary && mask(history.summary),
      history: history.messages.map((message) => ({
        ...message,
        text: mask(message.text),
        // A past call would name a tool that is now hidden.
        steps: message.steps?.filter(({ calls }) => calls.every(({ name }) => offered.has(name))) ?? null,
      })),
      question: mask(question),
      known: facts,
      memory: memory[0] ? writeFacts({ shopperSaidBefore: memory }) : "",
      lookups,
      steps: ledger.steps,
    };
  };
}
