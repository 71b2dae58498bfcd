/** A shopper's message that the server has not yet confirmed. */
export interface Outgoing {
  id: string;
  text: string;
  /** The addresses of its photos. */
  photos?: string[];
  at: number;
  /** Why it was not sent; absent while it is on its way. */
  failure?: string;
}

/** A hash of a customer's id, and the `iat` and `exp` of their newest identity. */
export type SignIn = [who: number, iat: number, exp: number];

/** What outlives a page. All tabs share it, so they show one shopper and one conversation. */
export interface Saved {
  /** The customer whom the host last named. */
  customer?: string;
  /** Outlives a sign-out, so that a page from before it cannot sign its customer in again. */
  signIns?: SignIn[];
  token?: string;
  /** The customer's identity was refused, so `token` is a guest's. */
  refused?: boolean;
  conversationId?: string;
  /** The server knows this conversation. */
  started?: boolean;
  draft?: string;
  outbox?: Outgoing[];
  /** The SKUs that this conversation has put in the host's cart. */
  carted?: string[];
  /** How many replies the shopper has seen. */
  seen?: number;
  /** News is due or unread, so the next page loads the panel without being asked. */
  waiting?: boolean;
}

export interface Slot<Value> {
  read(): Value;
  replace(value: Value): void;
  update(change: Partial<Value>): void;
}

/** A record in the browser's storage, or in this page's memory from the moment that storage fails. */
export function openSlot<Value extends object>(
  area: "localStorage" | "sessionStorage",
  key: string,
): Slot<Value> {
  let value = {} as Value;
  let writable = true;
  const read = () => {
    try {
      if (writable) value = { ...JSON.parse(window[area].getItem(key) ?? "{}") };
    } catch {}
    return value;
  };
  const replace = (next: Value) => {
    value = next;
    try {
      window[area].setItem(key, JSON.stringify(next));
    } catch {
      writable = false;
      // A full store must not keep what this write was meant to erase.
      try {
        window[area].removeItem(key);
      } catch {}
    }
  };
  return { read, replace, update: (change) => replace({ ...read(), ...change }) };
}
