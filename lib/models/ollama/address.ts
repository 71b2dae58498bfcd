import type { ConfigSnapshot } from "@/lib/config/types";

const DEFAULT_ADDRESS = "http://127.0.0.1:11434";

/** Reads OLLAMA_HOST as Ollama does: the scheme, the host and the port may each be left out. */
export function ollamaAddress(env: ConfigSnapshot["env"]): string {
  const written = (env.OLLAMA_HOST?.trim() ?? "").replace(/^(?=:\d+$|$)/, "127.0.0.1");
  const withScheme = /^https?:\/\//.test(written)
    ? written
    : `http://${written.replace(/^([^/:]+|\[.*\])(?=\/|$)/, "$1:11434")}`;
  if (!URL.canParse(withScheme)) return DEFAULT_ADDRESS;
  const url = new URL(withScheme);
  // The same variable tells Ollama where to listen, and "everywhere" is no address to call.
  if (["0.0.0.0", "[::]"].includes(url.hostname)) url.hostname = "127.0.0.1";
  return url.href.replace(/\/$/, "");
}
