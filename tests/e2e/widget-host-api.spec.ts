import { expect } from "@playwright/test";
import { CAGE_QUESTION, signIdentity, test } from "../support/embedded-shop";
import { widgetOn } from "../support/widget";

const queue = (...calls: unknown[][]) => `(window.DaogouQueue ||= []).push(...${JSON.stringify(calls)});`;
const RECORD_EVENTS = `window.events = [];
for (const name of ["ready", "open", "close", "message", "identityExpired"])
  (window.DaogouQueue ||= []).push(["on", name, (detail) => events.push(detail?.author ?? name)]);`;

test("calls made before the script loads run in order, and events follow", async ({ page, shop, widget }) => {
  await page.goto(shop.hostPage({ script: RECORD_EVENTS + queue(["nonsense"], ["ask", CAGE_QUESTION]) }));
  await expect(widget.replies).toHaveAttribute("data-status", "complete");
  await page.evaluate(queue(["close"]));
  await expect(widget.panel).toBeHidden();
  expect(await page.evaluate("events")).toEqual(["open", "ready", "shopper", "ai", "close"]);

  await page.evaluate("Daogou.open(); Daogou.destroy()");
  await expect(page.locator("daogou-widget")).toHaveCount(0);
  await page.addScriptTag({ url: `${shop.server.url}/widget.js` });
  await widget.open();
  await expect(widget.asked).toHaveText([CAGE_QUESTION]);
});

test("settings shape the widget, and data attributes override them", async ({ page, shop, widget }) => {
  shop.configure({
    widget: { color: "#0f766e", offsetY: 90, greeting: "欢迎光临", starters: ["有什么新品"] },
  });
  await page.goto(shop.hostPage());
  await expect(widget.launcher).toHaveCSS("background-color", "rgb(15, 118, 110)");
  await expect(widget.launcher).toHaveCSS("bottom", "90px");
  await widget.open();
  await expect(widget.thread).toContainText(/欢迎光临.*有什么新品/);
  await widget.button("关闭").click();

  const attributes = `data-color="#facc15" data-position="left" data-offset-x="8" data-offset-y="oops"
    data-greeting="<b>您好</b>" data-starters="有三脚架吗|有补光灯吗"`;
  await page.goto(shop.hostPage({ attributes }));
  await expect(widget.launcher).toHaveCSS("background-color", "rgb(250, 204, 21)");
  await expect(widget.launcher).toHaveCSS("left", "8px");
  await expect(widget.launcher).toHaveCSS("bottom", "90px");
  await widget.open();
  await expect(widget.thread).toContainText("<b>您好</b>");
  await widget.button("有补光灯吗").click();
  await expect(widget.asked).toHaveCSS("color", "rgb(0, 0, 0)");
});

test("setPage makes the starters and the question about that product", async ({ page, shop, widget }) => {
  shop.configure({ models: {} });
  await page.goto(shop.hostPage());
  await widget.open();
  const starters = widget.thread.locator(".dg-starters");
  const general = await starters.textContent();
  await page.evaluate(`Daogou.setPage({ sku: "YL-CG102" })`);
  await expect(starters).not.toHaveText(general);
  await widget.ask("这个多少钱");
  await expect(widget.products).toContainText(["索尼A7M4轻量半包兔笼"]);
});

test("add to cart hands over the chosen variant and succeeds only when the host says so", async ({
  page,
  shop,
  widget,
}) => {
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.ask(CAGE_QUESTION);
  const card = widget.products.filter({ has: page.getByRole("combobox") }).first();
  await card.getByRole("combobox").selectOption("YL-CG101-GY");
  await expect(card.locator(".dg-prices")).toContainText("¥349");
  const link = card.getByRole("link", { name: "查看商品" });
  await expect(link).toHaveAttribute("href", `${shop.server.url}/products/YL-CG101-GY`);

  await page.evaluate(
    `Daogou.on("productClick", (product) => { window.clicked = product.sku; return false })`,
  );
  await link.click();
  expect(await page.evaluate("clicked")).toBe("YL-CG101-GY");

  await page.evaluate(`window.items = [];
    const answers = [() => "ok", () => Promise.reject(new Error("sold out")), () => ({ error: "限购1件" }), async () => true];
    Daogou.on("addToCart", (item) => answers[items.push(item) - 1]())`);
  const add = card.getByRole("button", { name: "加入购物车", exact: true });
  for (const reason of ["请重试", "请重试", "限购1件"]) {
    await add.click();
    await expect(card).toContainText(`未能加入，${reason}`);
  }
  await add.click();
  await expect(card).toContainText("已加入购物车");
  expect(await page.evaluate("items")).toEqual(
    Array(4).fill({ sku: "YL-CG101-GY", platformId: "70002", quantity: 1 }),
  );
});

test("after one customer, the next sees nothing of them, in any tab", async ({
  page,
  context,
  shop,
  widget,
}) => {
  shop.configure({ models: {} });
  const [first, second] = await Promise.all([signIdentity("demo-1001"), signIdentity("demo-1002")]);
  const firstPage = shop.hostPage({ script: queue(["identify", first]) });
  await page.goto(firstPage);
  await widget.open();
  await widget.ask("我的订单");
  await widget.button(/860241730015/).click();
  await expect(widget.thread.locator(".dg-order")).toContainText("已发货");
  await widget.input.fill("第一位顾客的草稿");
  const otherTab = widgetOn(await context.newPage());
  await otherTab.panel.page().goto(firstPage);
  await otherTab.open();
  await expect(otherTab.thread).toContainText("860241730015");

  await page.evaluate(`Daogou.logout(); Daogou.identify("${second}")`);
  for (const { thread, input } of [widget, otherTab]) {
    await expect(thread).not.toContainText("860241730015");
    await expect(input).toHaveValue("");
  }
  expect(await page.evaluate("JSON.stringify(localStorage)")).not.toMatch(/草稿|demo-1001/);
  await widget.button("历史对话").click();
  await expect(widget.panel).toContainText("还没有历史对话");
});

for (const signOut of [["logout"], ["identify", null]]) {
  test(`after ${signOut[0]}, no earlier page signs the customer in again, and a new sign-in does`, async ({
    page,
    shop,
    widget,
  }) => {
    shop.configure({ models: {} });
    const pageFor = async (seconds) =>
      shop.hostPage({ script: queue(["identify", await signIdentity("demo-1001", seconds)]) });
    await page.goto(await pageFor(3000));
    await widget.open();
    await page.goto(await pageFor(3600));
    await expect(await widget.ask("我的订单")).toContainText("860241730015");
    await page.goto(shop.hostPage({ script: queue(signOut) }));
    await expect(widget.thread).toContainText("猜您想问");

    for (const _earlierPage of [1, 2]) {
      await page.goBack();
      await widget.button("新对话").click();
      await expect((await widget.ask("我的订单")).getByRole("form", { name: "查询订单" })).toBeVisible();
    }
    await page.goto(await pageFor(4000));
    await expect(widget.thread).toContainText("猜您想问");
    await expect(await widget.ask("我的订单")).toContainText("860241730015");
  });
}

test("a tab that still holds the last customer's identity does not lend it to the next", async ({
  page,
  context,
  shop,
  widget,
}) => {
  shop.configure({ models: {} });
  await page.goto(shop.hostPage({ script: queue(["identify", await signIdentity("demo-1001")]) }));
  await widget.open();
  await widget.ask("我的订单");
  const otherTab = await context.newPage();
  await otherTab.goto(shop.hostPage({ script: queue(["identify", await signIdentity("demo-1002")]) }));
  await expect(widget.thread).toContainText("猜您想问");
  await expect(await widget.ask("我的订单")).not.toContainText("860241730015");
});

for (const [host, script] of Object.entries({
  "says that nobody is signed in": `DaogouQueue.push(["on", "identityExpired", () => setTimeout(Daogou.identify, 50, null)]);`,
  "logs out at once": `DaogouQueue.push(["on", "identityExpired", () => Daogou.logout()]);`,
  "does not answer": "",
})) {
  test(`a message sent after the sign-in expired is answered when the host ${host}`, async ({
    page,
    shop,
    widget,
  }) => {
    await page.goto(shop.hostPage({ script: queue(["identify", await signIdentity("c-8")]) + script }));
    await widget.open();
    await widget.ask("有三脚架吗");
    await page.evaluate(queue(["identify", await signIdentity("c-8", -300)]));
    const refusal = { error: { code: "identity_expired", message: "登录已过期，请重新登录。" } };
    const headers = { "access-control-allow-origin": "*" };
    await page.route("**/api/chat", (route) => route.fulfill({ status: 401, json: refusal, headers }), {
      times: 1,
    });
    await widget.send("有补光灯吗");
    await expect(widget.panel).toContainText("登录已过期");
    await expect(widget.asked).toHaveText(["有补光灯吗"]);
    await expect(widget.replies).toHaveAttribute("data-status", "complete");
  });
}

test("a signed-out page ends a customer's session and leaves a guest's alone", async ({
  page,
  shop,
  widget,
}) => {
  await page.goto(shop.hostPage({ script: queue(["identify", await signIdentity("c-7")]) }));
  await widget.open();
  await widget.ask("有三脚架吗");
  await page.goto(shop.hostPage({ script: queue(["identify", null]) }));
  await expect(widget.thread).toContainText("猜您想问");
  await widget.ask("有补光灯吗");
  await page.reload();
  await expect(widget.asked).toHaveText(["有补光灯吗"]);
});

test("an expired identity is renewed by the host, and the message goes through", async ({
  page,
  shop,
  widget,
}) => {
  shop.configure({ models: {} });
  const renew = `DaogouQueue.push(["on", "identityExpired", () => setTimeout(Daogou.identify, 50, "${await signIdentity("demo-1003")}")]);`;
  await page.goto(
    shop.hostPage({ script: queue(["identify", await signIdentity("demo-1003", -300)]) + renew }),
  );
  await widget.open();
  await expect(await widget.ask("我的订单")).toContainText("860241730906");
});

test("a refused identity leaves a guest who can chat across pages, until a good one comes", async ({
  page,
  shop,
  widget,
}) => {
  shop.configure({ models: {} });
  const forged = await signIdentity("demo-1003", 3600, "not-the-secret");
  await page.goto(shop.hostPage({ script: queue(["identify", forged]) }));
  await widget.open();
  const told = page.waitForEvent("console", (message) => message.text().includes("DAOGOU_IDENTITY_SECRET"));
  await expect((await widget.ask("我的订单")).getByRole("form", { name: "查询订单" })).toBeVisible();
  await told;
  await page.reload();
  await expect(widget.asked).toHaveText(["我的订单"]);

  await page.evaluate(`Daogou.identify("${await signIdentity("demo-1003")}")`);
  await expect(widget.thread).toContainText("猜您想问");
  await expect(await widget.ask("我的订单")).toContainText("860241730906");
});
