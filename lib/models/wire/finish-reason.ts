import { faultError } from "./fault";

const PLAIN_END = /^(stop|stop_sequence|end|end_turn|eos|eos_token|tool_calls?|tool_use|function_call)$/i;
const OUTPUT_LIMIT = /^(length|max_(output_)?tokens)$/i;
const FILTERED = /filter|sensitive|safety|prohibited|blocklist|recitation|refusal/i;
/** These name a cause, which is judged as an error's words are. */
const NAMES_CAUSE = /insufficient_system_resource|context/i;

/** Whether a reply ran into its output limit. Throws for any other finish reason that is not a plain end. */
export function ranIntoLimit(reason = "stop"): boolean {
  if (PLAIN_END.test(reason)) return false;
  if (OUTPUT_LIMIT.test(reason)) return true;
  if (FILTERED.test(reason)) throw faultError({ kind: "said", text: `content_filter (${reason})` });
  if (NAMES_CAUSE.test(reason)) throw faultError({ kind: "said", text: reason });
  throw faultError({ kind: "broken", text: `回答没有正常结束（${reason}）` });
}
