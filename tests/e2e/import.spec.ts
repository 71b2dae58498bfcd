import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startDaogou } from "../support/daogou";
import { makeHome, packageRoot } from "../support/home";
import { startSite } from "../support/local-site";
import { createOwner, openConsole } from "../support/owner";

const OWN_TABLE = `货号,品名,售价,进货价,简介
K-1,星河牌全包兔笼 适用索尼A7M4,299,120,不适用索尼A7M3
K-2,星河牌通用收纳包,¥89.00,30,
K-3,星河牌手柄,面议,40,
`;

test("an owner goes from the demo to their own catalogue", async ({ browser }) => {
  const home = makeHome({ shop: { name: "岩鹭影具" } });
  const server = await startDaogou(home.path);
  try {
    const page = await openConsole(browser, server, await createOwner(server));
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto("/admin/import");
    const file = { name: "商品.csv", mimeType: "text/csv", buffer: Buffer.from(OWN_TABLE) };
    await expect(page.getByLabel("选择文件")).toBeEnabled();
    await page.getByLabel("选择文件").setInputFiles(file);
    await expect(page.getByLabel("售价 对应")).toHaveValue("价格");
    await expect(page.getByText("内部信息，不导入")).toBeVisible();
    await page.getByRole("button", { name: "按这样预览" }).click();
    await expect(page.getByText("第 4 行：「售价」列：“面议”不是一个金额")).toBeVisible();
    await expect(page.getByText("将对所有顾客公开的列：货号、品名、售价、简介")).toBeVisible();
    await page.getByRole("button", { name: "跳过这 1 行，导入其余的" }).click();
    await expect(page.getByText("导入完成：新增 2 条")).toBeVisible();

    await page.getByLabel("保留机型列表").check();
    await page.getByRole("button", { name: "移除演示数据" }).click();
    await expect(page.getByRole("region", { name: "移除演示数据" })).toBeHidden();
    expect(readFileSync(`${home.path}/config.yaml`, "utf8")).not.toContain("岩鹭");

    await page.getByRole("link", { name: "查看适配建议" }).click();
    await page.getByRole("button", { name: "采用勾选的建议" }).click();
    await expect(page.getByText("没有待确认的建议")).toBeVisible();
    await page.getByLabel("星河牌通用收纳包").check();
    await page.getByRole("button", { name: "把勾选的标为通用" }).click();
    await expect(page.getByRole("region", { name: "不挑机型的商品" })).toBeHidden();

    const exported = async (kind: string) =>
      (await (await page.request.get(`/admin/import/export?kind=${kind}`)).text())
        .trim()
        .split("\r\n")
        .slice(1);
    expect(await exported("fit")).toEqual(["K-1,索尼 A7M3,不适配,", "K-1,索尼 A7M4,适配,"]);
    expect(await exported("products")).toEqual([
      expect.stringMatching(/^K-1,.*,否$/),
      expect.stringMatching(/^K-2,.*,是$/),
    ]);
    expect(await exported("orders")).toEqual([]);
  } finally {
    await server.stop();
    home.remove();
  }
});

test("an owner corrects an import, and sees what it overwrites", async ({ browser }) => {
  const home = makeHome();
  const server = await startDaogou(home.path);
  try {
    const page = await openConsole(browser, server, await createOwner(server));
    page.on("dialog", (dialog) => dialog.accept());
    const exported = async () => (await page.request.get("/admin/import/export?kind=products")).text();
    const choose = async (text: string) => {
      await expect(page.getByLabel("选择文件")).toBeEnabled();
      await page
        .getByLabel("选择文件")
        .setInputFiles({ name: "商品.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    };
    const confirm = async () => {
      await page.getByRole("button", { name: "确认导入" }).click();
      await expect(page.getByText("导入完成")).toBeVisible();
    };
    await page.goto("/admin/import");
    await choose("商品编码,价格,拼团价\nYL-CG101-BK,300,250\nYL-CG101-GY,310,260");
    await expect(page.getByRole("region", { name: "会被覆盖的内容" })).toContainText("329 → 300");
    await confirm();
    expect(await exported()).toContain("拼团价");

    await choose("商品编码,价格,拼团价\nYL-CG101-BK,305,250\nYL-CG101-GY,310,260");
    await page.getByText("调整列的对应关系").click();
    await page.getByLabel("拼团价 对应").selectOption("不导入");
    await expect(page.getByRole("region", { name: "会被覆盖的内容" })).toContainText("250 → （空）");
    await confirm();
    expect(await exported()).not.toContain("拼团价");

    await page.getByLabel(/保留商品.*YL-CG101-GY/).check();
    await page.getByRole("button", { name: "移除演示数据" }).click();
    await expect(page.getByRole("region", { name: "移除演示数据" })).toBeHidden();
    expect((await exported()).match(/^YL-[^,]+/gm)).toEqual(["YL-CG101-GY"]);
  } finally {
    await server.stop();
    home.remove();
  }
});

test("an owner sees a document's passages, and a page's, before they go live", async ({ browser }) => {
  const home = makeHome();
  const server = await startDaogou(home.path);
  const site = await startSite((_, response) =>
    response.end("<html><title>刻字</title><p>可以免费刻字。</p>"),
  );
  try {
    const page = await openConsole(browser, server, await createOwner(server));
    const exported = async () => (await page.request.get("/admin/import/export?kind=knowledge")).text();
    const press = (name: string) => page.getByRole("button", { name }).click();
    await page.goto("/admin/import");
    await page.getByLabel("要导入什么").selectOption("知识");
    await page.getByLabel("选择文件").setInputFiles(`${packageRoot}/tests/fixtures/documents/manual.pdf`);
    await expect(page.getByRole("list", { name: "段落" })).toContainText("每两年更换一次镁棒");
    await page.getByLabel("标题").fill("说明书");
    await page.getByLabel("只适用于这些商品").fill("没有这个");
    await press("检查标题和范围");
    await expect(page.getByText("没有编码为“没有这个”的商品")).toBeVisible();
    await page.getByLabel("只适用于这些商品").fill("YL-CG105");
    await press("检查标题和范围");
    expect(await exported()).not.toContain("镁棒");
    await press("确认导入");
    await expect(page.getByText("导入完成：新增 1 条")).toBeVisible();
    expect(await exported()).toMatch(/说明书,.*镁棒.*YL-CG105/s);

    await page.getByLabel("或者粘贴帮助页的网址").fill(site.url);
    await press("读取");
    await expect(page.getByText("这个网址指向本机或内网")).toBeVisible();
    await page.getByLabel("允许内网地址").check();
    await press("读取");
    await press("确认导入");
    await expect(page.getByText("导入完成：新增 1 条")).toBeVisible();
    expect([site.asked, await exported()]).toEqual([["/"], expect.stringContaining("刻字,可以免费刻字。")]);
  } finally {
    await Promise.all([server.stop(), site.close()]);
    home.remove();
  }
});
