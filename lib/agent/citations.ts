/** What a model writes to say that none of the products before it is to be shown. */
export const NONE = "无";

/** A SKU may be any text, so only those that the model was given are known to be one; a code is taken for one anyway. */
const CODE = /^(?=.*\d)[\w./#-]+$/;
const LONGEST = 64;

export interface CitationReader {
  /** Takes the model's next characters and returns them without citations. */
  push(delta: string): string;
  flush(): string;
}

/** Takes `[SKU]` out of a stream of text, and reports each. A Markdown link's `[text](…)` is left alone. */
export function readCitations(known: ReadonlySet<string>, onCited: (sku: string) => void): CitationReader {
  let held = "";
  const isSku = (text: string): boolean => text === NONE || known.has(text) || CODE.test(text);
  const strip = (text: string): string =>
    text.replace(/ ?[[【]([^[\]【】\n]{1,64})[\]】](?!\()/g, (whole, inner: string) => {
      const skus = known.has(inner) ? [inner] : inner.trim().split(/\s*[,，、]\s*/);
      // A title's own 【M9】 is no citation.
      if (!skus.every((sku) => (whole.endsWith("】") ? known.has(sku) || sku === NONE : isSku(sku))))
        return whole;
      skus.forEach(onCited);
      return "";
    });
  return {
    push(delta) {
      const text = held + delta;
      const open = / ?[[【][^[\]【】\n]*[\]】]?$| $/.exec(text.slice(-LONGEST - 3))?.[0] ?? "";
      held = open;
      return strip(text.slice(0, text.length - open.length));
    },
    flush() {
      const rest = strip(held);
      held = "";
      return rest;
    },
  };
}
