import { expect } from "@playwright/test";
import { CAGE_QUESTION, test } from "../support/embedded-shop";
import { createHold } from "../support/model-server";
import { startRelay } from "../support/relay";
import { PHONE, widgetOn } from "../support/widget";

const WHOLE = "全包的保护更周到。半包的更轻便。";

function pauseInMidReply({ model }) {
  const { held, release } = createHold();
  model.script = ({ index }) => ({
    text: index === 0 ? ["全包的保护更周到。半包的", held, "更轻便。"] : "这是下一个回答。",
  });
  return release;
}

test("a reload in mid-reply keeps panel and draft, and ends in the same text from one model call", async ({
  page,
  shop,
  widget,
}) => {
  const release = pauseInMidReply(shop);
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await expect(widget.replies).toContainText("全包的保护更周到");
  const cards = await widget.products.allTextContents();
  await widget.input.fill("还没写完的话");

  await page.reload();
  await expect(widget.replies).toContainText("全包的保护更周到");
  await expect(widget.input).toHaveValue("还没写完的话");
  await expect(widget.products).toHaveText(cards);
  release();
  await expect(widget.replies).toHaveAttribute("data-status", "complete");
  await expect(widget.replies.locator(".dg-bubble")).toHaveText(WHOLE);
  // The finished reply puts the cards in its own order.
  expect((await widget.products.allTextContents()).sort()).toEqual(cards.toSorted());
  await expect(widget.asked).toHaveText([CAGE_QUESTION]);
  expect(shop.model.requests).toHaveLength(1);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a product link makes way for the product, the reply goes on, and Back returns to the chat", async ({
    page,
    shop,
    widget,
  }) => {
    const release = pauseInMidReply(shop);
    await page.goto(shop.server.url);
    await widget.open();
    await widget.send(CAGE_QUESTION);
    await widget.products.first().getByRole("link").first().click();
    await page.waitForURL(/\/products\//);
    await expect(widget.launcher).toBeVisible();
    release();
    await expect(widget.launcher).toHaveAccessibleName(/1 条未读消息/);

    await page.goBack();
    await expect(widget.replies.locator(".dg-bubble")).toHaveText(WHOLE);
    await page.goBack();
    await expect(widget.panel).toBeHidden();
    await expect(page).toHaveURL(shop.server.url);
  });

  test("Back closes the panel, and closing it leaves no step behind", async ({ page, shop, widget }) => {
    const [first, second] = [shop.hostPage(), shop.hostPage()];
    await page.goto(first);
    await page.goto(second);
    await page.evaluate(() => history.replaceState({ router: 7 }, ""));
    await widget.open();
    expect(await page.evaluate("history.state.router")).toBe(7);
    await page.reload();
    await expect(widget.panel).toBeVisible();
    await page.goBack();
    await expect(widget.panel).toBeHidden();
    await expect(page).toHaveURL(second);

    await widget.open();
    await page.evaluate("Daogou.close()");
    await page.reload();
    await widget.open();
    await widget.button("关闭").click();
    await expect.poll(() => page.evaluate("history.state")).toEqual({ router: 7 });
    await page.goBack();
    await expect(page).toHaveURL(first);
  });
});

test("beside the page, the panel reopens after a product link and adds nothing to the history", async ({
  page,
  shop,
  widget,
}) => {
  const release = pauseInMidReply(shop);
  await page.goto(shop.server.url);
  const steps = await page.evaluate(() => history.length);
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await widget.products.first().getByRole("link").first().click();
  await page.waitForURL(/\/products\//);
  release();
  await expect(widget.replies.locator(".dg-bubble")).toHaveText(WHOLE);
  expect(await page.evaluate(() => history.length)).toBe(steps + 1);
});

test("a dropped connection mends itself, and a failed message is sent again without doubling", async ({
  page,
  shop,
  widget,
}) => {
  const relay = await startRelay(shop.server.url);
  const release = pauseInMidReply(shop);
  await page.goto(shop.hostPage({ widget: relay.url }));
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await expect(widget.replies).toContainText("全包的保护更周到");
  relay.cut();
  await expect(widget.panel).toContainText("正在重新连接");
  relay.mend();
  await expect(widget.panel).not.toContainText("正在重新连接");
  release();
  await expect(widget.replies.locator(".dg-bubble")).toHaveText(WHOLE);

  relay.cut();
  await widget.send("有没有轻一点的兔笼");
  await expect(widget.button("重新发送")).toBeVisible();
  relay.mend();
  await page.reload();
  await widget.button("重新发送").click();
  await expect(widget.replies).toContainText([WHOLE, "这是下一个回答。"]);
  await expect(widget.asked).toHaveText([CAGE_QUESTION, "有没有轻一点的兔笼"]);
  expect(shop.model.requests).toHaveLength(2);
  relay.close();
});

test("a message whose confirmation is lost is still one turn", async ({ page, shop, widget }) => {
  await page.goto(shop.hostPage());
  await widget.open();
  await page.route(
    "**/api/chat",
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
  await widget.ask(CAGE_QUESTION);
  await page.reload();
  await expect(widget.asked).toHaveText([CAGE_QUESTION]);
  expect(shop.model.requests).toHaveLength(1);
});

test("a reply cut off by a crash is marked, and retrying answers the same message", async ({
  page,
  shop,
  widget,
}) => {
  const relay = await startRelay(shop.server.url);
  pauseInMidReply(shop);
  await page.goto(shop.hostPage({ widget: relay.url }));
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await expect(widget.replies).toContainText("全包的保护更周到");
  await shop.crashAndRestart();
  relay.target = shop.server.url;
  await expect(widget.replies).toContainText("回复中断了");
  await widget.button("重试").click();
  await expect(widget.replies.locator(".dg-bubble")).toHaveText("这是下一个回答。");
  await expect(widget.asked).toHaveCount(1);
  relay.close();
});

test("a message sent during a reply is answered next, and Stop keeps what was said", async ({
  page,
  shop,
  widget,
}) => {
  pauseInMidReply(shop);
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await expect(widget.replies).toContainText("全包的保护更周到");
  await widget.send("有没有轻一点的兔笼");
  await expect(widget.replies).toHaveCount(2);
  await page.reload();
  await widget.button("停止生成").click();
  await expect(widget.replies).toContainText([/全包的保护更周到.*已停止/, "这是下一个回答。"]);
  await expect(widget.button("停止生成")).toBeHidden();
});

test("a reply that ends behind a closed panel is unread on the next page too", async ({
  page,
  shop,
  widget,
}) => {
  const release = pauseInMidReply(shop);
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await expect(widget.replies).toContainText("全包的保护更周到");
  await widget.button("关闭").click();
  release();
  await expect(widget.launcher).toHaveAccessibleName(/1 条未读消息/);
  await page.goto(shop.hostPage());
  await expect(widget.launcher).toHaveAccessibleName(/1 条未读消息/);
  await widget.open();
  await widget.button("关闭").click();
  await expect(widget.launcher).toHaveAccessibleName("打开岩鹭导购");
});

test("past conversations can be reopened and deleted", async ({ page, shop, widget }) => {
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.ask("有三脚架吗");
  await widget.send("/reset");
  await expect(widget.asked).toHaveCount(0);
  await widget.ask("有补光灯吗");
  await widget.button("新对话").click();
  await expect(widget.thread).toContainText("猜您想问");

  await widget.button("历史对话").click();
  await widget.button(/^有三脚架吗/).click();
  await expect(widget.asked).toHaveText(["有三脚架吗"]);
  await widget.button("历史对话").click();
  await widget.button("删除对话：有三脚架吗").click();
  await widget.button("确认删除").click();
  await expect(widget.panel.getByRole("listitem")).toHaveText([/有补光灯吗/]);
  await widget.button("返回").click();
  await expect(widget.asked).toHaveCount(0);
});

test("another visitor's conversation id gets 404, and the widget starts afresh", async ({
  page,
  browser,
  shop,
  widget,
}) => {
  const url = shop.hostPage();
  await page.goto(url);
  await widget.open();
  await widget.ask(CAGE_QUESTION);
  const [key, saved] = await page.evaluate(() => Object.entries(localStorage)[0]);

  const other = await browser.newPage();
  await other.goto(url);
  const { conversationId } = JSON.parse(saved);
  const { token } = await (await other.request.post(`${shop.server.url}/api/visitors`)).json();
  await other.evaluate(
    (entry) => localStorage.setItem(...entry),
    [key, JSON.stringify({ token, conversationId, started: true })],
  );
  const answer = other.waitForResponse((response) => response.url().endsWith(conversationId));
  await widgetOn(other).open();
  expect((await answer).status()).toBe(404);
  await expect(widgetOn(other).thread).toContainText("猜您想问");
  await other.close();
});
