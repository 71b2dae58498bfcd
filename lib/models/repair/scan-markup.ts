import { endOfJson, parseLooseJson } from "./loose-json";
import { BOX_TAGS, callsInJson, callsInTag, garbledCall, type WrittenCall } from "./parse-calls";

export type Piece =
  | { type: "words"; text: string }
  | { type: "think" | "end-think" | "made-up-result" | "noise" }
  | { type: "calls"; calls: WrittenCall[]; tagged: boolean };

/** `undefined` means plain text. A verdict other than "wait" never changes as more text arrives. */
type Scanned = { piece: Piece; length: number } | "wait" | undefined;

const THINK_TAGS = ["think", "thinking", "thought", "scratch_pad"];
/** DeepSeek's markup leaks with any of these around its name. */
const DSML_BARS = ["｜", "｜｜", "|", "||", "‖", " | ", " ｜ "];

/** Each opener with what it stands for and, for a block, its closer. Calls with none run to the end. */
const TAGS: [opener: string, type: Exclude<Piece["type"], "words">, closer?: string][] = [
  ...THINK_TAGS.flatMap((name): typeof TAGS => [
    [`<${name}>`, "think"],
    [`</${name}>`, "end-think"],
  ]),
  ["<tool_call>", "calls", "</tool_call>"],
  ["<function_call>", "calls", "</function_call>"],
  ["<function=", "calls", "</function>"],
  ["<｜tool▁call▁begin｜>", "calls", "<｜tool▁call▁end｜>"],
  ...DSML_BARS.map((bars): (typeof TAGS)[number] => [`<${bars}DSML`, "calls"]),
  ["<tool_response>", "made-up-result", "</tool_response>"],
  ...["</tool_call>", "</tool_response>", "<tool_calls>", "</tool_calls>", "<|im_end|>", "<|endoftext|>"]
    .concat("<|im_start|>assistant", "<|im_start|>", "<｜tool▁calls▁begin｜>", "<｜tool▁calls▁end｜>")
    .concat(BOX_TAGS)
    .map((tag): (typeof TAGS)[number] => [tag, "noise"]),
];

const anyOf = (words: string[]): string => words.map((word) => word.replaceAll("|", "\\|")).join("|");
const OPENERS = TAGS.map(([opener]) => opener);
const OPENER = new RegExp(`^(?:${anyOf(OPENERS)})`);
const UNFINISHED = new Set(
  OPENERS.flatMap((opener) => [...opener].map((_, index) => opener.slice(0, index))),
);
const LONGEST_OPENER = Math.max(...OPENERS.map(({ length }) => length));

/** Models forget closers, so the next call or the end of the thinking ends a block too. */
const STOPS = new Map(
  TAGS.map(([opener, , closer]) => [opener, closer && new RegExp(anyOf([closer, opener, "</think>"]))]),
);

function readTag(text: string, ended: boolean): Scanned {
  if (text.length < LONGEST_OPENER && UNFINISHED.has(text)) {
    // A reply can be cut off within a tag.
    return ended ? (text.length > 2 ? { piece: { type: "noise" }, length: text.length } : undefined) : "wait";
  }
  const [opener, type, closer] = TAGS[OPENERS.indexOf(OPENER.exec(text)?.[0] ?? "")] ?? [];
  if (!opener || !type) return undefined;
  if (closer === undefined && type !== "calls") return { piece: { type }, length: opener.length };
  const stops = STOPS.get(opener);
  const stop = stops ? text.slice(opener.length).search(stops) : -1;
  if (stop < 0 && !ended) return "wait";
  const end = stop < 0 ? text.length : opener.length + stop;
  const length = closer && text.startsWith(closer, end) ? end + closer.length : end;
  if (type !== "calls") return { piece: { type }, length };
  const calls = callsInTag(text.slice(opener.endsWith(">") ? opener.length : 0, end));
  return { piece: { type, calls, tagged: true }, length };
}

function readJson(text: string, ended: boolean, toolNames: string[]): Scanned {
  if (/^(\[\s*)?(\{\s*)?$/.test(text)) return ended ? undefined : "wait";
  if (!/^(\[\s*)?\{\s*["']/.test(text)) return undefined;
  // JSON that never closes must not swallow the tags after it.
  const end = endOfJson(text, (index) => text[index] === "<" && OPENER.test(text.slice(index)));
  if (!end && !ended) return "wait";
  const length = end || text.length;
  const json = text.slice(0, length);
  const value = parseLooseJson(json);
  const calls =
    value === undefined
      ? garbledCall(json).filter(({ name }) => toolNames.includes(name))
      : callsInJson(value, toolNames);
  return {
    piece: calls.length > 0 ? { type: "calls", calls, tagged: false } : { type: "words", text: json },
    length,
  };
}

/** A code fence around a call goes with the call. */
function readFence(text: string, ended: boolean, toolNames: string[]): Scanned {
  if (/^(``?|```\w*\s*)$/.test(text)) return ended ? undefined : "wait";
  const opener = /^```\w*\s*(?=[<[{])/.exec(text)?.[0];
  const inner = opener ? readMarkup(text.slice(opener.length), ended, toolNames) : undefined;
  if (inner === "wait") return inner;
  if (!opener || inner?.piece.type !== "calls") return undefined;
  const length = opener.length + inner.length;
  const after = text.slice(length);
  if (/^\s*`{0,2}$/.test(after)) return ended ? { ...inner, length: text.length } : "wait";
  return { ...inner, length: length + (/^\s*```/.exec(after)?.[0].length ?? 0) };
}

function readMarkup(text: string, ended: boolean, toolNames: string[]): Scanned {
  if (text[0] === "<") return readTag(text, ended);
  return (text[0] === "`" ? readFence : readJson)(text, ended, toolNames);
}

/** Parts a stream of text into words and markup, holding back only what may yet turn out to be markup. */
export function scanMarkup(
  toolNames: string[],
  onPiece: (piece: Piece) => void,
): { push(delta: string): void; end(): void } {
  let rest = "";
  let scanAt = 0;
  const scan = (ended: boolean) => {
    const starts = /[<[{`]/g;
    const sendWords = (length: number) => {
      if (length > 0) onPiece({ type: "words", text: rest.slice(0, length) });
      rest = rest.slice(length);
    };
    for (let start = starts.exec(rest); start; start = starts.exec(rest)) {
      const verdict = readMarkup(rest.slice(start.index), ended, toolNames);
      if (!verdict) continue;
      sendWords(start.index);
      if (verdict === "wait") return;
      onPiece(verdict.piece);
      rest = rest.slice(verdict.length);
      starts.lastIndex = 0;
    }
    sendWords(rest.length);
  };
  return {
    push(delta) {
      rest += delta;
      if (rest.length < scanAt) return;
      scan(false);
      // What is held is read again only once it has grown by a share, which keeps the whole cost linear.
      scanAt = rest.length + (rest.length >> 5);
    },
    end: () => scan(true),
  };
}
