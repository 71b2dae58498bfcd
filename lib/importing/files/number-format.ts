import { format } from "numfmt";

/** A stored number as text. */
export type NumberFormat = (stored: string) => string;

const DAY_SECONDS = 86_400;
/** Excel counts days from 1899-12-30, or in some workbooks from 1904. */
const DAYS_BEFORE_1970 = { usual: 25_569, from1904: 24_107 };

/** The formats that a workbook names by number alone, as far as they matter here. */
const BUILT_IN: [code: string, ids: number[]][] = [
  ["0", [1, 3, 5, 6, 37, 38, 41, 42]],
  ["0.00", [2, 4, 7, 8, 39, 40, 43, 44]],
  ["0%", [9]],
  ["0.00%", [10]],
  ["y-m-d", [14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 57, 58]],
  ["h:mm", [18, 19, 20, 21, 32, 33, 45, 46, 47, 55, 56]],
];

export const builtInFormat = (id: number): string => BUILT_IN.find(([, ids]) => ids.includes(id))?.[0] ?? "";

const TOKEN = /"[^"]*"|\[[^\]]*\]|[\\!_*].|general|G\/通用格式|./gi;
const isDigit = (token: string): boolean => /^[0#?]$/.test(token);
const isGeneral = (token: string): boolean => /^(general|G\/通用格式)$/i.test(token);

/** What a token prints of its own. Padding, colours and thousands separators are left out. */
function literal(token: string): string {
  if (/^[_*,@]/.test(token)) return "";
  if (token.startsWith("[")) return /^\[\$([^\]-]*)/.exec(token)?.[1] ?? "";
  return token.replace(/^["\\!]|(?<=.)"$/g, "");
}

/** Excel keeps 15 digits. A longer number that has been through a float is shown as Excel shows it. */
export function generalFormat(stored: string): string {
  const value = Number(stored);
  if (Math.abs(value) < 1e15) return String(Number(value.toPrecision(15)));
  const intact = Number.isSafeInteger(value)
    ? value % 10 !== 0
    : /^\d+$/.test(stored) &&
      !/^\d{15}0+$/.test(stored) &&
      stored !== String(value) &&
      BigInt(stored) !== BigInt(value);
  return intact ? stored : value.toExponential(5).toUpperCase();
}

/** A date is written whole, whatever part of it the sheet shows. */
function dateFormat(from1904: boolean): NumberFormat {
  return (stored) => {
    const days = Number(stored) - DAYS_BEFORE_1970[from1904 ? "from1904" : "usual"];
    const wallClock = new Date(Math.round(days * DAY_SECONDS) * 1000).toJSON();
    if (wallClock?.length !== 24) return generalFormat(stored);
    if (Number(stored) < 1) return wallClock.slice(11, 19);
    return wallClock.slice(0, 19).replace("T00:00:00", "").replace("T", " ");
  };
}

function digitsFormat(tokens: string[]): NumberFormat {
  const code = tokens
    .map((token) =>
      /^[0#?.%]$/.test(token) ? token.replace("?", "#") : literal(token).replace(/./gs, "\\$&"),
    )
    .join("")
    // With no 0 before the point, a half would be .5 and a zero nothing.
    .replace(/^([^0.]*)#(?=[^0#.]*(?:\.|$))/, (_, before) => `${before}0`)
    .replace(/^\./, "0.");
  return (stored) =>
    Math.abs(Number(stored)) < 1e15
      ? format(code, Number(stored), { throws: false, invalid: generalFormat(stored) }).replace(
          /(?<=\d)\.(?!\d)/,
          "",
        )
      : generalFormat(stored);
}

/**
 * Writes numbers as a format code shows them. Only its first section counts: the others show 0 as a dash
 * or as nothing, which would read as an empty cell.
 */
export function numberFormat(code: string, from1904: boolean): NumberFormat {
  const all: string[] = code.match(TOKEN) ?? [];
  const tokens = all.slice(0, all.includes(";") ? all.indexOf(";") : undefined);
  const marks = tokens.filter((token) => token.length === 1).join("");
  if (tokens.some(isGeneral))
    return (stored) => tokens.map((one) => (isGeneral(one) ? generalFormat(stored) : literal(one))).join("");
  if (/[ymdhs]/i.test(marks) && !/#|^[^s]*0/i.test(marks)) return dateFormat(from1904);
  // Exponents, fractions, scaled thousands and conditions would hide digits that the cell holds.
  const hidesDigits =
    /e[+-]|\/[?#\d]|[0#],(?![0#])/i.test(marks) || tokens.some((token) => /^(\[[<>=]|[\\!"]\.)/.test(token));
  return tokens.some(isDigit) && !hidesDigits ? digitsFormat(tokens) : generalFormat;
}
