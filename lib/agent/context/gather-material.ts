import type { History } from "@/db/chat/history";
import type { MemoryEntry } from "@/db/chat/memories";
import { readRecentPhotos } from "@/db/chat/photos";
import { formatDate, weekdayOf } from "@/lib/config/time-zone";
import type { OrderCard } from "@/lib/protocol/parts";
import { MOST_PHOTOS } from "@/lib/protocol/photos";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import type { Briefing } from "../briefing";
import { modelsFor } from "../briefing";
import type { Ledger } from "../ledger";
import { productFacts } from "../tools/describe-products";
import type { TurnContext } from "../tools/tool";
import type { Turn } from "../types";
import { type Material, writeFacts } from "./write-request";

const SHORT_MEMORY_CHARS = 200;
/** People send a photo, and then ask about it. */
const PHOTO_MESSAGES = 4;
const UNSEEN = "顾客发了图片，你看不到。系统会就此告诉顾客，你只回答文字部分，不要猜图里的内容";

async function recentPhotos({ shop, shopper, message }: Turn, { messages }: History): Promise<string[]> {
  const from = message.hasPhotos ? message.seq : (messages.slice(-PHOTO_MESSAGES)[0]?.seq ?? message.seq);
  const photos = await readRecentPhotos(shop.db, shopper.conversationId, {
    from,
    to: message.seq,
    limit: MOST_PHOTOS,
  });
  return photos.map((jpeg) => jpeg.toString("base64"));
}

export interface Background {
  history: History;
  memories: MemoryEntry[];
  question: string;
  orders: OrderCard[];
  /** The shopper's own requests, a line each. */
  requests: string[];
}

/** The newest entries that fit. */
function shortMemory(texts: string[]): string[] {
  const start = texts.findIndex((_, index) => texts.slice(index).join("").length <= SHORT_MEMORY_CHARS);
  return start < 0 ? [] : texts.slice(start);
}

/** Reads what this turn's requests share, and gives the function that completes it for one briefing. */
export async function gatherMaterial(
  { shop, state, turn }: TurnContext,
  ledger: Ledger,
  { history, memories, question, orders, requests }: Background,
): Promise<(briefing: Briefing, vision: boolean) => Material> {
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
  const ofOrders = orders.flatMap(({ orderNo, requests }) =>
    requests.map(({ title, status }) => `${orderNo} ${title}：${status}`),
  );
  const openRequests = requests[0]
    ? requests.map((line) => maskPersonalNumbers(line, line.match(/(?<=^订单 )\S+/) ?? []))
    : ofOrders;
  const photos = modelsFor(turn).profiles.some(({ vision }) => vision)
    ? await recentPhotos(turn, history)
    : [];
  const today = formatDate(shop.now(), shop.settings.timeZone);
  const facts = writeFacts({
    today: `${today} ${weekdayOf(today)}`,
    shopperDevice: state.device,
    lastQuoted:
      state.topic === "quote" ? state.basket?.map(({ sku, quantity }) => `${sku}×${quantity}`) : undefined,
    openOrder: orders.find(({ orderNo }) => orderNo === state.orderNo)?.orderNo,
    requests: openRequests[0] && openRequests,
  });
  const remembered = memories
    .filter(({ topic }) => !(topic === "device" && state.device))
    .map(({ text }) => text);
  const keep = [...orders.map(({ orderNo }) => orderNo), state.orderNo ?? []].flat();

  // For every model: a gateway on this machine may well pass the prompt on, and no answer needs these numbers.
  const mask = (text: string): string => maskPersonalNumbers(text, keep);

  return ({ systemPrompt, tools, small }, vision) => {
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
      photos: vision ? photos : undefined,
      lookups: turn.message.hasPhotos && !vision ? [...lookups, writeFacts({ note: UNSEEN })] : lookups,
      steps: ledger.steps,
    };
  };
}
