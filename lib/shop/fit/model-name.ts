import { normalize } from "@/db/shop/search/normalize";
import { parseNumber } from "../language/numerals";

const ROMAN = ["ii", "iii", "iv", "v", "vi", "vii", "viii"];
const NUMERAL = "(viii|vii|iii|ii|iv|vi|v)";
const generation = (numeral: string): string => ` ${ROMAN.indexOf(numeral) + 2} `;

/**
 * A model's name as words and numbers, with every way of writing a generation reduced to its number:
 * A7M4, α7 IV, a7 Mark 4 and A7四代 all give a, 7, 4.
 */
export function modelParts(name: string): string[] {
  const plain = normalize(name)
    .replaceAll("α", "a")
    .replaceAll("+", " plus ")
    .replace(/第?([一二两三四五六七八九十]|\d)代/g, (_, number: string) => ` ${parseNumber(number)} `)
    .replace(/(?:mark|mk|马克)[\s.]*(?=[iv\d])/g, " ")
    .replace(new RegExp(`(?<=\\d[a-z]??|[a-z\\d][\\s-]+)${NUMERAL}(?![a-z\\d])`, "g"), generation)
    .replace(/(?<=[a-z])(iii|ii)(?![a-z\d])/g, generation)
    .replace(/(?<=\d[a-z]?[\s-]?)m(?=[2-9](?!\d))/g, " ");
  const parts = plain.match(/\d+|[a-z]+|\p{L}/gu) ?? [];
  // The first generation goes by the bare name.
  return /(?:[第\s]1|一|初)代$/.test(name) ? parts.slice(0, name.endsWith("初代") ? -2 : -1) : parts;
}

/** The pattern of a series: R5 and R8 share one, as do A7M3 and A7M4. */
export function seriesOf(parts: string[]): string {
  return parts.join(" ").replace(/\d/g, "#");
}
