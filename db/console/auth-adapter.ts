import { drizzleAdapter } from "better-auth/adapters/drizzle";
import type { Database } from "../connection/database";
import { accounts, credentials, sessions, verifications } from "../schema/chat/accounts";

export function authAdapter(db: Database): ReturnType<typeof drizzleAdapter> {
  return drizzleAdapter(db.chat, {
    provider: "sqlite",
    schema: { user: accounts, account: credentials, session: sessions, verification: verifications },
  });
}
