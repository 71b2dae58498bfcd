import { faultError } from "./fault";

export interface CallPiece {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: unknown };
}

const MAX_CALLS = 256;
const MAX_LENGTH = 100_000;

/** Joins the pieces of streamed calls, since the SDK's stages cost by the piece and no call runs before the end. */
export function gatherCalls(): { calls: CallPiece[]; push(piece: CallPiece): void } {
  const calls: (CallPiece & { function: { arguments: string } })[] = [];
  let length = 0;
  return {
    calls,
    push(piece) {
      const { index, id } = piece;
      const { name, arguments: written } = piece.function ?? {};
      // The SDK would drop a chunk whose arguments are an object.
      const text = typeof written === "string" ? written : written ? JSON.stringify(written) : "";
      const last = calls.findLast((call) => call.index === index && (!id || call.id === id));
      const opensAnother = name && (name !== last?.function.name || text.startsWith("{"));
      if (last && !opensAnother) last.function.arguments += text;
      else calls.push({ ...piece, function: { name, arguments: text } });
      length += text.length;
      if (calls.length > MAX_CALLS || length > MAX_LENGTH) {
        throw faultError({ kind: "broken", text: "调用没有尽头" });
      }
    },
  };
}
