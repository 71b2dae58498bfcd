import type { Account } from "@/db/schema/chat/records";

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

/** What is waiting for a person. `version` changes whenever the inbox or the requests would look different. */
export interface Pulse {
  inbox: number;
  requests: number;
  queue: number;
  version: string;
}
