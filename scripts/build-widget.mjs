// Writes dist/widget: the loader, and the panel and its on-demand parts under hashed names, with compressed copies.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";
import { root } from "./run.mjs";
import { checkWidget } from "./widget-limits.mjs";

const hashOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 10);

async function bundle(entry, options) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    charset: "utf8",
    legalComments: "none",
    target: ["safari14.1", "chrome86", "firefox90"],
    // Safari 14 has destructuring, but for one corner that esbuild cannot rewrite and that we do not use.
    supported: { destructuring: true },
    ...options,
  });
  return outputFiles[0].text;
}

const parts = {};
/** Each `import()` is a bundle of its own. esbuild's `splitting` would make the panel wait for a shared one. */
const onDemand = {
  name: "on-demand",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const part = await bundle(join(resolveDir, path));
      const file = `part-${hashOf(part)}.js`;
      parts[file] = part;
      return { path: `./${file}`, external: true };
    });
  },
};

const css = await bundle("lib/widget/panel/panel.css");
const panel = await bundle("lib/widget/panel/main.tsx", {
  alias: { react: "preact/compat", "react-dom": "preact/compat" },
  plugins: [onDemand],
  define: { PANEL_CSS: JSON.stringify(css) },
});
const name = `panel-${hashOf(panel)}`;
// A function that the route calls with the shop's settings.
const loader = await bundle("lib/widget/loader/main.ts", {
  define: { PANEL_PATH: JSON.stringify(`/widget/${name}`) },
  banner: { js: '(SETTINGS=>{"use strict";' },
  footer: { js: "})" },
});

const { loaderBytes, panelBytes, partBytes } = checkWidget({ loader, panel, parts: Object.values(parts) });
const folder = join(root, "dist/widget");
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "loader.js"), loader);
for (const [file, text] of Object.entries({ [`${name}.js`]: panel, [`${name}.css`]: css, ...parts })) {
  writeFileSync(join(folder, file), text);
  writeFileSync(join(folder, `${file}.gzip`), gzipSync(text, { level: 9 }));
  writeFileSync(join(folder, `${file}.br`), brotliCompressSync(text));
}
console.log(
  `聊天窗口：加载器 ${loaderBytes} 字节，面板 ${panelBytes} 字节，按需加载 ${partBytes} 字节（gzip）`,
);
