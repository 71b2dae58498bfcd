const DIGITS = ["零〇", "一壹幺", "二两贰俩", "三叁仨", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"];
const UNITS: Record<string, number> = {
  十: 10,
  拾: 10,
  百: 100,
  佰: 100,
  千: 1e3,
  仟: 1e3,
  k: 1e3,
  万: 1e4,
  w: 1e4,
};

/**
 * One number as people write it: 1,299, 1k, 1.2万, 一千零五, and the spoken short forms 两百五 and 1万2.
 * Null for anything else, a range such as 两三百 included.
 */
export function parseNumber(text: string): number | null {
  const written = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s|,(?=\d{3}(?!\d))/g, "")
    .replaceAll("兩", "两")
    .replaceAll("萬", "万");
  if (/^\d+(\.\d+)?$/.test(written)) return Number(written);
  const spelled = written
    .replace(/[^\d.]/g, (character) => {
      const digit = DIGITS.findIndex((forms) => forms.includes(character));
      return digit < 0 ? character : `<${digit}>`;
    })
    .replace(/点((?:<\d>)+)/, (_, decimals: string) => `.${decimals.replace(/\D/g, "")}`);
  const [, whole = "", decimals, scale = ""] = /^(.*[^\d])(\.\d+)([千万]?)$/.exec(spelled) ?? [];
  const value = decimals ? sumPlaces(whole) : sumPlaces(spelled);
  if (value === null) return null;
  return Number(((value + Number(decimals ?? 0)) * (UNITS[scale] ?? 1)).toFixed(6));
}

/** Adds up digits and units; a Chinese digit arrives as `<5>`. */
function sumPlaces(spelled: string): number | null {
  const tokens = spelled.match(/<\d>|\d+(?:\.\d+)?|./g);
  if (!tokens) return null;
  let total = 0;
  let pending: number | null = null;
  let lastUnit = Number.POSITIVE_INFINITY;
  let afterZero = false;
  for (const token of tokens) {
    const unit = UNITS[token];
    if (unit === 1e4) {
      if (total >= 1e4 || (total === 0 && pending === null)) return null;
      total = (total + (pending ?? 0)) * unit;
    } else if (unit) {
      if (unit >= lastUnit || (pending === null && unit !== 10)) return null;
      total += (pending ?? 1) * unit;
    } else if (!/\d/.test(token) || pending !== null) {
      return null;
    } else if (token === "<0>" && total > 0) {
      afterZero = true;
    } else {
      pending = Number(token.replace(/[<>]/g, ""));
    }
    if (unit) [pending, lastUnit, afterZero] = [null, unit, false];
  }
  // A lone last digit takes the next place down: 两百五 is 250, while 两百零五 is 205.
  const shortForm = pending !== null && pending < 10 && total > 0 && !afterZero;
  return total + (pending ?? 0) * (shortForm ? lastUnit / 10 : 1);
}

/** What stands before 折, in hundredths: 8.5, 85 and 八五 are all 850. */
export function parseRate(text: string): number | null {
  const [, whole = text, tenths = "零"] = /^([^.点十])([^.点十])$/.exec(text) ?? [];
  const [a, b] = [parseNumber(whole), parseNumber(tenths)];
  return a === null || b === null || text === "10" ? null : Math.round(a * 100 + b * 10);
}
