// From a first question to the owner's figures, on a phone, in the demo shop with no model.
import { type Browser, expect, type Page, test } from "@playwright/test";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { createOwner, createStaff, openConsole } from "../support/owner";
import { picture } from "../support/pictures";
import { openShopper } from "../support/shopper";
import { accessibilityFaults, PHONE, widgetOn } from "../support/widget";

let home: ReturnType<typeof makeHome>;
let server: Awaited<ReturnType<typeof startDaogou>>;
let owner: Page;
let staff: Page;

test.beforeAll(async ({ browser }) => {
  home = makeHome({ models: {}, shop: { name: "岩鹭影具", returnAddress: "杭州市示例路1号" } });
  server = await startDaogou(home.path);
  const cookie = await createOwner(server);
  owner = await openConsole(browser, server, cookie, PHONE);
  staff = await openConsole(browser, server, await createStaff(server, cookie), PHONE);
});

test.afterAll(async () => {
  await Promise.all([owner, staff].map((page) => page.context().close()));
  await server.stop();
  home.remove();
});

async function visit(browser: Browser, path = "/") {
  const page = await (await browser.newContext({ ...PHONE, baseURL: server.url })).newPage();
  await page.goto(path);
  const widget = widgetOn(page);
  await widget.open();
  return { page, ...widget };
}

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const photo = async (width = 2400, height = 1800) => ({
  name: "a.png",
  mimeType: "image/png",
  buffer: await picture(width, height),
});
const DELIVERED = "查询订单 860241730236，手机尾号 2468";
const ON_ITS_WAY = "查询订单 860241731127，手机尾号 9753";

test("a shopper is told of a 满减, adds the suggested product, sees that total in the cart, and the sale reaches the overview", async ({
  browser,
}) => {
  const { page, ask, panel } = await visit(browser);
  await ask("领夹麦克风来一个");
  await panel.getByRole("button", { name: "一拖一" }).click();
  const quote = panel.locator(".dg-quote");
  await expect(quote).toContainText("还差 ¥141 可参加「全场满600减50」");
  await expect(page.getByRole("link", { name: /购物车/ }).first()).not.toContainText("1");
  await quote.getByRole("checkbox").check();
  await expect(quote).toContainText("−¥50");
  const total = await quote.locator(".dg-price").innerText();
  expect(await accessibilityFaults(page)).toEqual([]);
  await quote.getByRole("button", { name: "加入购物车（2 件）" }).click();
  await expect(quote).toContainText("已加入购物车");
  await quote.getByRole("link", { name: "去结算" }).click();

  const sum = page.getByRole("region", { name: "合计" });
  await expect(sum).toContainText(`合计（2件）${total}`);
  await expect(sum).toContainText("全场满600减50");
  await press(page, "去结算");
  const reported = page.waitForResponse((response) => response.url().endsWith("/api/purchases"));
  await press(page, "模拟下单");
  expect((await reported).status()).toBe(204);

  await owner.goto("/admin");
  const card = owner.getByRole("region", { name: "从对话到成交" });
  await expect(card).toContainText(`协助成交额${total}协助订单1模型费用`);
  await expect(card).toContainText("协助不等于促成");
  await expect(card.getByRole("listitem")).toHaveText([
    /开始对话\d/,
    /看到商品[1-9]/,
    /点开商品/,
    "加入购物车1",
    "下单1",
  ]);
  await expect(owner.getByRole("region", { name: "协助卖出的商品" })).toContainText("无线领夹麦克风");
  await page.context().close();
});

test("one item is returned with a photo, which staff see and another shopper cannot", async ({ browser }) => {
  const { page, ask, panel, input } = await visit(browser);
  await ask(DELIVERED);
  const form = (await ask("快装板有质量问题，想退掉")).getByRole("form", { name: "退货退款" });
  await expect(form.getByRole("checkbox", { name: /快装板/ })).toBeChecked();
  await expect(form.getByRole("checkbox", { name: /三脚架/ })).not.toBeChecked();
  await expect(form.getByLabel("退货原因")).toHaveValue("质量问题");
  const uploaded = page.waitForResponse((response) => response.url().endsWith("/attachments"));
  await form.locator("[type=file]").setInputFiles(await photo());
  const { url } = await (await uploaded).json();
  await expect(form.getByRole("img", { name: "图片" })).toHaveAttribute("width", "1600");
  expect(await accessibilityFaults(page)).toEqual([]);
  await form.getByRole("button", { name: "确认提交" }).click();
  await expect(panel.locator(".dg-proposal")).toContainText("阿卡标准快装板 黑色 ×1");

  await staff.goto("/admin/requests");
  const request = staff.getByRole("region", { name: "退货退款" });
  await expect(request).toContainText("商品阿卡标准快装板 黑色 ×1");
  const image = request.getByRole("img", { name: "顾客上传的图片" });
  await expect(image).toHaveJSProperty("naturalWidth", 1600);
  expect((await (await openShopper(server.url)).request("GET", url)).status).toBe(404);
  expect((await fetch(server.url + (await image.getAttribute("src")))).status).toBe(401);

  await request.getByLabel("给顾客的留言").fill("请连同螺丝一起寄回");
  await request.getByRole("button", { name: "同意" }).click();
  await expect(panel.getByText("店家留言：请连同螺丝一起寄回").last()).toBeVisible();
  await panel.getByLabel("快递单号").fill("sf 1234567890123");
  await panel.getByRole("button", { name: "登记单号" }).click();
  await expect(panel.getByRole("log")).toContainText("已登记寄回单号 SF1234567890123");
  await expect(await ask("我的退货怎么样了")).toContainText("请连同螺丝一起寄回");
  await expect((await ask("三脚架也想退")).getByRole("checkbox")).toHaveCount(1);

  await input.fill("打了一半的字");
  await panel
    .locator(".dg-composer [type=file]")
    .setInputFiles({ name: "a.gif", mimeType: "image/gif", buffer: Buffer.from("GIF89a") });
  await expect(panel.getByText("只能发送 JPG、PNG 或 WebP 格式的图片。")).toBeVisible();
  await expect(input).toHaveValue("打了一半的字");

  await panel.locator(".dg-composer [type=file]").setInputFiles(await photo(300, 200));
  const picked = panel.getByRole("button", { name: "移除图片" });
  await expect(picked.last()).toBeVisible();
  await input.fill("/new");
  await input.press("Enter");
  await expect(picked).toHaveCount(0);
  await page.context().close();
});

test("a visit of a kind that the owner has just defined is booked, and withdrawn", async ({ browser }) => {
  await owner.goto("/admin/requests/kinds");
  const editor = owner.getByRole("region", { name: "新建一种申请" });
  await editor.getByLabel("名称", { exact: true }).fill("上门调试");
  await editor.getByLabel("什么时候用").fill("顾客想请人上门调试灯光");
  await editor.getByLabel("顾客会怎么说").fill("请人来调试一下\n能上门调试吗\n帮我约个调试");
  for (const [label, type] of [
    ["上门日期", "日期"],
    ["联系电话", "电话"],
  ]) {
    await editor.getByRole("button", { name: "添加栏目" }).click();
    await editor.getByLabel("栏目名称").last().fill(label);
    await editor.getByLabel("栏目类型").last().selectOption({ label: type });
  }
  await editor.getByLabel("已发货").check();
  expect(await accessibilityFaults(owner)).toEqual([]);
  await editor.getByRole("button", { name: "保存" }).click();
  await expect(owner.getByRole("region", { name: "上门调试" })).toBeVisible();

  const { page, ask, panel, button } = await visit(browser);
  await ask(ON_ITS_WAY);
  const form = (await ask("后天来帮我调试一下，电话13600009753")).getByRole("form", { name: "上门调试" });
  await expect(form.getByLabel("上门日期")).toHaveValue(/^\d{4}-\d\d-\d\d$/);
  await expect(form.getByLabel("联系电话")).toHaveValue("13600009753");
  await button("确认提交").click();
  await expect(panel.locator(".dg-proposal")).toContainText("已提交");
  await staff.goto("/admin/requests");
  await expect(staff.getByRole("region", { name: "上门调试" })).toContainText("136****");

  await button("撤回申请").click();
  await button("确定撤回").click();
  await expect(panel.locator(".dg-proposal")).toContainText("已撤回");
  await expect(staff.getByRole("region", { name: "上门调试" })).toBeHidden();
  await page.context().close();
});

test("staff open a hand-off with its summary and the pasted photo, and answer with a draft, a saved reply, a card and a photo", async ({
  browser,
}) => {
  const { page, ask, panel, input, button, replies } = await visit(browser);
  await ask("我的A7M4想配个补光灯");
  await ask("保修多久");
  await input.evaluate(
    (field, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "a.png", { type: "image/png" }));
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...(await picture(300, 200))],
  );
  await expect(button("移除图片")).toBeVisible();
  await button("发送").click();
  await expect(replies.last()).toContainText("看不到图片");
  await replies.last().getByRole("button", { name: "转人工" }).click();

  await staff.goto("/admin/inbox");
  await staff.getByRole("link", { name: /等待接待/ }).click();
  await expect(staff.getByRole("region", { name: "情况摘要" })).toContainText(
    /保修多久.*机型索尼 A7M4.*看过.*补光灯/,
  );
  await expect(staff.getByRole("log").getByRole("img", { name: "图片" })).toHaveJSProperty(
    "naturalWidth",
    300,
  );
  const box = staff.getByLabel("回复顾客");
  await press(staff, "起草回复");
  await expect(box).toHaveValue(/保修1年/);
  await press(staff, "常用语");
  await staff.getByLabel("新的常用语").fill("还有问题随时找我。");
  await press(staff, "添加");
  await press(staff, "还有问题随时找我。");
  await staff.locator("[type=file]").setInputFiles(await photo(500, 400));
  await expect(staff.getByRole("button", { name: "移除图片" })).toBeVisible();
  expect(await accessibilityFaults(staff)).toEqual([]);
  await press(staff, "发送");
  await press(staff, "商品卡片");
  await staff.getByLabel("查找商品").fill("棒灯");
  await expect(staff.getByRole("list", { name: "可发送的商品" }).getByRole("listitem").first()).toContainText(
    "棒灯",
  );
  await staff.getByRole("button", { name: "发送卡片" }).first().click();

  const answers = panel.locator("[data-author=staff]");
  await expect(answers).toHaveText([/保修1年.*还有问题随时找我/s, /RGB手持棒灯.*到手/]);
  await expect(answers.getByRole("img", { name: "图片" })).toHaveAttribute("width", "500");
  await page.context().close();
});
