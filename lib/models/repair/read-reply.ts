import type { ModelEvent } from "../types";
import type { Track } from "../wire/write-deltas";
import type { WrittenCall } from "./parse-calls";
import { type Piece, scanMarkup } from "./scan-markup";

export interface Reply {
  text: string;
  thinking: string;
  /** Calls that were written as text. */
  calls: WrittenCall[];
  /** The reply began in the middle of its thinking, with no opener. */
  beganThinking: boolean;
}

export interface ReplyReader {
  push(track: Track, delta: string): void;
  /** `cut`: the reply ran into its output limit. */
  end(cut: boolean): Reply;
}

/**
 * Separates thinking, answer and leaked calls, with the same result however the stream is cut. With
 * `holdForCloser`, for a model whose template opens the thinking itself, text waits until its track is known.
 */
export function readReply(
  options: { toolNames: string[]; holdForCloser: boolean },
  emit: (event: ModelEvent) => void,
): ReplyReader {
  const written = { text: "", thinking: "" };
  const inThinking: (Piece & { type: "calls" })[] = [];
  let inText: typeof inThinking = [];
  let mode: Track | "held" | "made-up" = options.holdForCloser ? "held" : "text";
  let held = "";
  let sawThinkTag = false;
  let beganThinking = false;

  const write = (track: Track, words: string) => {
    const delta = written[track] ? words : words.trimStart();
    if (!delta) return;
    written[track] += delta;
    emit({ type: track, delta });
  };
  const release = (track: Track) => {
    write(track, held);
    held = "";
  };

  const closeUnopenedThinking = () => {
    if (written.text) emit({ type: "reset" });
    held = written.text + held;
    beganThinking = held.trim() !== "" && !written.thinking;
    written.text = "";
    release("thinking");
    inThinking.push(...inText);
    inText = [];
  };

  const content = scanMarkup(options.toolNames, (piece) => {
    if (mode === "made-up") return;
    switch (piece.type) {
      case "words":
        if (mode !== "held") return write(mode, piece.text);
        // An empty delta opens the thinking row without showing anything.
        if (!held) emit({ type: "thinking", delta: "" });
        held += piece.text;
        return;
      case "calls":
        return void (mode === "thinking" ? inThinking : inText).push(piece);
      case "made-up-result":
        // Whatever follows rests on a result that no tool gave.
        if (mode !== "thinking" && inText.length > 0) mode = "made-up";
        return;
      case "think":
      case "end-think":
        if (piece.type === "think") release("text");
        else if (!sawThinkTag) closeUnopenedThinking();
        mode = piece.type === "think" ? "thinking" : "text";
        sawThinkTag = true;
    }
  });
  const reasoning = scanMarkup(options.toolNames, (piece) => {
    if (piece.type === "words") write("thinking", piece.text);
    if (piece.type === "calls") inThinking.push(piece);
  });

  return {
    push(track, delta) {
      if (track === "text") return content.push(delta);
      // The server is separating the thinking itself, so no closer will come.
      if (mode === "held" && !held.trim()) mode = "text";
      reasoning.push(delta);
    },
    end(cut) {
      reasoning.end();
      content.end();
      release(cut ? "thinking" : "text");
      const text = written.text.trim();
      // Bare JSON in the thinking of a reply that then answers was only a draft.
      const leaked = inText.length > 0 ? inText : inThinking.filter(({ tagged }) => tagged || !text);
      const calls = leaked.flatMap((piece) => piece.calls);
      return { text, thinking: written.thinking.trim(), calls, beganThinking };
    },
  };
}
