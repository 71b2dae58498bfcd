import type { ClaimKind } from "@/lib/protocol/trace";
import type { Verdict } from "./judge-clause";

/** Judges `text` as if `lead` stood before it. */
type JudgeCell = (
  lead: string,
  text: string,
  options: { heading: boolean; ignored?: ClaimKind[] },
) => Verdict | null;

const YES = /^(?:[✅✔✓√☑是有]|支持|可以|充足)\ufe0f?$/u;
const NO = /^(?:[❌✖✗×否无]|不支持)\ufe0f?$/u;
/** A heading such as 适配A7M4 or 促销价 names a column; it claims nothing until a cell answers it. */
const NOT_IN_HEADINGS: ClaimKind[] = ["fit", "stock", "discount", "date", "action"];

export const isTableRow = (line: string): boolean => /^\s*\|/.test(line);

/** A tick or a cross, in the words of its heading. */
function spellOut(cell: string, labels: string): string | null {
  const yes = YES.test(cell);
  if (!yes && !NO.test(cell)) return null;
  if (/库存|现货|有货/.test(labels))
    return `${labels.replace(/库存|现货|有货/g, "")}${yes ? "有货" : "缺货"}`;
  return yes ? labels : `${labels}:${/适配|兼容/.test(labels) ? "不适配" : "没有"}`;
}

/**
 * Checks a table's row cell by cell, each under its column's heading and its row's first cell, so products may
 * run either way. Null when the row is about an invented product. `headings` is null for the table's first row.
 */
export function checkRow(line: string, headings: string[] | null, judge: JudgeCell): string | null {
  const cells = line.split("|");
  const first = cells[1]?.trim() ?? "";
  const checked: string[] = [];
  for (const [at, cell] of cells.entries()) {
    const text = cell.trim();
    const labels = headings
      ? `${at > 1 && !/^\d*$/.test(first) ? first : ""} ${headings[at] ?? ""}`.replace("是否", "").trim()
      : "";
    const spelled = spellOut(text, labels);
    const isName = at === 1 || (at === 2 && /^\d*$/.test(first));
    const options = { heading: isName, ignored: !headings || at === 1 ? NOT_IN_HEADINGS : [] };
    const isEmpty = /^[\s:\-—/]*$/.test(text);
    const verdict = isEmpty
      ? null
      : spelled
        ? judge("", spelled, options)
        : judge(labels && at > 1 ? `${labels}:` : "", text, options);
    if (verdict?.invented && headings && isName) return null;
    checked.push(
      verdict ? ` ${verdict.replacement.replace(/^「.*?」/, "").replaceAll("|", "/") || "—"} ` : cell,
    );
  }
  return checked.join("|");
}
