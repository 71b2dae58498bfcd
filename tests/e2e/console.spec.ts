import { readFile } from "node:fs/promises";
import { type Browser, expect, type Page, test } from "@playwright/test";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { createHold, startModelServer } from "../support/model-server";
import { createStaff, OWNER, openConsole, setupLink, signIn } from "../support/owner";
import { accessibilityFaults, DESKTOP, PHONE, widgetOn } from "../support/widget";

const RETURN_ADDRESS = "杭州市示例路1号退货仓";
let model: Awaited<ReturnType<typeof startModelServer>>;
let home: ReturnType<typeof makeHome>;
let server: Awaited<ReturnType<typeof startDaogou>>;
let owner: Page;
let staff: Page;
const shoppers: Page[] = [];

test.beforeAll(async ({ browser }) => {
  model = await startModelServer(() => ({ text: "好的。" }));
  home = makeHome({
    models: { scripted: { ...model.config, price: { input: 2, output: 8 } } },
    thinking: "show",
    shop: { returnAddress: RETURN_ADDRESS },
  });
  server = await startDaogou(home.path);
  owner = await (await browser.newContext({ ...DESKTOP, baseURL: server.url })).newPage();
  await owner.goto(setupLink(server));
  await owner.getByLabel("登录名").fill(OWNER.username);
  await owner.getByLabel("密码").fill(OWNER.password);
  await press(owner, "创建并进入后台");
  await expect(owner.getByText("现在没有需要处理的事")).toBeVisible();
  staff = await openConsole(browser, server, await createStaff(server, await signIn(server)), PHONE);
});

test.beforeEach(() => {
  model.script = () => ({ text: "好的。" });
});

test.afterEach(() => Promise.all(shoppers.splice(0).map((page) => page.context().close())));

test.afterAll(async () => {
  await Promise.all([owner, staff].map((page) => page?.context().close()));
  await server?.stop();
  await model?.close();
  home?.remove();
});

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** A new shopper in a browser of their own, with the demo shop's widget open. */
async function newShopper(browser: Browser) {
  const page = await (await browser.newContext(PHONE)).newPage();
  shoppers.push(page);
  await page.goto(server.url);
  const widget = widgetOn(page);
  await widget.open();
  return widget;
}

async function openTranscript(page: Page, words: string) {
  await page.goto("/admin/conversations");
  await page.getByLabel("搜索对话").fill(words);
  await press(page, "搜索");
  await page.waitForURL(/q=/);
  await page
    .getByRole("link", { name: /条消息/ })
    .first()
    .click();
  return page.getByRole("list", { name: "对话内容" });
}

test("a shopper finds a cage and an order, and the owner reads how each answer came about", async ({
  browser,
}) => {
  const shopper = await newShopper(browser);
  const [thought, rest] = [createHold(), createHold()];
  model.script = () => ({
    thinking: ["先看预算和机型。", thought.held],
    text: ["推荐索尼A7M4全包兔笼，售价329元。", "它按机身开模。", rest.held, "预算还有富余。"],
  });
  await shopper.send("我的A7M4想配个兔笼，预算500以内");
  await expect(shopper.products.first()).toContainText("A7M4");
  await expect(shopper.thread).toContainText("正在思考");
  thought.release();
  await expect(shopper.thread).toContainText("售价329元");
  await expect(shopper.thread).not.toContainText("还有富余");
  rest.release();
  await expect(shopper.replies.last()).toHaveAttribute("data-status", "complete");

  model.script = ({ toolResults }) =>
    toolResults.length > 0
      ? { text: "轻量半包兔笼更轻。" }
      : { toolCalls: [{ name: "get_product", input: { sku: "YL-CG102" } }] };
  await expect(await shopper.ask("哪个更轻一些？")).toContainText("轻量半包兔笼更轻");
  expect(model.requests.at(-1)?.prompt).toContain("售价329元");
  model.script = () => ({ text: "您的订单已发货。" });
  await expect(await shopper.ask("查询订单 860241730015，手机尾号 2468")).toContainText("已发货");

  const transcript = await openTranscript(owner, "YL-CG101");
  await expect(transcript.locator(".dg-product").first()).toContainText("A7M4");
  await expect(transcript).toContainText("预算还有富余");
  const traces = owner.getByRole("region", { name: "回答过程" });
  await expect(traces.first()).toContainText(/scripted输入 [\d,]+ · 输出 \d+ tokens · ¥0\.\d{4}/);
  await expect(traces.first()).toContainText(/出卡片\d.*开始思考\d.*开始回答\d.*回答完毕\d/);
  for (const [turn, step, inside] of [
    [0, "思考", "先看预算和机型。"],
    [0, "搜索商品", "YL-CG101"],
    [1, "查看商品", "219"],
    [2, "查询订单", "已发货"],
  ] as const) {
    const details = traces
      .nth(turn)
      .locator("details", { has: owner.getByText(step, { exact: true }) })
      .last();
    await details.locator("summary").click();
    await expect(details.locator("dd").last()).toBeVisible();
    await expect(details).toContainText(inside);
  }
  expect(await accessibilityFaults(owner)).toEqual([]);

  await owner.getByRole("link", { name: "概览" }).click();
  await expect(owner.locator(".recharts-bar-rectangle path").first()).toBeVisible();
  expect(await accessibilityFaults(owner)).toEqual([]);
  await owner.getByRole("link", { name: "scripted" }).click();
  await expect(owner.getByRole("link", { name: /想配个兔笼/ })).toBeVisible();
});

test("a shopper asks for a person; staff reply from a phone and hand back", async ({ browser }) => {
  await staff.goto("/admin/inbox");
  const shopper = await newShopper(browser);
  await shopper.ask("我要找人工客服");
  await staff.getByRole("link", { name: /我要找人工客服/ }).click();
  await press(staff, "接管");
  await expect(staff.getByText("小王 接待中")).toBeVisible();

  const calls = model.requests.length;
  await staff.getByLabel("回复顾客").fill("可以刻字，我帮您登记。");
  await shopper.send("能刻字吗？我的电话是13812345678");
  const log = staff.getByRole("log");
  await expect(log).toContainText("我的电话是*******5678");
  expect(await staff.content()).not.toContain("13812345678");
  const [box, sending] = [staff.getByLabel("回复顾客"), createHold()];
  await staff.route("**/admin/inbox/*", async (route) => {
    if (route.request().method() === "POST") await sending.held;
    await route.fallback();
  });
  await box.press("Enter");
  await box.pressSequentially("请问刻什么");
  sending.release();
  await expect(log).toContainText("可以刻字，我帮您登记。");
  await expect(box).toHaveValue("请问刻什么");
  await expect(staff.locator("form[aria-busy=true]")).toHaveCount(0);
  await staff.unrouteAll();
  await staff.context().setOffline(true);
  await box.press("Enter");
  await expect(staff.getByText("没有提交成功")).toBeVisible();
  await staff.context().setOffline(false);
  await expect(box).toHaveValue("请问刻什么");
  await expect(shopper.thread).toContainText("可以刻字，我帮您登记。");
  expect(model.requests).toHaveLength(calls);

  await press(staff, "显示个人信息");
  await expect(log).toContainText("13812345678");
  await press(staff, "交还给助手");
  await expect(staff.getByText("现在由助手回答")).toBeVisible();
  await shopper.send("那刻什么字体好");
  await expect(shopper.replies.last()).toContainText("好的。");
  expect(model.requests.at(-1)?.prompt).toContain("可以刻字");

  await expect(await openTranscript(owner, "刻字")).toContainText("*******5678");
  const download = owner.waitForEvent("download");
  await owner.waitForURL(/conversations\/./);
  await owner.getByRole("link", { name: "导出 JSONL" }).click();
  const lines = (await readFile(await (await download).path(), "utf8")).trim().split("\n");
  expect(lines).toEqual([expect.stringContaining("我的电话是*******5678")]);
  expect((await owner.request.get("/admin/conversations/export?conversation=gone")).status()).toBe(404);
  await owner.goto("/admin/audit");
  await expect(owner.getByRole("listitem").filter({ hasText: "查看个人信息" })).toContainText("小王");
});

test("a return is proposed, confirmed, approved and marked done", async ({ browser }) => {
  const shopper = await newShopper(browser);
  await staff.goto("/admin/requests");
  const propose = { name: "propose_order_change", input: { orderNo: "860241730236", kind: "return" } };
  model.script = ({ toolResults }) => (toolResults[0] ? { text: "请确认。" } : { toolCalls: [propose] });
  await shopper.ask("订单860241730236我要退货，手机尾号2468");
  await shopper.thread.getByRole("checkbox", { name: /三脚架/ }).check();
  await shopper.thread.getByLabel("退货原因").selectOption("不合适");
  await shopper.button("确认提交").click();
  await expect(shopper.thread).toContainText("等待店家处理");
  await staff.getByLabel("给顾客的留言").fill("不能退");
  await staff.route("**/pulse", (route) => route.abort());

  await owner.goto("/admin");
  await owner.getByRole("link", { name: /1 条售后申请/ }).click();
  await expect(owner.getByRole("region", { name: "退货退款" })).toContainText("不合适");
  await press(owner, "拒绝");
  await expect(owner.getByText("告诉顾客拒绝的原因")).toBeVisible();
  await press(owner, "同意");
  await expect(owner.getByRole("status")).toContainText("订单不会自动改变");
  await press(staff, "拒绝");
  await expect(staff.getByText("已经有人处理过了")).toBeVisible();
  await staff.unrouteAll();
  await expect(staff.getByText("没有待答复的申请")).toBeVisible();
  await shopper.thread.page().reload();
  await expect(shopper.thread).toContainText(RETURN_ADDRESS);

  await owner.getByRole("link", { name: "待办理 1" }).click();
  await expect(owner.getByText("店长 同意")).toBeVisible();
  await press(owner, "标为已办完");
  await expect(owner.getByRole("link", { name: "已结束 1" })).toBeVisible();
});

test("an unknown fit is answered once, and the next shopper gets the verdict", async ({ browser }) => {
  const question = "YL-CG102 能装在A7S3上吗";
  await expect(await (await newShopper(browser)).ask(question)).not.toContainText("加垫片");
  await staff.goto("/admin/fixes");
  const row = staff.getByRole("listitem").filter({ hasText: "A7S3" });
  await row.getByLabel("说明").fill("需要加垫片");
  await row.getByRole("button", { name: "有条件" }).click();
  await expect(row).toHaveCount(0);
  await expect(await (await newShopper(browser)).ask(question)).toContainText("需要加垫片");
});

test("a written answer is cited to the next shopper", async ({ browser }) => {
  await (await newShopper(browser)).ask("你们有线下体验店吗");
  await openTranscript(owner, "体验店");
  await owner.getByText("写下正确答案").click();
  await owner.getByLabel("正确答案").fill("杭州湖滨有一家，周一休息。");
  model.script = ({ prompt }) => ({ text: /杭州湖滨.*?。/.exec(prompt)?.[0] });
  await press(owner, "保存并再问一遍");
  await expect(owner.getByRole("status")).toContainText("已保存");
  await expect(owner.getByText("助手用上了您的答案")).toBeVisible();
  const reply = await (await newShopper(browser)).ask("你们有线下体验店吗");
  await expect(reply).toContainText(/杭州湖滨有一家.*你们有线下体验店吗|你们有线下体验店吗.*杭州湖滨有一家/s);
});

test("the queue is worked through by keyboard", async ({ browser }) => {
  for (const words of ["转人工，第一位", "转人工，第二位"]) await (await newShopper(browser)).ask(words);
  await owner.goto("/admin/conversations?view=queue");
  await owner.getByRole("link", { name: "逐条处理" }).click();
  const transcript = owner.getByRole("list", { name: "对话内容" });
  await expect(transcript).toContainText("第二位");
  // A key that comes before the page's script has loaded does nothing.
  const press = (key: string, shown: string) =>
    expect(async () => {
      if (!(await transcript.innerText()).includes(shown)) await owner.keyboard.press(key);
      await expect(transcript).toContainText(shown, { timeout: 3000 });
    }).toPass();
  await press("j", "第一位");
  await press("k", "第二位");
  await owner.getByLabel("备注").pressSequentially("jke 已回访");
  await owner.getByLabel("备注").blur();
  await owner.keyboard.press("e");
  await expect(transcript).toContainText("第一位");
  await owner.goto("/admin/conversations?q=第二位");
  await expect(owner.getByRole("link", { name: /条消息/ })).toContainText(/备注：jke 已回访.*已处理/);
});

test("markup and formulas stay text in the console and its export", async ({ browser }) => {
  const markup = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>';
  model.script = () => ({ thinking: markup, text: "@SUM()，<u>请看</u>。" });
  const shopper = await newShopper(browser);
  await shopper.ask(`=cmd|calc ${markup}`);
  await shopper.ask(`转人工 ${markup}`);
  const staysText = async () => {
    await expect(owner.getByRole("main")).toContainText(markup);
    await expect(owner.locator('img[src="x"]')).toHaveCount(0);
    expect(await owner.evaluate("window.ran")).toBeUndefined();
  };
  await openTranscript(owner, "onerror");
  await staysText();
  await expect(owner.locator('[data-author="ai"]')).toContainText("<u>请看</u>");
  for (const path of ["/admin/inbox", `/admin/conversations?q=${encodeURIComponent(markup)}`]) {
    await owner.goto(path);
    await staysText();
  }
  const download = owner.waitForEvent("download");
  await owner.getByRole("link", { name: "导出 CSV" }).click();
  const csv = await readFile(await (await download).path(), "utf8");
  expect(csv).toMatch(/顾客,否,"'=cmd/);
  expect(csv).toMatch(/AI 助手,是,"?'@SUM/);
});
