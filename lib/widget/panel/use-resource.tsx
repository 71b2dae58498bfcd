import { type ReactNode, useCallback, useEffect, useState } from "react";
import { asApiError, type CallOptions } from "../client/api";
import type { Chat } from "../client/chat";
import { Failure, Waiting } from "./waiting";

interface Resource<Body> {
  body?: Body;
  /** What to show while there is no body. */
  placeholder: ReactNode;
  /** Makes a change on the server, reads the resource again, and tells whether the change was made. */
  change(path: string, options: CallOptions): Promise<boolean>;
}

export function useResource<Body>(chat: Chat, path: string): Resource<Body> {
  const [{ body, failure }, setState] = useState<{ body?: Body; failure?: string }>({});
  const load = useCallback(async () => {
    try {
      setState({ body: await (await chat.call(path)).json() });
    } catch (error) {
      setState({ failure: asApiError(error).message });
    }
  }, [chat, path]);
  useEffect(() => {
    load();
  }, [load]);

  return {
    body,
    placeholder: (
      <div className="dg-sheet">{failure ? <Failure message={failure} retry={load} /> : <Waiting />}</div>
    ),
    async change(target, options) {
      try {
        await chat.call(target, options);
      } catch (error) {
        chat.store.set({ toast: asApiError(error).message });
        return false;
      }
      await load();
      return true;
    },
  };
}
