import { type ReactNode, useEffect, useState } from "react";
import { Markdown } from "./markdown/markdown";

const FRAME_MS = 32;

/** Text arrives in clauses and is let out evenly, the faster the more of it waits. */
export function ReplyText({ text, streaming }: { text: string; streaming: boolean }): ReactNode {
  const [shown, setShown] = useState(streaming ? 0 : Number.POSITIVE_INFINITY);
  useEffect(() => {
    if (shown >= text.length) return;
    if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches)
      return setShown(text.length);
    const next = shown + Math.ceil((text.length - shown) / (streaming ? 10 : 3));
    const splitsPair = /[\ud800-\udbff]/.test(text[next - 1] ?? "");
    const timer = setTimeout(() => setShown(splitsPair ? next + 1 : next), FRAME_MS);
    return () => clearTimeout(timer);
  }, [shown, text, streaming]);

  // A clause can end inside bold text, whose stars should not show until the rest arrives.
  const unclosed = streaming && text.split("**").length % 2 === 0;
  const source = unclosed ? `${text.trimEnd()}**`.replace(/\*{4}$/, "") : text;
  return (
    <div className="dg-bubble dg-markdown">
      <Markdown source={source} shown={Math.max(shown, 1)} />
    </div>
  );
}
