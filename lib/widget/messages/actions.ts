import { createContext, useContext } from "react";
import type { Rating } from "@/lib/protocol/messages";
import type { Offer } from "@/lib/protocol/parts";

export interface Refusal {
  message: string;
  /** The form field at fault, where one is. */
  field?: string;
}

/** What a shopper can do with a message. */
export interface MessageActions {
  /** Daogou's origin, against which relative addresses resolve. */
  origin: string;
  send(text: string): void;
  /** Sends the shopper's message with this id again. */
  retry(messageId: string): void;
  rate(messageId: string, rating: Rating | null, reason?: string): void;
  /** Files a request (POST), gives its parcel (PATCH) or withdraws it (DELETE). Resolves to null once that is done. */
  changeProposal(
    proposalId: string,
    method: "POST" | "PATCH" | "DELETE",
    body?: object,
  ): Promise<Refusal | null>;
  /** Resolves to its address. */
  uploadPhoto(photo: Blob): Promise<string | Refusal>;
  readPhoto(url: string): Promise<Blob>;
  /** The photos that the shopper last sent, which a request's form starts with. */
  lastPhotos(): string[];
  newConversation(): void;
  /** Returns whether the browser should follow the link. */
  openProduct(offer: Offer, url: string): boolean;
  /** Resolves to null once it is in the cart. Absent where the host page has none. */
  addToCart?(offer: Offer & { quantity?: number }): Promise<Refusal | null>;
  /** The host's checkout page, and what to do as the shopper leaves for it. */
  checkout?: { url: string; leave(): void };
  /** The SKUs that this conversation has put in the cart. */
  carted?: string[];
  /** Lets a kit add these again. */
  forgetCarted?(offers: Offer[]): void;
}

export const ActionsContext = createContext<MessageActions | undefined>(undefined);

/** Undefined in a read-only transcript. */
export function useActions(): MessageActions | undefined {
  return useContext(ActionsContext);
}

/** An address fit for `href` or `src`: http(s) only. Without an origin, a relative one stays relative. */
export function webAddress(address: string | null | undefined, origin?: string): string | undefined {
  if (!address) return undefined;
  try {
    const url = new URL(address, origin ?? "http://relative.invalid");
    if (!/^https?:$/.test(url.protocol)) return undefined;
    return origin ? url.href : address;
  } catch {
    return undefined;
  }
}
