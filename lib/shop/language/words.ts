const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** A text cut into dictionary words. What the dictionary lacks, such as most product names, comes a character at a time. */
export function wordsOf(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}
