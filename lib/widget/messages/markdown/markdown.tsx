import { createElement, Fragment, type ReactNode, useEffect, useMemo, useState } from "react";
import type { MarkdownNode } from "./parse-markdown";
import { linkify, TextLink } from "./text-link";

const TAGS: Record<string, string> = {
  paragraph: "p",
  strong: "strong",
  emphasis: "em",
  codeText: "code",
  codeFenced: "pre",
  blockQuote: "blockquote",
  thematicBreak: "hr",
  tableHead: "thead",
  tableBody: "tbody",
  tableRow: "tr",
  tableHeader: "th",
  tableData: "td",
};
const TEXT = /^(data|codeTextData|characterEscapeValue|autolinkEmail)$/;
const UNSEEN = /^(resource|codeFencedFence|tableDelimiterRow|listItemPrefix)$/;

function find(node: MarkdownNode, type: string): MarkdownNode | undefined {
  return node.type === type ? node : node.children.map((child) => find(child, type)).find(Boolean);
}

function listItems(list: MarkdownNode): MarkdownNode[][] {
  const items: MarkdownNode[][] = [];
  for (const child of list.children) {
    if (child.type === "listItemPrefix") items.push([]);
    items[items.length - 1]?.push(child);
  }
  return items;
}

/** Builds elements, never HTML, from the source up to the offset `shown`. */
function draw(root: MarkdownNode, source: string, shown: number): ReactNode {
  const slice = (node?: MarkdownNode) => (node ? source.slice(node.start, Math.min(node.end, shown)) : "");
  const visit = (node: MarkdownNode, within: string): ReactNode => {
    const { type, start, children } = node;
    if (start >= shown || UNSEEN.test(type)) return null;
    const inside = /^(paragraph|link)$/.test(type) ? type : within;
    const wrap = (tag: string | typeof Fragment, nodes = children) =>
      createElement(tag, null, ...nodes.map((child) => visit(child, inside)));

    if (TEXT.test(type)) return within === "link" ? slice(node) : linkify(slice(node));
    // The stars of 120*80*50 are multiplication signs.
    if (type === "emphasis" && /\w/.test(source[start - 1] ?? "")) return slice(node);
    switch (type) {
      case "lineEnding":
        return within ? "\n" : null;
      case "codeFlowValue":
        return `${slice(node)}\n`;
      case "autolinkProtocol":
        return linkify(slice(node));
      case "link": {
        const target = find(node, "resourceDestinationString");
        return (
          <TextLink to={target ? source.slice(target.start, target.end) : ""}>{wrap(Fragment)}</TextLink>
        );
      }
      case "atxHeading":
        return <p>{wrap("strong")}</p>;
      case "table":
        return (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          <div className="dg-table" tabIndex={0}>
            {wrap("table")}
          </div>
        );
      case "listOrdered":
      case "listUnordered":
        return createElement(
          type === "listOrdered" ? "ol" : "ul",
          { start: Number(slice(find(node, "listItemValue"))) || undefined },
          ...listItems(node).map((item) => (item[0]?.start ?? 0) < shown && wrap("li", item)),
        );
      default:
        return wrap(TAGS[type] ?? Fragment);
    }
  };
  return visit(root, "");
}

/** Whatever could be Markdown. Any other text is only paragraphs. */
const MARKUP = /[*_`#<>|[\\]|^\s*(?:[-+]|\d+[.)])|^[ \t]/m;

let loaded: typeof import("./parse-markdown") | undefined;

/** The parser is two fifths of the chat's code, so it is fetched apart. Where that fails, markup shows as written. */
export async function loadMarkdown(): Promise<void> {
  loaded ??= await import("./parse-markdown").catch(() => undefined);
}

/** Images give their description and raw HTML stays text. `shown` counts characters of `source`. */
export function Markdown({ source, shown = source.length }: { source: string; shown?: number }): ReactNode {
  const [, setTried] = useState(false);
  const isMarked = MARKUP.test(source);
  const parser = isMarked ? loaded : undefined;
  useEffect(() => {
    if (isMarked && !parser) loadMarkdown().then(() => setTried(true));
  }, [isMarked, parser]);
  const root = useMemo(() => parser?.parseMarkdown(source), [parser, source]);
  if (root) return draw(root, source, shown);
  const paragraphs = source
    .slice(0, shown)
    .trim()
    .split(/\n\s*\n/);
  return createElement(
    Fragment,
    null,
    ...paragraphs.map((text) => createElement("p", null, ...linkify(text))),
  );
}
