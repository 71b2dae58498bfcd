// Writes dist/widget: the loader, and the panel under a hashed name with its compressed copies.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";
import { leanMicromark } from "./lean-micromark.mjs";
import { root } from "./run.mjs";
import { checkWidget } from "./widget-limits.mjs";

async function bundle(entry, options) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    legalComments: "none",
    target: ["safari14.1", "chrome86", "firefox90"],
    ...options,
  });
  return outputFiles[0].text;
}

const css = await bundle("lib/widget/panel/panel.css");
const panel = await bundle("lib/widget/panel/main.tsx", {
  format: "esm",
  alias: { react: "preact/compat", "react-dom": "preact/compat" },
  plugins: [leanMicromark],
  define: { PANEL_CSS: JSON.stringify(css) },
  // Safari 14 has destructuring, but for one corner that esbuild cannot rewrite and that we do not use.
  supported: { destructuring: true },
});
const name = `panel-${createHash("sha256").update(panel).digest("hex").slice(0, 10)}`;
// A function that the route calls with the shop's settings.
const loader = await bundle("lib/widget/loader/main.ts", {
  format: "esm",
  define: { PANEL_PATH: JSON.stringify(`/widget/${name}`) },
  supported: { destructuring: true },
  banner: { js: '(SETTINGS=>{"use strict";' },
  footer: { js: "})" },
});

const { loaderBytes, panelBytes } = checkWidget({ loader, panel });
const folder = join(root, "dist/widget");
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "loader.js"), loader);
for (const [file, text] of Object.entries({ [`${name}.js`]: panel, [`${name}.css`]: css })) {
  writeFileSync(join(folder, file), text);
  writeFileSync(join(folder, `${file}.gzip`), gzipSync(text, { level: 9 }));
  writeFileSync(join(folder, `${file}.br`), brotliCompressSync(text));
}
console.log(`聊天窗口：加载器 ${loaderBytes} 字节，面板 ${panelBytes} 字节（gzip）`);
