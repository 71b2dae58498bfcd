// An esbuild plugin that keeps about 5 kB of micromark, which the panel never runs, out of its bundle.
import { readFile } from "node:fs/promises";
import { codes, constants, types } from "micromark-util-symbol";

/** The constructs that parse-markdown.ts switches off; micromark needs only their names to pass them by. */
const SWITCHED_OFF =
  /core-commonmark[\\/]lib[\\/](html-flow|html-text|character-reference|code-indented|definition|setext-underline)\.js$/;

export const leanMicromark = {
  name: "lean-micromark",
  setup(build) {
    build.onLoad({ filter: SWITCHED_OFF }, ({ path }) => {
      const name = SWITCHED_OFF.exec(path)[1].replace(/-(\w)/, (_, letter) => letter.toUpperCase());
      return { contents: `export const ${name} = { name: "${name}" };` };
    });
    // micromark's own packages ship with these tables inlined; the CJK extension does not.
    build.onLoad({ filter: /micromark-extension-cjk-friendly.*\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(
        /(?<![\w.])(codes|constants|types)\.(\w+)/g,
        (written, table, key) => JSON.stringify({ codes, constants, types }[table][key]) ?? written,
      ),
    }));
  },
};
