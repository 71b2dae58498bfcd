/** Text as it can be stored and shown: no control characters but line breaks and tabs, no half characters. */
export function cleanText(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .replace(/\p{Cs}/gu, "\ufffd")
    .trim();
}

/** At most `length` characters, none cut in half. */
export function cutText(text: string, length: number): string {
  return (
    text.length <= length ? text : [...text.slice(0, length * 2)].slice(0, length).join("")
  ).toWellFormed();
}

/** The same, with an ellipsis where something was cut. */
export function clip(text: string, length: number): string {
  const kept = cutText(text, length);
  return kept.length < text.length ? `${kept}…` : kept;
}
