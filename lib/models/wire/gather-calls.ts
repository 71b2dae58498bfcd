import { faultError } from "./fault";

export interface CallPiece {
  index?: number;
  id?: unknown;
  function?: { name?: unknown; arguments?: unknown };
  extra_content?: { google?: { thought_signature?: unknown } };
}

interface Call {
  index?: number;
  id: string;
  name: string;
  input: string;
  thoughtSignature?: string;
}

const MAX_CALLS = 256;
const MAX_LENGTH = 100_000;

const asText = (value: unknown): string =>
  typeof value === "string" ? value : value ? JSON.stringify(value) : "";

/** Joins the pieces of streamed calls. Servers differ in which pieces carry the index, the id and the name. */
export function gatherCalls(): { calls: Call[]; push(piece: CallPiece): void } {
  const calls: Call[] = [];
  let length = 0;
  return {
    calls,
    push(piece) {
      const [id, name, input] = [
        asText(piece.id),
        asText(piece.function?.name),
        asText(piece.function?.arguments),
      ];
      // A piece with neither a name nor an index goes on with the call before it.
      let call = calls.findLast(
        (each) =>
          (each.index === piece.index || (!name && piece.index == null)) &&
          (!id || !each.id || each.id === id || !name),
      );
      const opensAnother =
        name && call?.name && (name !== call.name || (input.startsWith("{") && call.input));
      if (!call || opensAnother) {
        call = { index: piece.index, id, name, input: "" };
        calls.push(call);
      }
      call.id ||= id;
      call.name ||= name;
      call.input += input;
      call.thoughtSignature ||= asText(piece.extra_content?.google?.thought_signature) || undefined;
      length += input.length;
      if (calls.length > MAX_CALLS || length > MAX_LENGTH) {
        throw faultError({ kind: "broken", text: "调用没有尽头" });
      }
    },
  };
}
