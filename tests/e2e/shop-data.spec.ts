import { expect, type Page, test } from "@playwright/test";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { createOwner, openConsole } from "../support/owner";
import { openShopper } from "../support/shopper";
import { accessibilityFaults, PHONE, widgetOn } from "../support/widget";

let home: ReturnType<typeof makeHome>;
let server: Awaited<ReturnType<typeof startDaogou>>;
let owner: Page;

test.beforeAll(async ({ browser }) => {
  home = makeHome();
  server = await startDaogou(home.path);
  owner = await openConsole(browser, server, await createOwner(server), PHONE);
  owner.on("dialog", (dialog) => dialog.accept());
});
test.afterAll(async () => {
  await owner.context().close();
  await server.stop();
  home.remove();
});

const press = (name: string) => owner.getByRole("button", { name, exact: true }).click();
const toast = () => owner.getByRole("status");

async function expectLogged(...entries: string[]) {
  await owner.goto("/admin/audit");
  for (const entry of entries) await expect(owner.getByRole("main")).toContainText(entry);
}

test("the owner changes a price, and the shopper's very next answer shows it", async ({ page }) => {
  await page.goto(server.url);
  const widget = widgetOn(page);
  await widget.open();
  await expect(await widget.ask("YL-CG101-BK 多少钱")).toContainText("¥329");

  await owner.goto("/admin/data");
  await owner.getByRole("searchbox").fill("yl-cg101-bk");
  await press("搜索");
  const row = owner.getByRole("list", { name: "商品" }).getByRole("listitem");
  await expect(row).toHaveCount(1);
  await row.getByLabel("价格").fill("便宜点");
  await press("保存");
  await expect(row.getByRole("alert")).toContainText("「价格」：“便宜点”不是一个金额");
  await expect(row.getByLabel("价格")).toHaveValue("便宜点");
  await row.getByLabel("价格").fill("288.5");
  await press("保存");
  await expect(toast()).toContainText("已保存");

  const answer = await widget.ask("YL-CG101-BK 多少钱");
  await expect(answer).toContainText("¥288.50");
  await expect(answer).not.toContainText("¥329");
  expect(await accessibilityFaults(owner)).toEqual([]);
  await expectLogged("YL-CG101-BK：价格 329 → 288.5");
});

test("a variant is added from its sibling, given a fit row, and deleted", async () => {
  await owner.goto("/admin/data/products/edit?sku=YL-CG101-GY");
  await owner.getByRole("link", { name: "添加规格" }).click();
  await owner.getByLabel("商品编码（必填）").fill("YL/红#1");
  await owner.getByLabel("规格", { exact: true }).fill("红色");
  await press("保存");
  await owner.getByRole("link", { name: "适配关系" }).click();
  await owner.getByRole("link", { name: "添加适配关系" }).click();
  await owner.getByLabel("机型（必填）").fill("索尼 A7M4");
  await owner.getByLabel("适配（必填）").selectOption("适配");
  await press("保存");
  await owner.getByRole("link", { name: /索尼 A7M4/ }).click();
  await owner.getByRole("link", { name: "查看商品" }).click();
  await expect(owner.getByLabel("规格", { exact: true })).toHaveValue("红色");
  expect(await accessibilityFaults(owner)).toEqual([]);
  await press("删除");
  await expect(owner).toHaveURL(/\/data\/products$/);
  await expectLogged("添加适配关系YL/红#1 / 索尼 A7M4", "删除商品YL/红#1");
});

test("an order's details reach the browser only once revealed, and revealing keeps what was typed", async () => {
  const [orderNo, phoneLast4] = ["860241730128", "2468"];
  await owner.goto(`/admin/data/orders/edit?orderNo=${orderNo}`);
  const phone = owner.getByLabel("手机号");
  await expect(phone).toBeDisabled();
  const masked = await owner.content();
  await owner.getByLabel("物流公司").fill("邮政");
  await press("显示个人信息");
  await expect(phone).toHaveValue(new RegExp(`${phoneLast4}$`));
  expect(masked).not.toContain(await phone.inputValue());
  await press("保存");
  await expect(toast()).toContainText("已保存");
  await expectLogged(`查看个人信息订单 ${orderNo}`, `修改订单${orderNo}：物流公司`);
});

test("a shopper's data is exported and erased from their transcript", async () => {
  const shopper = await openShopper(server.url);
  await shopper.ask("请删除我的记录");
  await owner.goto(`/admin/conversations/${shopper.conversationId}`);
  await owner.getByText("导出或删除这位顾客的数据").click();
  const address = await owner.getByRole("link", { name: "导出全部数据" }).getAttribute("href");
  const { messages } = await (await owner.request.get(address)).json();
  expect(messages.map(({ text }) => text)).toContain("请删除我的记录");
  await press("永久删除");
  await expect(owner).toHaveURL(/\/conversations$/);
  expect((await owner.request.get(address)).status()).toBe(404);
  await expectLogged("导出顾客数据", "删除顾客数据");
});
