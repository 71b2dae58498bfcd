import { afterAll, beforeAll, expect, it } from "vitest";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";

const home = makeHome({ shop: { name: "很长的店名".repeat(200) } });
let server: Awaited<ReturnType<typeof startDaogou>>;
const get = (path, headers = {}) => fetch(server.url + path, { headers, redirect: "manual" });
const panelPath = async () => /\/widget\/panel-\w+/.exec(await (await get("/widget.js")).text())[0];

beforeAll(async () => {
  server = await startDaogou(home.path);
});
afterAll(async () => {
  await server.stop();
  home.remove();
});

it("serves the loader within 3 kB, and anew only when a setting has changed", async () => {
  const response = await get("/widget.js", { "accept-encoding": "gzip" });
  expect(response.headers.get("content-encoding")).toBe("gzip");
  expect(Number(response.headers.get("content-length"))).toBeGreaterThan(1000);
  expect(Number(response.headers.get("content-length"))).toBeLessThanOrEqual(3000);

  const again = () => get("/widget.js", { "if-none-match": response.headers.get("etag") });
  expect((await again()).status).toBe(304);
  home.configure({ widget: { title: "</script>" } });
  expect(await (await again()).text()).toContain('"title":"\\u003c/script>"');
});

it("serves the panel immutable, in whichever encoding the browser takes", async () => {
  const path = `${await panelPath()}.js`;
  const texts = new Set();
  for (const [offered, encoding] of [
    ["gzip, br", "br"],
    ["gzip, br;q=0", "gzip"],
    ["identity", null],
  ]) {
    const response = await get(path, { "accept-encoding": offered });
    expect(response.headers.get("content-encoding")).toBe(encoding);
    expect(response.headers.get("cache-control")).toContain("immutable");
    texts.add(await response.text());
  }
  expect(texts.size).toBe(1);
});

it("leads a page from before an upgrade to the present panel, and serves no other file", async () => {
  const old = await fetch(`${server.url}/widget/panel-0000000000.js`);
  expect(old.url).toBe(`${server.url}${await panelPath()}.js`);
  expect((await get("/widget/..%2Fmain.js")).status).toBe(404);
});
