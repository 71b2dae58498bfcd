import type { Bridge } from "../loader/bridge";
import { ApiError, type CallOptions, callServer, pause } from "./api";

const RENEWAL_MS = 5000;

export interface Session {
  /** A request as the present shopper. The token is fetched, and renewed, as needed. */
  call(path: string, options?: CallOptions): Promise<Response>;
  /** Tries a new identity for a customer who had to go on as a guest. */
  retryIdentity(): Promise<void>;
}

/** `onNewVisitor`: the token now belongs to someone else, who cannot read the conversation so far. */
export function createSession(bridge: Bridge, onNewVisitor: (reason?: string) => void): Session {
  const { saved } = bridge;
  let obtaining: Promise<void> | undefined;
  let tried: string | undefined;

  const exchange = async (identity?: string): Promise<string> =>
    (await (await callServer(bridge, "/visitors", { body: { identity } })).json()).token;

  const signIn = async (mayAsk: boolean): Promise<string | undefined> => {
    const { identity } = bridge;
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
    if (!mayAsk || !bridge.emit("identityExpired").length) return undefined;
    for (let waited = 0; waited < RENEWAL_MS && bridge.identity === identity; waited += 100) await pause(100);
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
    if (now.started && !signed) onNewVisitor(customer && "登录已过期，已为您开始新对话");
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
    async retryIdentity() {
      const { customer, refused } = saved.read();
      if (!refused || !bridge.identity || bridge.identity === tried) return;
      const token = await signIn(false).catch(() => undefined);
      if (!token || saved.read().customer !== customer) return;
      saved.update({ token, refused: false });
      onNewVisitor();
    },
  };
}
