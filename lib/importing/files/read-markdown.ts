import { InputProblem } from "../problems";
import type { Sheet } from "../table/types";
import type { Warn } from "../types";

interface Section {
  line: number;
  depth: number;
  heading: string;
  parent?: string;
  body: string[];
}

function sectionsOf(text: string, warn: Warn): Section[] {
  const lines = text.split(/\r\n|\n|\r/);
  const frontMatterEnd = lines[0] === "---" ? lines.indexOf("---", 1) : -1;
  const sections: Section[] = [];
  let fenced = false;
  for (let at = frontMatterEnd + 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (/^\s*(```|~~~)/.test(line)) fenced = !fenced;
    // Chinese writers often leave out the space after the hashes.
    const hashed = /^ {0,3}(#{1,6})(?:\s+|(?=\p{Script=Han}))(.+?)[\s#]*$/u.exec(line);
    const underline = line.trim() && !lines[at - 1]?.trim() && /^(={3,}|-{3,})\s*$/.exec(lines[at + 1] ?? "");
    if (fenced || !(hashed || underline)) {
      if (sections.length === 0 && line.trim()) warn("第一个标题之前的文字没有导入。", at + 1);
      sections.at(-1)?.body.push(line.trimEnd());
      continue;
    }
    const depth = hashed?.[1]?.length ?? (lines[at + 1]?.startsWith("=") ? 1 : 2);
    const heading = (hashed?.[2] ?? line).replace(/^\*\*(.+)\*\*$/, "$1").trim();
    const parent = sections.findLast((section) => section.depth < depth)?.heading;
    sections.push({ line: at + 1, depth, heading, parent, body: [] });
    if (!hashed) at++;
  }
  return sections;
}

/** Policies from Markdown: a heading is the question, the text under it the answer. */
export function readMarkdown(text: string, warn: Warn): Sheet {
  const sections = sectionsOf(text, warn);
  if (sections.length === 0) {
    throw new InputProblem("没有找到标题。请在每条政策前写一行标题，如“## 如何退货”。");
  }
  const uses = new Map<string, number>();
  for (const { heading } of sections) uses.set(heading, (uses.get(heading) ?? 0) + 1);
  const rows = sections.flatMap(({ line, depth, heading, parent, body }, index) => {
    const answer = body.join("\n").trim();
    if (!answer && (sections[index + 1]?.depth ?? 0) <= depth) warn("这个标题下没有内容，没有导入。", line);
    const question = parent && uses.get(heading) !== 1 ? `${parent}：${heading}` : heading;
    return answer ? [{ number: line, cells: [question, answer] }] : [];
  });
  return { rows: [{ number: 0, cells: ["问题", "答案"] }, ...rows] };
}
