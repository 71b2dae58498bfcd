import { createHash, randomUUID } from "node:crypto";
import { type JWTPayload, jwtVerify, SignJWT } from "jose";
import { signingKey } from "@/db/chat/stored-values";
import { customerKey } from "@/db/chat/visitors";
import type { Visitor } from "@/db/schema/chat/records";
import { type Identity, isDemoCustomer } from "./identity";
import type { ChatServices } from "./services";

/** Bounds the harm of an `exp` given in milliseconds by mistake. */
const LONGEST_IDENTITY_SECONDS = 30 * 24 * 3600;

interface Claims extends JWTPayload {
  sub: string;
  customerId?: string;
  demo?: boolean;
}

async function tokenKey({ chat, db }: ChatServices): Promise<CryptoKey> {
  chat.tokenKey ??= await crypto.subtle.importKey(
    "raw",
    Buffer.from(await signingKey(db, "visitor-token")),
    { name: "HMAC", hash: "SHA-256" },
    false,
    ["sign", "verify"],
  );
  return chat.tokenKey;
}

/** A customer's visitor id follows from who they are, so it is the same in every browser. */
function identifiedClaims({ customerId, demo, expiresAt }: Identity, now: number): Claims {
  return {
    sub: createHash("sha256").update(customerKey(customerId, demo)).digest("hex").slice(0, 32),
    exp: Math.min(expiresAt, Math.floor(now / 1000) + LONGEST_IDENTITY_SECONDS),
    customerId,
    demo,
  };
}

/** The token holds all there is to know, so making one stores nothing. */
export async function issueToken(services: ChatServices, identity?: Identity): Promise<string> {
  const claims = identity ? identifiedClaims(identity, services.now()) : { sub: randomUUID() };
  return new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(await tokenKey(services));
}

export async function readToken(
  services: ChatServices,
  token: string,
): Promise<Visitor | "invalid_token" | "identity_expired"> {
  const key = await tokenKey(services);
  let claims: Claims;
  try {
    const options = { algorithms: ["HS256"], currentDate: new Date(services.now()) };
    claims = (await jwtVerify<Claims>(token, key, options)).payload;
  } catch (error) {
    return (error as { code?: string }).code === "ERR_JWT_EXPIRED" ? "identity_expired" : "invalid_token";
  }
  const { sub: id, customerId = null, demo = false } = claims;
  // Asked on every use: the demo may have been removed, or a real order imported under the same id.
  if (demo && !(await isDemoCustomer(services, customerId ?? ""))) return "identity_expired";
  return { id, customerId, demo };
}
