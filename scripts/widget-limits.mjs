import { gzipSync } from "node:zlib";

export const LOADER_LIMIT = 3000;
export const PANEL_LIMIT = 50_000;

/** As long as the configuration allows, with a title that does not compress. */
const LARGEST_SETTINGS = JSON.stringify({
  title: String.fromCodePoint(...Array.from({ length: 30 }, (_, index) => 0x4e00 + index * 677)),
  color: "#1a7b9e",
  position: "right",
  offsetX: 387,
  offsetY: 296,
});

/** Gives the gzipped sizes, and throws for a bundle that must not ship. The panel holds its styles. */
export function checkWidget({ loader, panel, parts = [] }) {
  const loaderBytes = gzipSync(`${loader}(${LARGEST_SETTINGS});`, { level: 9 }).length;
  const panelBytes = gzipSync(panel, { level: 9 }).length;
  const partBytes = parts.reduce((sum, part) => sum + gzipSync(part, { level: 9 }).length, 0);
  const faults = [
    loaderBytes > LOADER_LIMIT && `The loader is ${loaderBytes} bytes gzipped; the limit is ${LOADER_LIMIT}.`,
    panelBytes > PANEL_LIMIT && `The panel is ${panelBytes} bytes gzipped; the limit is ${PANEL_LIMIT}.`,
    /\(\?<[=!]/.test(loader + panel + parts) &&
      "The widget holds a regex lookbehind, which Safari before 16.4 rejects.",
  ].filter(Boolean);
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return { loaderBytes, panelBytes, partBytes };
}
