/**
 * Tokens in a text, erring high for tokenizers that know Chinese: one for each Chinese character and each
 * digit, and less for letters and JSON's punctuation. A model's reported usage corrects it from there.
 */
export function estimateTokens(text: string): number {
  let tenths = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const lower = code | 0x20;
    if (code > 0x7f || (code >= 0x30 && code <= 0x39)) tenths += 10;
    else if (code === 0x20 || (lower >= 0x61 && lower <= 0x7a)) tenths += 3;
    else tenths += 5;
  }
  return Math.ceil(tenths / 10);
}
