import type { Bridge } from "../loader/bridge";
import { claimsOf } from "../loader/identity";
import { ApiError, type CallOptions, callServer, pause } from "./api";

const RENEWAL_MS = 5000;
export const SIGN_IN_LAPSED = "登录已过期，已为您开始新对话";

export interface Session {
  /** A request as the present shopper. The token is fetched, and renewed, as needed. */
  call(path: string, options?: CallOptions): Promise<Response>;
  /** Tries a new identity for a customer who had to go on as a guest. */
  retryIdentity(): Promise<void>;
  /** The host has been asked for a fresh identity, and has yet to answer. */
  isRenewing(): boolean;
}

/** `onNewVisitor`: the token now belongs to someone else, who cannot read the conversation so far. */
export function createSession(bridge: Bridge, onNewVisitor: (reason?: string) => void): Session {
  const { saved } = bridge;
  let obtaining: Promise<void> | undefined;
  let tried: string | undefined;
  let renewing = false;

  /** This page may still hold the identity of a customer whom another tab has since replaced. */
  const presentIdentity = (): string | undefined =>
    bridge.identity && claimsOf(bridge.identity).sub === saved.read().customer ? bridge.identity : undefined;

  const exchange = async (identity?: string): Promise<string> =>
    (await (await callServer(bridge, "/visitors", { body: { identity } })).json()).token;

  const signIn = async (mayAsk: boolean): Promise<string | undefined> => {
    const { customer } = saved.read();
    const identity = presentIdentity();
    tried = identity;
    try {
      if (identity) return await exchange(identity);
    } catch (error) {
      if (!(error instanceof ApiError) || ![400, 401].includes(error.status)) throw error;
      if (error.code !== "identity_expired") {
        console.error(
          "[Daogou] The identity was refused. Sign it with DAOGOU_IDENTITY_SECRET:",
          error.message,
        );
        return undefined;
      }
    }
    if (!mayAsk || !bridge.handles("identityExpired")) return undefined;
    const unanswered = () => presentIdentity() === identity && saved.read().customer === customer;
    renewing = true;
    bridge.emit("identityExpired");
    for (let waited = 0; waited < RENEWAL_MS && unanswered(); waited += 100) await pause(100);
    renewing = false;
    return signIn(false);
  };

  const obtain = async () => {
    const { customer } = saved.read();
    const signed = customer ? await signIn(true) : undefined;
    const token = signed ?? (await exchange());
    const now = saved.read();
    // Meanwhile the host may have named someone else, or another tab may have got a token.
    if (now.customer !== customer || now.token) return;
    saved.update({ token, refused: Boolean(customer && !signed) });
    if (now.started && !signed) onNewVisitor(customer && SIGN_IN_LAPSED);
  };

  const call = async (path: string, options?: CallOptions, renewed = false): Promise<Response> => {
    while (!saved.read().token) {
      obtaining ??= obtain().finally(() => {
        obtaining = undefined;
      });
      await obtaining;
    }
    const { token } = saved.read();
    try {
      return await callServer(bridge, path, options, token);
    } catch (error) {
      if (renewed || !(error instanceof ApiError) || error.status !== 401) throw error;
      if (saved.read().token === token) saved.update({ token: undefined });
      return call(path, options, true);
    }
  };

  return {
    call,
    isRenewing: () => renewing,
    async retryIdentity() {
      const { customer, refused } = saved.read();
      if (!refused || [undefined, tried].includes(presentIdentity())) return;
      const token = await signIn(false).catch(() => undefined);
      if (!token || saved.read().customer !== customer) return;
      saved.update({ token, refused: false });
      onNewVisitor();
    },
  };
}
