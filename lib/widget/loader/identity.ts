import type { SignIn } from "./saved-state";

const REMEMBERED = 20;

interface Claims {
  sub: string;
  iat?: number;
  exp?: number;
}

/** The server checks the signature; here the claims only tell one customer, and one sign-in, from the next. */
export function claimsOf(jwt: string): Claims {
  try {
    const claims = JSON.parse(atob(`${jwt.split(".")[1]}`.replace(/-/g, "+").replace(/_/g, "/")));
    return { ...claims, sub: `${claims.sub}` };
  } catch {
    return { sub: "?" };
  }
}

/** `known` with this identity as its customer's newest, or nothing if this browser has seen it or a later one. */
export function withSignIn({ sub, iat = 0, exp = 0 }: Claims, known: SignIn[] = []): SignIn[] | undefined {
  const who = [...sub].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) | 0, 0);
  const last = known.find((signIn) => signIn[0] === who);
  if (last && (iat - last[1] || exp - last[2]) <= 0) return;
  return [[who, iat, exp], ...known.filter((signIn) => signIn !== last).slice(0, REMEMBERED - 1)];
}
