import { Converter } from "opencc-js/t2cn";

const toSimplified = Converter({ from: "t", to: "cn" });
// Taiwan's and Hong Kong's own forms, which the standard table leaves alone.
const REGIONAL_FORMS: Record<string, string> = { 裡: "里", 麵: "面", 妳: "你", 綫: "线", 牀: "床", 麽: "么" };

function simplify(text: string): string {
  return toSimplified(text).replace(/[裡麵妳綫牀麽]/g, (form) => REGIONAL_FORMS[form] ?? form);
}

// A memo by code unit: most text has nothing to convert, and asking the converter is the dearest part of a search.
const converts: (boolean | undefined)[] = new Array(0x10000);

function needsConverting(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x3400) continue;
    converts[code] ??= simplify(text.charAt(at)) !== text.charAt(at);
    if (converts[code]) return true;
  }
  return false;
}

/** The one form in which text is compared: NFKC, lower case, simplified characters. */
export function normalize(text: string): string {
  const plain = text.normalize("NFKC").toLowerCase();
  return needsConverting(plain) ? simplify(plain) : plain;
}

/** Normalized, with only its letters and digits. */
export function compact(text: string): string {
  return normalize(text).replace(/[^\p{L}\p{N}]+/gu, "");
}
