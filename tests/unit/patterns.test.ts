// A pattern takes exponential time only if some repeated group can read one text in two ways. Each such group in the
// source is shown to read every text in one way.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { transformSync } from "esbuild";
import { isSafePattern } from "redos-detector";
import { expect, test } from "vitest";
import { parseAst } from "vitest/node";
import { packageRoot } from "../support/home";

/** A group repeated no more often than this costs a polynomial at worst. */
const FEW = 8;
const REPEATS_A_GROUP = /\)(?:[*+]|\{\d*,\d*\})/;

/** Pattern literals, and strings that may be pieces of patterns. What is put into a template may be anything. */
function patternsIn(code: string, loader = "ts"): string[] {
  const found = [];
  JSON.stringify(parseAst(transformSync(code, { loader }).code), (_, node) => {
    if (node?.regex) found.push(node.regex.pattern);
    else if (node?.type === "Literal" && typeof node.value === "string") found.push(node.value);
    else if (node?.type === "TemplateLiteral")
      found.push(node.quasis.map(({ value }) => value.cooked).join("(?:.+)"));
    return typeof node === "bigint" ? 0 : node;
  });
  // A mask and Markdown's bold are no patterns.
  return found.filter((pattern) => REPEATS_A_GROUP.test(pattern) && !/(?<!\\)\*\*/.test(pattern));
}

function unsafeLoops(pattern: string): string[] {
  const unicode = pattern.includes("\\p{");
  const loops = [];
  visitRegExpAST(new RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode }), {
    onQuantifierEnter({ max, element }) {
      if (max > FEW && /Group$/.test(element.type)) loops.push(element.raw);
    },
  });
  return loops.filter((loop) => !isSafePattern(`^${loop}*$`, { unicode }).safe);
}

test.each([
  "/(\\d+\\s*)+x/",
  "/已(?:通过|通|过)*了/",
  'new RegExp("(?:[a-z]{2,}-?)+$")',
  ["new RegExp(`$", "{WORD}*`)"].join(""),
])("%s is found out", (code) => expect(patternsIn(`use(${code})`).flatMap(unsafeLoops)).toHaveLength(1));

test("no pattern in the source can take exponential time", () => {
  const files = ["app", "db", "lib"].flatMap((folder) =>
    readdirSync(join(packageRoot, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const patterns = files
    .filter((file) => /(?<!\.d)\.tsx?$/.test(file))
    .flatMap((file) =>
      patternsIn(readFileSync(join(packageRoot, file), "utf8"), file.split(".").at(-1)).map((pattern) => ({
        file,
        pattern,
      })),
    );
  expect(patterns.length).toBeGreaterThan(20);
  expect(
    patterns.flatMap(({ file, pattern }) => unsafeLoops(pattern).map((loop) => `${file}: ${loop}`)),
  ).toEqual([]);
}, 60_000);
