/** What went wrong with one request, before anything is decided about it. */
export interface Fault {
  /** `said`: the server reported it. `broken`: the reply ended early. `empty`: it held no answer. `long`: it ran into its limit. */
  kind: "said" | "unreachable" | "timeout" | "broken" | "empty" | "long";
  /** The server's own body, where it sent one. */
  text: string;
  status?: number;
  retryAfter?: string;
}

export function faultError(fault: Fault): Error {
  return Object.assign(new Error(fault.text), { fault });
}

/** The SDK may wrap our error in one of its own. */
export function faultOf(error: unknown): Fault {
  const { fault, cause, message } = Object(error) as Error & { fault?: Fault };
  if (fault) return fault;
  return cause ? faultOf(cause) : { kind: "broken", text: message ?? JSON.stringify(error) };
}
