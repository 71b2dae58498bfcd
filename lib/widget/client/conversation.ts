import type { ChatMessage, Page } from "@/lib/protocol/messages";
import type { ProposalCard } from "@/lib/protocol/parts";
import type { Bridge } from "../loader/bridge";
import type { Outgoing } from "../loader/saved-state";
import type { MessageActions } from "../messages/actions";
import { photosOf, textOf } from "../messages/message-text";
import { asApiError, pause } from "./api";
import { type ChatState, type Line, randomId, type Store, shopperMessage } from "./chat-state";
import { listenForNews } from "./listen";
import type { Session } from "./session";
import { followTranscript } from "./transcript";

const RESEND_AFTER_MS = [500, 1500];
/** A message that a page left unsent goes out with the next page, unless the shopper has long moved on. */
const RESEND_WITHIN_MS = 60_000;

export interface Conversation
  extends Pick<MessageActions, "retry" | "rate" | "changeProposal" | "uploadPhoto" | "readPhoto"> {
  send(text: string, photos?: string[]): void;
  /** Resumes what the last page left running or unsent. */
  begin(): void;
  catchUp(): void;
  stop(): void;
  record(type: "product_click" | "cart_add", sku: string): void;
  close(): void;
}

export function pageOf({ page }: Bridge): Page {
  // Hosts often hold a SKU as a number.
  const text = (value?: string) => (value ? `${value}` : undefined);
  return { url: location.href.slice(0, 2000), sku: text(page.sku), orderNo: text(page.orderNo) };
}

export function openConversation(
  id: string,
  bridge: Bridge,
  session: Session,
  store: Store<ChatState>,
  restart: Line["restart"],
): Conversation {
  const life = new AbortController();
  const { signal } = life;
  const line: Line = {
    signal,
    get: store.get,
    set: (change) => signal.aborted || store.set(change),
    call: (path, options) => session.call(`/chat/${id}${path}`, { signal, ...options }),
    started: () => Boolean(bridge.saved.read().started),
    restart: (toast) => signal.aborted || restart(toast),
  };
  const transcript = followTranscript(line);
  const tuneIn = listenForNews(line, transcript.catchUp);
  const unsubscribe = store.subscribe(tuneIn);
  document.addEventListener("visibilitychange", tuneIn);
  const photos = new Map<string, Promise<Blob>>();
  const toast = (error: unknown) => line.set({ toast: asApiError(error).message });
  const editMessages = (edit: (message: ChatMessage) => ChatMessage) =>
    transcript.change((all) => all.map(edit));
  /** Each message waits until the one before it is accepted, so they arrive in the order written. */
  let accepting: Promise<unknown> = Promise.resolve();

  const post = async (outgoing: Outgoing, tries = 0): Promise<Response> => {
    const { role, parts } = shopperMessage(outgoing);
    const body = { id, message: { id: outgoing.id, role, parts }, page: pageOf(bridge) };
    try {
      return await session.call("/chat", { body, signal });
    } catch (error) {
      const wait = RESEND_AFTER_MS[tries];
      if (!wait || signal.aborted || !asApiError(error).passing) throw error;
      await pause(wait);
      return post(outgoing, tries + 1);
    }
  };

  const deliver = (outgoing: Outgoing) =>
    transcript.whileStreaming(async () => {
      const isNew = () => !line.get().messages.some((message) => message.id === outgoing.id);
      const others = () => line.get().outbox.filter((other) => other.id !== outgoing.id);
      if (isNew()) line.set({ outbox: [...others(), outgoing] });
      const accepted = accepting.then(() => post(outgoing));
      accepting = accepted.catch(() => {});
      try {
        const response = await accepted;
        if (signal.aborted) return;
        bridge.saved.update({ started: true });
        if (isNew()) {
          line.set({ outbox: others(), messages: [...line.get().messages, shopperMessage(outgoing)] });
          bridge.emit("message", { id: outgoing.id, author: "shopper", text: outgoing.text });
        }
        line.set({ connection: "ok" });
        await transcript.follow(response);
      } catch (error) {
        const failure = asApiError(error).message;
        if (!isNew()) return toast(error);
        line.set({
          outbox: line.get().outbox.map((other) => (other === outgoing ? { ...other, failure } : other)),
        });
      }
    });

  return {
    begin() {
      const left = line.get().outbox;
      const due = left.filter(({ failure, at }) => !failure && Date.now() - at < RESEND_WITHIN_MS);
      line.set({
        outbox: left.map((one) => (due.includes(one) ? one : { failure: "没有发送成功", ...one })),
      });
      // The history comes first where there is one; a resent message would keep it from being fetched.
      if (!line.started() || due.length === 0) transcript.catchUp();
      else {
        accepting = line
          .call("")
          .then(async (response) => transcript.accept(await response.json()))
          .catch(() => {});
      }
      due.forEach(deliver);
    },
    catchUp: () => transcript.catchUp(),
    send: (text, photos) => deliver({ id: randomId(), text, photos, at: Date.now() }),
    retry(messageId) {
      const { messages, outbox } = line.get();
      const asked = [...messages, ...outbox.map(shopperMessage)].find((message) => message.id === messageId);
      if (asked) deliver({ id: messageId, text: textOf(asked), photos: photosOf(asked), at: Date.now() });
    },
    stop: () => accepting.then(() => line.call("/stop", { method: "POST" })).catch(toast),
    rate(messageId, rating, reason) {
      editMessages((message) =>
        message.id === messageId
          ? { ...message, metadata: { ...message.metadata, rating: rating ?? undefined } }
          : message,
      );
      line.call("/feedback", { body: { messageId, rating, reason } }).catch((error) => {
        toast(error);
        transcript.catchUp();
      });
    },
    async changeProposal(proposalId, method, body) {
      try {
        const response = await line.call(`/proposals/${proposalId}`, { method, body });
        const { proposal }: { proposal: ProposalCard } = await response.json();
        editMessages((message) => ({
          ...message,
          parts: message.parts.map((part) =>
            part.type === "data-proposal" && part.data.id === proposalId ? { ...part, data: proposal } : part,
          ),
        }));
        transcript.catchUp();
        return null;
      } catch (error) {
        return asApiError(error);
      }
    },
    uploadPhoto: (body) =>
      line
        .call("/attachments", { body })
        .then(async (response) => (await response.json()).url)
        .catch(asApiError),
    readPhoto(url) {
      const photo =
        photos.get(url) ??
        line.call(url.slice(url.indexOf("/attachments/"))).then((response) => response.blob());
      photos.set(url, photo);
      photo.catch(() => photos.delete(url));
      return photo;
    },
    record: (type, sku) => line.call("/events", { body: { type, sku }, keepalive: true }).catch(() => {}),
    close() {
      life.abort();
      unsubscribe();
      document.removeEventListener("visibilitychange", tuneIn);
      tuneIn();
    },
  };
}
