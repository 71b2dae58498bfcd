import { decodeProtectedHeader, jwtVerify, SignJWT } from "jose";
import { z } from "zod";
import { signingKey } from "@/db/chat/stored-values";
import { listCustomerOrders } from "@/db/shop/orders";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { ChatServices } from "./services";

const DEMO_KEY_ID = "daogou-demo";
const DEMO_SECONDS = 12 * 3600;
/** How far ahead of ours the shop's clock may run when it sets `nbf`. */
const CLOCK_SKEW_SECONDS = 60;

export interface Identity {
  customerId: string;
  demo: boolean;
  /** In seconds, as in a JWT. */
  expiresAt: number;
}

export type IdentityRefusal = "invalid_identity" | "identity_expired" | "no_identity_secret";

// Many shops number their customers, and their JWT libraries leave a number as it is.
const claimsSchema = z.object({
  sub: z.union([z.string().regex(/^[^\p{Cc}\p{Cs}]{1,200}$/u), z.int().transform(String)]),
  exp: z.number(),
});

/** A customer who has orders, all of them samples: whoever signs in as one can reach no real order. */
export async function isDemoCustomer({ db }: ChatServices, customerId: string): Promise<boolean> {
  const orders = await listCustomerOrders(db, customerId);
  return orders.length > 0 && orders.every(({ demo }) => demo);
}

/** An identity for the demo's sample sign-in, signed with a key of its own. Null for any other customer. */
export async function signDemoIdentity(services: ChatServices, customerId: string): Promise<string | null> {
  if (!(await isDemoCustomer(services, customerId))) return null;
  // With its fraction, so that signing in again within the second is still a newer identity.
  const iat = services.now() / 1000;
  return new SignJWT({ sub: customerId, iat, exp: Math.floor(iat) + DEMO_SECONDS })
    .setProtectedHeader({ alg: "HS256", kid: DEMO_KEY_ID })
    .sign(Buffer.from(await signingKey(services.db, "demo-identity")));
}

function claimsDemoKey(jwt: string): boolean {
  try {
    return decodeProtectedHeader(jwt).kid === DEMO_KEY_ID;
  } catch {
    return false;
  }
}

/** Reads a JWT from the shop's server, or from the sample sign-in. */
export async function verifyIdentity(
  services: ChatServices,
  { env }: ConfigSnapshot,
  jwt: string,
): Promise<Identity | IdentityRefusal> {
  const demo = claimsDemoKey(jwt);
  const secret = demo ? await signingKey(services.db, "demo-identity") : env.DAOGOU_IDENTITY_SECRET;
  if (!secret) return "no_identity_secret";
  const now = services.now();
  let claims: z.infer<typeof claimsSchema>;
  try {
    const options = { algorithms: ["HS256"], currentDate: new Date(now), clockTolerance: CLOCK_SKEW_SECONDS };
    claims = claimsSchema.parse((await jwtVerify(jwt, Buffer.from(secret), options)).payload);
  } catch (error) {
    return (error as { code?: string }).code === "ERR_JWT_EXPIRED" ? "identity_expired" : "invalid_identity";
  }
  if (claims.exp * 1000 <= now) return "identity_expired";
  if (demo && !(await isDemoCustomer(services, claims.sub))) return "invalid_identity";
  return { customerId: claims.sub, demo, expiresAt: claims.exp };
}
