import { Converter } from "opencc-js/t2cn";

const toSimplified = Converter({ from: "t", to: "cn" });
// Taiwan's and Hong Kong's own forms, which the standard table leaves alone.
const REGIONAL_FORMS: Record<string, string> = { 裡: "里", 麵: "面", 妳: "你", 綫: "线", 牀: "床", 麽: "么" };

/** The one form in which text is compared: NFKC, lower case, simplified characters. */
export function normalize(text: string): string {
  return toSimplified(text.normalize("NFKC").toLowerCase()).replace(
    /[裡麵妳綫牀麽]/g,
    (form) => REGIONAL_FORMS[form] ?? form,
  );
}

/** Normalized, with only its letters and digits. */
export function compact(text: string): string {
  return normalize(text).replace(/[^\p{L}\p{N}]+/gu, "");
}
