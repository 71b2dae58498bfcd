// manual.docx, manual.pdf and locked.pdf were saved by LibreOffice Writer 7.4. The shop in them is fictional.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { fetchPage } from "@/lib/importing/documents/fetch-page";
import { importAddress } from "@/lib/importing/import-path";
import { LONGEST_PASSAGE, passagesIn } from "@/lib/shop/knowledge/passages";
import { converse } from "../../support/conversation";
import { packageRoot } from "../../support/home";
import { withImporting, workbook } from "../../support/importing";
import { startSite } from "../../support/local-site";

const rig = withImporting();
afterAll(rig.close);
await rig.load("products", "商品编码,商品名称,价格\nH1,星河电热水器60升,899\nH2,远山电热水器80升,1199");

const fixture = (name: string) => readFileSync(join(packageRoot, "tests/fixtures/documents", name));
const preview = (name: string, content: string | Uint8Array) =>
  rig.load("knowledge", content, { dryRun: true }, name);

test.each(["manual.pdf", "manual.docx"])("%s answers for its product, and for no other", async (name) => {
  const document = { title: "说明书", skus: ["H1"] };
  const report = await rig.load("knowledge", fixture(name), { document }, name);
  expect(JSON.stringify(report.document.passages)).not.toMatch(/内部资料|- 1 -/);
  const ask = async (text: string, sku = "H1") => converse(rig.runtime).ask(text, { sku });
  const warranty = await ask("保修几年");
  expect(warranty.text).toContain("由我们免费上门维修，不收人工费和材料费。");
  expect(warranty.one("source").sources[0]).toMatchObject({
    question: "说明书",
    section: expect.stringContaining("保修条款"),
  });
  expect((await ask("打孔要钱吗")).text).toContain("混凝土墙打孔 | 每孔40元");
  expect((await ask("显示e2")).text).toMatch(/^(?!.*干烧).*温度传感器/s);
  expect((await ask("显示e7")).text).toContain("没有写到");
  expect((await ask("保修几年", "H2")).text).not.toContain("6年");
});

test("a PDF that names a Chinese font without embedding it is read", async () => {
  const { document } = await preview("a.pdf", fixture("font-not-embedded.pdf"));
  expect(document.passages).toEqual([{ section: "", text: "整机保修六年" }]);
});

const OLD_OFFICE = Buffer.from("d0cf11e0a1b11ae1", "hex");

test.each([
  ["a.pdf", fixture("scan.pdf"), "扫描件"],
  ["a.pdf", fixture("locked.pdf"), "加了密码"],
  ["a.pdf", fixture("manual.pdf").subarray(0, 3000), "已损坏"],
  ["a.docx", OLD_OFFICE, "加了密码"],
  ["a.docx", fixture("manual.docx").subarray(0, 7000), "已损坏"],
  ["a.pptx", zipSync({ "ppt/slide.xml": Buffer.from("<a/>") }), "不支持"],
  ["a.html", "<html><body><div id=app></div><script>draw()</script></body></html>", "脚本加载"],
  ["a.txt", " \n", "没有文字"],
  ["a.txt", "很长。".repeat(40_000), "10 万字"],
  ["a.pdf", Buffer.alloc(31 * 1024 * 1024, "%PDF-"), "30 MB"],
])("%# %s is refused with its cause", async (name, content, cause) => {
  expect(await preview(name, content)).toMatchObject({
    outcome: "refused",
    rejected: [{ reason: expect.stringContaining(cause) }],
  });
});

const HELP = `<!doctype html><title>配送说明</title><nav>首页 登录</nav>
<main><h2>运费</h2><p>满 99 元包邮。</p><details><summary>能自提吗</summary>不能。</details></main><footer>备案号</footer>`;

test("a page keeps its title and headings, and loses its menus", async () => {
  expect((await preview("help", HELP)).document).toMatchObject({
    title: "配送说明",
    passages: [
      { section: "运费", text: "满 99 元包邮。" },
      { section: "运费 · 能自提吗", text: "不能。" },
    ],
  });
});

test("a table is entries whatever it is called, and takes no scope from outside", async () => {
  const rows = [
    ["标题", "内容"],
    ["甲", "一"],
    ["乙", "二"],
  ];
  const text = Buffer.from(`\ufeff${rows.map((row) => row.join("\t")).join("\r\n")}`, "utf16le");
  expect([(await preview("a.txt", text)).created, (await preview("a", workbook(rows))).created]).toEqual([
    2, 2,
  ]);
  const scoped = await rig.load("knowledge", text, { document: { skus: ["H1"] } }, "a.txt");
  expect(scoped.rejected[0].reason).toContain("「商品编码」");
});

test("a list that is cut repeats the line that leads it, so no exclusion reads as a promise", () => {
  const items = Array.from({ length: 20 }, (_, n) => `- 第${n}种使用不当造成的损坏`);
  const passages = passagesIn(`整机保修一年。\n以下情况不保修：\n${items.join("\n")}\n其他问题请联系客服。`);
  expect(passages.length).toBeGreaterThan(1);
  for (const { text } of passages) {
    expect(text).toContain("以下情况不保修：");
    expect(text.length).toBeLessThanOrEqual(LONGEST_PASSAGE + 10);
  }
  expect(items.filter((item) => !passages.some(({ text }) => text.includes(item)))).toEqual([]);
});

const site = await startSite(({ url }, response) => {
  if (url === "/help") response.end(HELP);
  else if (url === "/moved") response.writeHead(301, { location: "/help" }).end();
  else if (url === "/circle") response.writeHead(302, { location: "/circle" }).end();
  else if (url === "/file") response.writeHead(302, { location: "file:///help.html" }).end();
  else if (url === "/huge") response.write(Buffer.alloc(31 * 1024 * 1024));
  else if (url === "/slow") response.write("<html>");
  else response.writeHead(url === "/members" ? 403 : 404).end();
});
afterAll(site.close);

describe("an address", () => {
  test("on a private network is not even contacted, by number or by name, unless the owner allows it", async () => {
    for (const base of [site.url, site.url.replace("127.0.0.1", "localhost")])
      expect((await importAddress(rig.shop, `${base}/help`, {})).rejected[0].reason).toContain("内网");
    expect(site.asked).toEqual([]);
    const report = await importAddress(rig.shop, `${site.url}/moved`, { allowPrivate: true });
    expect(report).toMatchObject({ created: 1, document: { title: "配送说明" } });
  });

  test.each([
    ["/circle", "跳转超过"],
    ["/file", "http"],
    ["/huge", "30 MB"],
    ["/members", "需要登录"],
    ["/gone", "没有这个页面"],
  ])("%s is refused with its cause", async (path, cause) => {
    await expect(fetchPage(site.url + path, { allowPrivate: true })).rejects.toThrow(cause);
  });

  test("that never ends is given up", async () => {
    await expect(fetchPage(`${site.url}/slow`, { allowPrivate: true, seconds: 0.2 })).rejects.toThrow(
      "没有读完",
    );
  });
});
