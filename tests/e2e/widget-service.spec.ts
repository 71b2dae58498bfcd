import { expect, type Page } from "@playwright/test";
import { handBack, sendStaffReply } from "@/lib/chat/handoff";
import { answerRequest } from "@/lib/chat/requests";
import { CAGE_QUESTION, test } from "../support/embedded-shop";
import { startRelay } from "../support/relay";
import { PHONE } from "../support/widget";

const conversationOn = (page: Page) =>
  page.evaluate(() => JSON.parse(Object.values(localStorage)[0]).conversationId);

test("a kit's extras are not ticked, and the cart gets exactly what is", async ({ page, shop, widget }) => {
  shop.configure({ models: {} });
  const script = `window.cart = []; window.DaogouQueue = [["on", "addToCart", ({ sku }) => cart.push(sku) > 0]]`;
  await page.goto(shop.hostPage({ script }));
  await widget.open();
  const kit = (await widget.ask("一千以内给我的A7M4配一套手持")).locator(".dg-kit");
  const parts = await kit.getByRole("list").first().getByRole("listitem").count();
  const total = kit.locator(".dg-total .dg-price");
  const before = await total.textContent();
  await expect(kit.getByRole("checkbox", { checked: true })).toHaveCount(0);
  await kit.getByRole("checkbox").first().check();
  await expect(total).not.toHaveText(before);
  await widget.button("整套加入购物车").click();
  await expect(kit).toContainText("已加入购物车");
  expect(new Set(await page.evaluate("cart")).size).toBe(parts + 1);

  await page.reload();
  await expect(kit).toContainText("已加入购物车");
  await kit.getByRole("checkbox").last().check();
  await widget.button("整套加入购物车").click();
  await expect(kit).toContainText("已加入购物车");
  expect(await page.evaluate("cart")).toHaveLength(1);
  await widget.button("重新选购整套").click();
  await widget.button("整套加入购物车").click();
  await expect.poll(() => page.evaluate("cart")).toHaveLength(parts + 2);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a kit opens on its parts, also when the panel is opened again", async ({ page, shop, widget }) => {
    shop.configure({ models: {} });
    await page.goto(shop.hostPage());
    await widget.open();
    const kit = (await widget.ask("一千以内给我的A7M4配一套手持")).locator(".dg-kit");
    await expect(kit.getByText("搭配方案")).toBeInViewport({ ratio: 1 });
    await widget.button("回到最新").click();
    await expect(widget.thread.locator(".dg-reply-footer")).toBeInViewport();
    await widget.button("关闭").click();
    await widget.open();
    await expect(kit.getByText("搭配方案")).toBeInViewport({ ratio: 1 });
  });
});

test("another colour keeps the card's fit warning", async ({ page, shop, widget }) => {
  shop.configure({ models: {} });
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.ask("A7S3能用的全包兔笼");
  const card = widget.products.filter({ has: page.getByRole("option", { name: "钛灰" }) }).first();
  await card.getByRole("combobox").selectOption("YL-CG101-GY");
  await expect(card).toHaveAttribute("data-sku", "YL-CG101-GY");
  await expect(card).toContainText(/有条件适配.*间隙较小/);
});

test("a half-filled form outlasts closing the panel and a look at another view", async ({
  page,
  shop,
  widget,
}) => {
  shop.configure({ models: {} });
  await page.goto(shop.hostPage());
  await widget.open();
  const orderNo = (await widget.ask("查一下我的订单")).getByLabel("订单号");
  await orderNo.fill("8602 4173 0015");
  await widget.button("关闭").click();
  await widget.open();
  await widget.button("历史对话").click();
  await widget.button("返回").click();
  await widget.thread.getByLabel("后四位").fill("2468");
  await expect(orderNo).toHaveValue("8602 4173 0015");
  await widget.thread.getByRole("form").getByRole("button").click();
  await expect(widget.thread.locator(".dg-order")).toContainText("860241730015");
});

test("a double click sends once, whatever comes to lie under the pointer", async ({ page, shop, widget }) => {
  shop.configure({ models: {}, widget: { starters: ["有哪些兔笼"] } });
  await page.goto(shop.hostPage({ body: `<button onclick="Daogou.ask('有补光灯吗')">问问导购</button>` }));
  await widget.open();
  await widget.button("有哪些兔笼").dblclick();
  await widget.thread.locator(".dg-choices button").first().hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.getByRole("button", { name: "问问导购" }).dblclick();
  await widget.button("转人工").dblclick();
  await expect(widget.thread.locator(".dg-handoff").first()).toBeVisible();
  await expect(widget.asked).toHaveText(["有哪些兔笼", "有补光灯吗", "转人工"]);
});

test("staff who write unasked reach an open panel, and waiting for them takes no requests", async ({
  page,
  shop,
  widget,
}) => {
  await page.clock.install();
  await page.goto(shop.hostPage());
  await widget.open();
  const listening = page.waitForResponse("**/news");
  const caughtUp = page.waitForResponse(/\/api\/chat\/\w+$/);
  await widget.ask("有三脚架吗");
  await Promise.all([listening, caughtUp]);
  const conversationId = await conversationOn(page);
  await sendStaffReply(shop.backOffice, conversationId, "小林", "补充一句。");
  await expect(widget.replies.last()).toContainText("补充一句。");

  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  for (let step = 0; step < 10; step++) await page.clock.runFor(3000);
  await sendStaffReply(shop.backOffice, conversationId, "小林", "还在吗？");
  await expect(widget.replies.last()).toContainText("还在吗？");
  // One read for this message, and perhaps a late one for the last.
  expect(requests.length).toBeLessThanOrEqual(2);
});

test("news arrives after a dropped stream, and where no stream gets through", async ({
  page,
  shop,
  widget,
}) => {
  const relay = await startRelay(shop.server.url);
  await page.goto(shop.hostPage({ widget: relay.url }));
  await widget.open();
  const listening = page.waitForResponse("**/news");
  await widget.ask("有三脚架吗");
  await listening;
  const say = async (text) => {
    await sendStaffReply(shop.backOffice, await conversationOn(page), "小林", text);
    await expect(widget.replies.last()).toContainText(text);
  };
  relay.cut();
  relay.mend();
  await say("第一句");
  await page.route("**/news", (route) => route.abort());
  relay.cut();
  relay.mend();
  await say("第二句");
  relay.close();
});

test("查看更多 brings other products, and only the last message offers choices", async ({
  page,
  shop,
  widget,
}) => {
  await page.goto(shop.hostPage());
  await widget.open();
  const first = await widget.ask("有哪些兔笼");
  await expect(first.locator(".dg-choices")).toBeVisible();
  await first.getByRole("button", { name: "后面的商品" }).click();
  await expect(first.getByRole("button", { name: "前面的商品" })).toBeVisible();
  await widget.button("查看更多").click();
  await expect(widget.replies.nth(1).locator(".dg-product").first()).toBeVisible();
  const skus = await widget.products.evaluateAll((cards) => cards.map((card) => card.dataset.sku));
  expect(new Set(skus).size).toBe(skus.length);
  await expect(first.locator(".dg-choices")).toHaveCount(0);
});

test("a long comparison shows its differences first, and the rest on request", async ({
  page,
  shop,
  widget,
}) => {
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.ask(CAGE_QUESTION);
  const table = (await widget.ask("对比前两款")).locator(".dg-compare");
  await expect(table.getByRole("rowheader", { name: /价格.*有差异/ })).toBeVisible();
  await expect(table.getByRole("rowheader", { name: "品牌" })).toBeHidden();
  await widget.button(/相同项/).click();
  await expect(table.getByRole("rowheader", { name: "品牌" })).toBeVisible();
});

test("an order is found by its form, and a request is filed by one click and answered", async ({
  page,
  shop,
  widget,
}) => {
  shop.configure({ models: {} });
  await page.goto(shop.hostPage());
  await widget.open();
  const form = (await widget.ask("查一下我的订单")).getByRole("form");
  await form.getByLabel("订单号").fill("860241731234");
  await form.getByLabel("后四位").fill("97");
  await form.getByRole("button").click();
  await expect(form).toContainText("请填写 4 位数字");
  await form.getByLabel("后四位").fill("９７５３");
  await form.getByRole("button").click();
  await expect(widget.thread.locator(".dg-order")).toContainText(/待发货.*数据更新于/);

  const proposal = (await widget.ask("我要开发票")).locator(".dg-proposal");
  await proposal.getByLabel("发票抬头").fill("示例有限公司");
  await proposal.getByLabel("税号").fill("123");
  await proposal.getByLabel("接收邮箱").fill("a@example.com");
  const filings: string[] = [];
  page.on("request", (request) => request.url().includes("/proposals/") && filings.push(request.url()));
  await proposal.getByLabel("接收邮箱").press("Enter");
  await widget.button("确认提交").click();
  await expect(proposal.getByLabel("税号")).toHaveAttribute("aria-invalid", "true");
  await proposal.getByLabel("税号").fill("91350100M000100Y43");
  await widget.button("确认提交").dblclick();
  await expect(proposal.getByRole("form")).toHaveCount(0);
  expect(filings).toHaveLength(2);

  const decision = { decision: "approved", note: "明天开好。", seen: "filed", by: "店主" } as const;
  await answerRequest(shop.backOffice, filings[0].split("/").pop(), decision);
  await expect(proposal).toContainText("明天开好。");
});

test("转人工 shows the shop's contact, and a staff reply arrives behind a closed panel", async ({
  page,
  shop,
  widget,
}) => {
  shop.configure({
    shop: { contact: "微信 yanlu-kefu", wechatQrUrl: "/demo/hero.svg" },
    handoff: { waitMinutes: 0.001 },
  });
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.button("转人工").click();
  await expect(widget.thread.locator(".dg-handoff")).toContainText("微信 yanlu-kefu");
  await expect(widget.thread.getByAltText("客服微信二维码")).toHaveAttribute(
    "src",
    `${shop.server.url}/demo/hero.svg`,
  );
  await widget.button("关闭").click();

  const conversationId = await conversationOn(page);
  await sendStaffReply(shop.backOffice, conversationId, "小林", "您好，**我在**。");
  await expect(widget.launcher).toHaveAccessibleName(/未读消息/);
  await widget.open();
  await expect(widget.replies.last()).toHaveText("人工客服 · 小林您好，**我在**。");
  await widget.send(CAGE_QUESTION);
  await expect(widget.asked).toHaveCount(2);
  await expect.poll(() => page.evaluate(() => JSON.parse(Object.values(localStorage)[0]).outbox)).toEqual([]);
  await handBack(shop.backOffice, conversationId);
  await expect(widget.thread.locator(".dg-handoff")).toContainText("已结束");
  expect(shop.model.requests).toHaveLength(0);
});

test("the shopper sees what is remembered, deletes it and turns memory off", async ({
  page,
  shop,
  widget,
}) => {
  shop.configure({ models: {} });
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.ask(CAGE_QUESTION);
  await widget.button("我的偏好").click();
  await widget.button(/^删除：.*A7M4/).click();
  await expect(widget.panel.locator(".dg-sheet")).not.toContainText("A7M4");
  await widget.panel.getByRole("switch").click();
  await expect(widget.panel.getByRole("switch")).not.toBeChecked();
  await page.reload();
  await widget.button("我的偏好").click();
  await expect(widget.panel.getByRole("switch")).not.toBeChecked();
});
