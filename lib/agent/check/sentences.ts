/** A sentence with no end in sight is cut at this length, which bounds the work on it. */
const LONGEST = 1000;
/** Its stop, with any closing marks and citation that follow. A full stop in Latin text needs a space after it. */
const END =
  /\n|(?:[。！？]|[!?](?![[\w])|(?<![\d.])\.(?=\s))[。！？!?」”’）)]*(?: ?\[[^[\]\n]{1,64}\](?!\())*/g;
/** What may still turn out to be part of an ending. */
const UNSETTLED = /^(?:\*| ?(?:\[[^\]\n]{0,64})?)$/;

/** The stars of a mask, as in 王**， or 138****1234, open nothing. */
const isInBold = (text: string): boolean =>
  /\*\*[^*\p{P}\s]/u.test(text) && text.replace(/\*{3,}/g, "").split("**").length % 2 === 0;

/** A table's row is one sentence, and bold text is not parted from its closing stars. */
function firstLength(text: string): number {
  for (const { 0: stop, index } of text.slice(0, LONGEST).matchAll(/^\s*\|/.test(text) ? /\n/g : END)) {
    const length = index + stop.length;
    if (stop === "\n" || !isInBold(text.slice(0, length))) return length;
    if (text.startsWith("**", length)) return length + 2;
  }
  return LONGEST;
}

/** Cuts a stream into sentences, which join to the very text. The cuts do not depend on how it was chunked. */
export function createSplitter(): { push(delta: string): string[]; flush(): string[] } {
  let held = "";
  const cut = (whole: boolean): string[] => {
    const sentences: string[] = [];
    while (held) {
      const length = firstLength(held);
      if (!whole && held[length - 1] !== "\n" && UNSETTLED.test(held.slice(length))) break;
      sentences.push(held.slice(0, length));
      held = held.slice(length);
    }
    return sentences;
  };
  return {
    push(delta) {
      held += delta;
      return cut(false);
    },
    flush: () => cut(true),
  };
}

export function sentencesOf(text: string): string[] {
  const splitter = createSplitter();
  return [...splitter.push(text), ...splitter.flush()];
}
