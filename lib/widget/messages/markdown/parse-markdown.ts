import { parse, postprocess, preprocess } from "micromark";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { gfmTable } from "micromark-extension-gfm-table";

/** One of micromark's tokens, with its offsets in the source. */
export interface MarkdownNode {
  type: string;
  start: number;
  end: number;
  children: MarkdownNode[];
}

// What is switched off stays on the screen as the plain text that it was.
const PLAIN = ["htmlFlow", "htmlText", "characterReference", "codeIndented", "definition", "setextUnderline"];

export function parseMarkdown(source: string): MarkdownNode {
  const parser = parse({ extensions: [cjkFriendlyExtension(), gfmTable(), { disable: { null: PLAIN } }] });
  const root: MarkdownNode = { type: "root", start: 0, end: source.length, children: [] };
  const open = [root];
  for (const [step, token] of postprocess(parser.document().write(preprocess()(source, undefined, true)))) {
    if (step === "exit") {
      open.shift();
      continue;
    }
    const node = { type: token.type, start: token.start.offset, end: token.end.offset, children: [] };
    open[0]?.children.push(node);
    open.unshift(node);
  }
  return root;
}
