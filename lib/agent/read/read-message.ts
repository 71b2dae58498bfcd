// A message as hints. Reading changes nothing, and nothing acts on a hint but basic mode.

import type { ConversationState } from "@/db/schema/chat/conversation-state";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import { normalize } from "@/db/shop/search/normalize";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { asksAnything, isContent } from "@/lib/shop/language/words";
import { type OrderMention, readOrderMention } from "@/lib/shop/orders/read-mention";
import { searchLike } from "@/lib/shop/search/search-like";
import type { Shop } from "@/lib/shop/shop";
import type { Wish } from "@/lib/shop/wishes/read-wish";
import { readWishes, type Wishes } from "@/lib/shop/wishes/read-wishes";
import type { Term } from "@/lib/shop/wishes/terms";
import { subjectOf } from "../state";
import { type Aim, isForAnother, readAim } from "./aim";
import { carryOver, isSameKind } from "./carry-over";
import { points, readPositions } from "./references";

const MOST_PICKED = 4;
const SAME_BUDGET = /(?:预算|价[位格钱])(?:不变|一样|照旧)|同样的?(?:预算|价[位格钱])/;
const GENERATION = /(?<![第a-z\d])(?:(?:m|mark ?)([2-6])(?![a-z\d])|([二三四五六2-6])代)/g;

export interface Reading extends Omit<Wishes, "wishes"> {
  /** Normalized. */
  text: string;
  /** Each with the searches that it may mean, likeliest first. */
  wishes: (Wish & { queries: ProductQuery[] })[];
  /** The products that it picks out by code, link, title, position or pointing. */
  picked: string[];
  /** It picks out a product that is not on sale, or a place in the row that holds nothing; or its page is of no product on sale. */
  missing?: "product" | "position" | "page";
  order: OrderMention;
  /** Set when one product is in view. */
  aim?: Aim;
}

async function readOrder(
  shop: Shop,
  message: string,
  { awaiting, orderNo, phoneLast4 }: ConversationState,
): Promise<OrderMention> {
  const expecting =
    awaiting?.answer === "order" ||
    (orderNo && !phoneLast4 ? /^\d{4}[哈啊呀哦。]?$/ : /^[a-z-]{0,8}\d{6,30}[\s,]{1,3}\d{4}$/).test(
      normalize(message).trim(),
    );
  const mention = readOrderMention(message, { expecting, orderNoKnown: !!orderNo });
  // A long SKU looks like an order's number.
  if (mention.orderNo && !mention.phoneLast4 && !expecting && (await findProduct(shop, mention.orderNo)))
    return {};
  // Whatever words come with it, the only number in the answer to "which digits?" is the digits.
  const lone =
    expecting && orderNo
      ? /^[^\da-z预]*(\d{4})(?![以元块左])[^\da-z]*$/.exec(normalize(message))?.[1]
      : undefined;
  return { ...mention, phoneLast4: mention.phoneLast4 ?? lone };
}

/** 说错了，是m3 and 我的是二代 name another generation of the device under discussion. */
async function withGeneration(shop: Shop, text: string, device?: string): Promise<string> {
  const said = device && [...text.matchAll(GENERATION)].at(-1);
  if (!said || /[a-z\d] ?$/.test(text.slice(0, said.index))) return text;
  const match = await resolveDevice(
    shop,
    `${device.replace(/\s?(?:I{2,3}|IV|VI?|M\d)$/, "")} ${said[1] ?? said[2]}代`,
  );
  return match.status === "found"
    ? `${text.slice(0, said.index)}${match.name}${text.slice(said.index + said[0].length)}`
    : text;
}

/** The search under way or, once the talk is about a product that it did not show, a search for that one's like. */
async function lastSearch(shop: Shop, state: ConversationState): Promise<ProductQuery | undefined> {
  const { search, focus } = state;
  const product = focus && !search?.after?.includes(focus) ? await findProduct(shop, focus) : null;
  if (product) return searchLike(shop, product);
  // A model found without its kind being said still has one.
  const shown =
    search &&
    !search.kind &&
    !search.called &&
    search.words &&
    (await findProduct(shop, state.shown?.[0] ?? ""));
  return shown ? { ...search, kind: (await searchLike(shop, shown)).kind } : search;
}

export async function readMessage(
  shop: Shop,
  message: string,
  state: ConversationState,
  hasOrders: boolean,
): Promise<Reading> {
  const order = hasOrders ? await readOrder(shop, message, state) : {};
  const rest = [order.orderNo, order.phoneLast4].reduce(
    (left: string, digits) => (digits ? left.replace(digits, "#") : left),
    message,
  );
  const last = await lastSearch(shop, state);
  const read = await readWishes(shop, await withGeneration(shop, rest, state.device), last);
  const text = normalize(message).trim();

  const places = readPositions(text, state.shown);
  const named = read.terms.flatMap(({ product }) => (product ? (product.sku ?? null) : []));
  const subject = subjectOf(state);
  const listed = [...named, ...places].filter((sku) => sku !== null);
  const pointed =
    subject &&
    points(
      text,
      read.wishes.some(({ faint, step }) => !faint && !step),
    ) &&
    places.length === 0 &&
    (!named.length || /[和跟比]/.test(text))
      ? [subject]
      : [];
  const picked = [...new Set([...pointed, ...listed])].slice(0, MOST_PICKED);

  // The first of a row of cards is in view only where other goods may be what it comes with: 带甲吗.
  const ofRow =
    state.topic === "shopping" &&
    asksAnything(text) &&
    read.wishes.some(({ query }) => query.kind && last && !isSameKind(query, last));
  const inView = await findProduct(
    shop,
    picked[0] ?? state.focus ?? state.pageSku ?? ((ofRow && subject) || ""),
  );
  const aim = inView ? await readAim(shop, read, inView, state) : undefined;

  const match = read.device;
  const device =
    match?.status === "ambiguous"
      ? undefined
      : match?.status === "found"
        ? match.name
        : (match?.said ?? state.device ?? last?.device);
  // A device alone changes the search under way.
  const bare = match && !read.wishes[0] && !picked[0] && last && state.topic !== "fit";
  const wished = inView && aim ? read.wishes.filter((wish) => isForAnother(wish, inView, aim)) : read.wishes;
  const isBare = bare && (aim !== "this" || !asksAnything(text));
  const said = isBare ? [{ query: { text: "" }, terms: new Set<never>(), faint: false }] : wished;
  const atHand = picked[0] ? picked : state.focus ? [state.focus] : (state.shown ?? []);
  const wishes = await Promise.all(
    said.map(async (wish) => ({
      ...wish,
      queries: (await carryOver(shop, wish, last, atHand)).map((query) => ({
        ...query,
        maxPriceCents: query.maxPriceCents || (SAME_BUDGET.test(text) ? last?.maxPriceCents : undefined),
        device: query.kind && query.kind !== last?.kind && !match ? state.device : device,
      })),
    })),
  );
  const missing = named.includes(null) ? "product" : places.includes(null) ? "position" : undefined;
  return { ...read, text, wishes, picked, missing, order, aim };
}

/** Whether a message is wishes and nothing else. */
export function isAllRead({ terms, wishes }: Reading): boolean {
  const isWished = (term: Term): boolean =>
    !!term.device || wishes.some((wish) => !wish.faint && wish.terms.has(term));
  const isTelling = (term: Term): boolean =>
    isContent(term) || (/^[va](?!n)/.test(term.tag) && !/^[有要想买看找来卖是]/.test(term.text));
  return wishes.some(({ query }) => query.kind) && terms.every((term) => isWished(term) || !isTelling(term));
}
