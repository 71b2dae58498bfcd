import { compile, type FormatCallback } from "html-to-text";

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  // An accordion's `summary` and a list's `dt` are questions, below any real heading.
  builder.addLiteral(`${"#".repeat(Number(element.name?.[1]) || 6)} `);
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 1, blockTransform: (text) => text.replace(/\s+/g, " ") });
};

const row: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  for (const cell of element.children.filter(({ name }) => name === "td" || name === "th")) {
    walk(cell.children, builder);
    builder.addLiteral("\t");
  }
  // A table that only lays a page out has whole sections in its cells.
  const join = (text: string): string =>
    /^#+ /m.test(text)
      ? text
      : text
          .replace(/\t\s*$/, "")
          .replace(/\s*\t\s*/g, " | ")
          .replace(/\n+/g, " ");
  builder.closeBlock({ trailingLineBreaks: 1, blockTransform: join });
};

const formatted = (format: string, selectors: string) =>
  selectors.split(" ").map((selector) => ({ selector, format }));

const converter = (base: string) =>
  compile({
    wordwrap: false,
    limits: { maxDepth: 200 },
    baseElements: { selectors: [base], returnDomByDefault: base === "body" },
    formatters: { heading, row },
    selectors: [
      { selector: "a", options: { ignoreHref: true } },
      { selector: "ul", options: { itemPrefix: "- " } },
      ...formatted("heading", "h1 h2 h3 h4 h5 h6 summary dt"),
      ...formatted("block", "table dd details"),
      ...formatted("row", "tr"),
      ...formatted(base === "title" ? "inline" : "skip", "title"),
      ...formatted("skip", "head script style template noscript iframe img svg hr select textarea"),
      ...formatted("skip", "nav aside footer body>header [role=navigation] [role=banner] [role=contentinfo]"),
    ],
  });

const [main, body, title] = ["main", "body", "title"].map(converter);

/** A page's own words, with Markdown's headings and without its menus. */
export function readHtml(html: string): { title?: string; text: string } {
  return { title: title?.(html).split("\n")[0], text: main?.(html).trim() || body?.(html) || "" };
}
