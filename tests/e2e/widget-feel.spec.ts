import { expect } from "@playwright/test";
import { CAGE_QUESTION, test } from "../support/embedded-shop";
import { createHold } from "../support/model-server";
import { accessibilityFaults, DESKTOP, PHONE } from "../support/widget";

test("cards come first, then a running timer that unfolds to a draft, then the answer", async ({
  page,
  shop,
  widget,
}) => {
  const [start, answer] = [createHold(), createHold()];
  shop.model.script = () => ({
    hold: start.held,
    thinking: ["先看看哪款更合适。\n", answer.held],
    text: "推荐全包的。",
  });
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await expect(widget.products.first()).toContainText(/适配.*A7M4/);
  await expect(widget.thread.locator(".dg-waiting")).toBeVisible();

  start.release();
  await widget.thread.getByText(/正在思考 [2-9] 秒/).click();
  await expect(widget.thread.getByText("思考草稿")).toBeVisible();
  await expect(widget.thread.getByText("先看看哪款更合适。")).toBeVisible();
  answer.release();
  await expect(widget.replies).toContainText(/已思考 \d+ 秒.*推荐全包的。AI 生成/);
});

test("text withdrawn by a failover leaves the screen, and basic mode does not pose as a model", async ({
  page,
  shop,
  widget,
}) => {
  const { held, release } = createHold();
  // A model of its own name, so that its rest after failing does not reach other tests.
  shop.configure({
    models: { failing: { ...shop.model.config, model: "failing" } },
    roles: { default: "failing" },
  });
  shop.model.script = ({ index }) =>
    index ? { http: { status: 400 } } : { text: ["说到一半。然后", held], end: "drop" };
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await expect(widget.replies).toContainText("说到一半");
  release();
  await expect(widget.replies.locator(".dg-mark")).toHaveText("自动回复");
  await expect(widget.replies).not.toContainText("说到一半");
  await expect(widget.panel.locator(".dg-header")).toContainText("基础模式");

  shop.configure({ models: {} });
  await page.reload();
  await expect(widget.panel).toContainText("基础模式：按店铺资料自动回复");
  await expect(widget.panel).not.toContainText("AI 生成");
});

test("the view stays when the reader scrolls up, and a button leads back down", async ({
  page,
  shop,
  widget,
}) => {
  const { held, release } = createHold();
  shop.model.script = () => ({
    text: [`${"- 这是一行说明。\n".repeat(30)}\n中间的话。\n`, held, "\n最后一句。"],
  });
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.send(CAGE_QUESTION);
  await expect(widget.thread.getByText("中间的话")).toBeInViewport();
  await widget.thread.hover();
  await page.mouse.wheel(0, -5000);
  await expect(widget.thread).toHaveJSProperty("scrollTop", 0);
  release();
  await expect(widget.replies).toContainText("最后一句。");
  await expect(widget.thread).toHaveJSProperty("scrollTop", 0);
  await widget.button("回到最新").click();
  await expect(widget.thread.getByText("最后一句。")).toBeInViewport();
});

test("the built panel renders Chinese Markdown and keeps markup as text", async ({ page, shop, widget }) => {
  shop.model.script = () => ({
    text: "**注意：**后文<b>原样</b>。\n\n| 款式 | 特点 |\n|---|---|\n| 全包 | 结实 |\n",
  });
  await page.goto(shop.hostPage());
  await widget.open();
  const reply = await widget.ask(CAGE_QUESTION);
  await expect(reply.locator("strong")).toHaveText("注意：");
  await expect(reply).toContainText("后文<b>原样</b>");
  await expect(reply.getByRole("cell")).toHaveText(["全包", "结实"]);
});

test("where the Markdown parser cannot be fetched, a reply shows as written", async ({
  page,
  shop,
  widget,
}) => {
  shop.model.script = () => ({ text: "**注意：**先想好怎么拍。" });
  await page.route("**/widget/part-*", (route) => route.abort());
  await page.goto(shop.hostPage());
  await widget.open();
  await expect(await widget.ask(CAGE_QUESTION)).toContainText("**注意：**先想好怎么拍。");
});

test("the keyboard alone does everything, and a reply is announced once", async ({ page, shop, widget }) => {
  shop.model.script = () => ({ text: "第一句，第二句，第三句。", tokenMs: 20 });
  await page.goto(
    shop.hostPage({ script: `window.keys = ""; addEventListener("keydown", ({ key }) => { keys += key })` }),
  );
  await expect(widget.launcher).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(widget.input).toBeFocused();
  await widget.panel.locator("> [aria-live]").evaluate((region) => {
    const heard = Object.assign(window, { heard: [] }).heard;
    new MutationObserver(() => heard.push(region.textContent)).observe(region, {
      childList: true,
      characterData: true,
      subtree: true,
    });
  });
  await page.keyboard.insertText(CAGE_QUESTION);
  await page.keyboard.press("Enter");
  await expect(widget.replies).toHaveAttribute("data-status", "complete");
  expect(await page.evaluate("heard")).toEqual(["AI 回复：第一句，第二句，第三句。"]);

  await page.keyboard.type("/");
  const options = widget.panel.getByRole("listbox").getByRole("option");
  await page.keyboard.press("ArrowUp");
  await expect(options.last()).toHaveAttribute("aria-selected", "true");
  await page.keyboard.type("ne");
  await expect(options).toHaveCount(1);
  await page.keyboard.press("Enter");
  await expect(widget.asked).toHaveCount(0);
  await expect(widget.input).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(widget.launcher).toBeFocused();
  expect(await page.evaluate("keys")).toBe("TabEnter");
});

test("the AI label goes with copied text, and a rating with its reason is kept", async ({
  page,
  context,
  shop,
  widget,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.goto(shop.hostPage());
  await widget.open();
  const reply = await widget.ask(CAGE_QUESTION);
  await widget.button("复制").click();
  await expect.poll(clipboard).toMatch(/^好的，这就为您介绍。\s+（内容由 AI 生成）$/);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await reply.getByText("好的，这就为您介绍。").click({ clickCount: 3 });
  await page.keyboard.press("ControlOrMeta+c");
  await expect.poll(clipboard).toMatch(/^好的，这就为您介绍。\s+（内容由 AI 生成）$/);

  await widget.button("没帮助").click();
  const sent = page.waitForResponse((response) => response.request().postData()?.includes("答非所问"));
  await widget.button("答非所问").click();
  expect((await sent).ok()).toBe(true);
  await page.reload();
  await expect(widget.button("没帮助")).toHaveAttribute("aria-pressed", "true");
});

test("a message that is too long is kept, and not sent", async ({ page, shop, widget }) => {
  await page.goto(shop.hostPage());
  await widget.open();
  await widget.input.fill("长".repeat(2003));
  await widget.input.press("Enter");
  await expect(widget.panel).toContainText("已超出 3 字");
  await expect(widget.input).toHaveValue("长".repeat(2003));
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the keyboard leaves the input and the last line visible, and Tab stays inside", async ({
    page,
    shop,
    widget,
  }) => {
    await page.goto(shop.hostPage({ body: '<a href="/">首页</a>' }));
    await widget.open();
    const reply = await widget.ask(CAGE_QUESTION);
    // As on iOS: the layout keeps its height, while the visual viewport shrinks and slides.
    await page.evaluate(() => {
      Object.defineProperties(visualViewport, { height: { value: 400 }, offsetTop: { value: 120 } });
      visualViewport.dispatchEvent(new Event("resize"));
    });
    await expect.poll(() => widget.panel.boundingBox()).toMatchObject({ y: 120, height: 400 });
    await expect(widget.input).toBeInViewport({ ratio: 1 });
    await expect(reply.locator(".dg-reply-footer")).toBeInViewport();
    for (const field of await widget.panel.locator("textarea, select").all()) {
      await expect(field).toHaveCSS("font-size", "16px");
    }
    await widget.input.press("Tab");
    await expect(widget.button("新对话")).toBeFocused();
  });
});

for (const [name, options] of Object.entries({
  "a light phone": PHONE,
  "a dark desktop with reduced motion": { ...DESKTOP, colorScheme: "dark", reducedMotion: "reduce" } as const,
})) {
  test.describe(name, () => {
    test.use(options);

    test("axe finds no serious fault in any card or view", async ({ page, shop, widget }) => {
      shop.configure({ models: {} });
      await page.goto(shop.hostPage());
      await expect(widget.launcher).toBeVisible();
      expect(await accessibilityFaults(page)).toEqual([]);
      await widget.open();
      for (const [question, card] of [
        [CAGE_QUESTION, ".dg-product"],
        ["对比一下第一个和第二个", ".dg-compare"],
        ["YL-CG104能装A7M4吗", ".dg-fit"],
        ["一千以内给我的A7M4配一套手持", ".dg-kit"],
        ["退货运费谁出", ".dg-source"],
        ["查询订单 860241730015，手机尾号 2468", ".dg-order"],
        ["我要开发票", ".dg-proposal"],
        ["转人工", ".dg-handoff"],
      ]) {
        await expect((await widget.ask(question)).locator(card).first()).toBeVisible();
      }
      await widget.input.fill("/");
      expect(await accessibilityFaults(page)).toEqual([]);
      for (const view of ["历史对话", "我的偏好"]) {
        await widget.button(view).click();
        await expect(widget.panel.locator(".dg-rows").first()).toBeVisible();
        expect(await accessibilityFaults(page)).toEqual([]);
        await widget.button("返回").click();
      }
    });
  });
}
