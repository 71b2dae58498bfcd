import type { Rating } from "@/lib/protocol/messages";
import type { Flag } from "@/lib/protocol/trace";

export type Role = "owner" | "staff";

export interface Account {
  id: string;
  /** The name typed at sign-in, in lower case. */
  username: string;
  /** The name that shoppers and colleagues see. */
  name: string;
  role: Role;
}

/** Passwords and sessions. No HTTP route leads here: only the console's own actions call it. */
export interface Auth {
  hashPassword(password: string): Promise<string>;
  /** A new session, or null when the name or the password is wrong. */
  signIn(username: string, password: string): Promise<SessionCookie | null>;
  accountOf(headers: Headers): Promise<Account | null>;
  signOut(headers: Headers): Promise<void>;
}

export interface SessionCookie {
  value: string;
  maxAge: number;
}

/** What a form's action tells the person who submitted it. */
export interface ActionResult {
  ok: boolean;
  message: string;
}

/** From `from` up to, but not including, `to`. */
export interface Period {
  from: number;
  to: number;
}

/** The period applies to whatever else is chosen (a message, a flag…); alone, to the start. */
export interface ConversationFilter extends Partial<Period> {
  query?: string;
  queued?: boolean;
  flag?: Flag;
  rating?: Rating;
  event?: "product_click" | "cart_add";
  /** Null selects replies that no model wrote. */
  model?: string | null;
  resolved?: boolean;
}

/** What is waiting for a person. `version` changes whenever the inbox or the requests would look different. */
export interface Pulse {
  inbox: number;
  requests: number;
  queue: number;
  version: string;
}
