import { isAPIError } from "better-auth/api";
import { parseSetCookieHeader } from "better-auth/cookies";
import { hashPassword } from "better-auth/crypto";
import { betterAuth } from "better-auth/minimal";
import { username } from "better-auth/plugins/username";
import { signingKey } from "@/db/chat/stored-values";
import type { Database } from "@/db/connection/database";
import { authAdapter } from "@/db/console/auth-adapter";
import type { Role } from "@/db/schema/chat/records";
import { SESSION_COOKIE } from "./session-cookie";
import type { Auth } from "./types";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

export async function createAuth(db: Database): Promise<Auth> {
  const { api } = betterAuth({
    // Used only for links and HTTP routes, and neither exists here, so the console works at any address.
    baseURL: "http://localhost",
    secret: await signingKey(db, "console-session"),
    database: authAdapter(db),
    emailAndPassword: { enabled: true, disableSignUp: true },
    plugins: [username({ minUsernameLength: 1, maxUsernameLength: 100, usernameValidator: () => true })],
    user: { additionalFields: { role: { type: "string", input: false } } },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: { useSecureCookies: false, cookies: { session_token: { name: SESSION_COOKIE.name } } },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });

  return {
    hashPassword,
    async signIn(name, password) {
      try {
        const { headers } = await api.signInUsername({
          body: { username: name, password },
          returnHeaders: true,
        });
        const cookie = parseSetCookieHeader(headers.get("set-cookie") ?? "").get(SESSION_COOKIE.name);
        return cookie ? { value: cookie.value, maxAge: SESSION_SECONDS } : null;
      } catch (error) {
        if (isAPIError(error) && error.statusCode < 500) return null;
        throw error;
      }
    },
    async accountOf(headers) {
      const user = (await api.getSession({ headers }))?.user;
      if (!user?.username) return null;
      return { id: user.id, username: user.username, name: user.name, role: user.role as Role };
    },
    async signOut(headers) {
      await api.signOut({ headers });
    },
  };
}
