import { expect } from "@playwright/test";
import { CAGE_QUESTION, test } from "../support/embedded-shop";
import { startHostSite } from "../support/host-site";
import { createHold } from "../support/model-server";
import { nginxPath, startNginx } from "../support/nginx";
import { DESKTOP, PHONE } from "../support/widget";

const HOSTILE_CSS = `
html { font-size: 50px; direction: rtl }
body { transform: translateX(0); min-height: 300vh; margin: 0 }
* { color: red !important; font-family: serif !important; letter-spacing: 4px !important; line-height: 4 !important }
:not(html, body) { position: relative !important; z-index: 1 !important; margin: 8px !important }
button, textarea, svg { display: none !important }
#cover#cover { position: fixed !important; inset: 0; z-index: 2147483647 !important; background: #0002 }`;

const strictCsp = (daogou: string) =>
  `default-src 'none'; script-src 'self' ${daogou}; style-src 'self' ${daogou}; connect-src ${daogou}; img-src ${daogou}; require-trusted-types-for 'script'`;
const RECORD_VIOLATIONS = `window.violations = [];
addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));`;

for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test.describe(size, () => {
    test.use(device);

    test("a plain page fetches only the loader until the shopper shows interest", async ({
      page,
      shop,
      widget,
    }) => {
      const fetched: string[] = [];
      page.on(
        "request",
        (request) => request.url().startsWith(shop.site.origin) || fetched.push(request.url()),
      );
      await page.goto(
        shop.hostPage({
          script: `window.shifts = 0;
          new PerformanceObserver((list) => { shifts += list.getEntries().length }).observe({ type: "layout-shift" });`,
        }),
        { waitUntil: "networkidle" },
      );
      await expect(widget.launcher).toBeVisible();
      expect(fetched).toEqual([`${shop.server.url}/widget.js`]);
      expect(await page.evaluate("[shifts, localStorage.length]")).toEqual([0, 0]);

      await widget.launcher.hover();
      await expect.poll(() => fetched[1]).toMatch(/\/widget\/panel-\w+\.js$/);
      await widget.open();
      const reply = await widget.ask(CAGE_QUESTION);
      await expect(reply).toContainText("这就为您介绍");
      await expect(widget.products.first().locator("img")).not.toHaveJSProperty("naturalWidth", 0);
      expect(fetched.filter((url) => !url.startsWith(shop.server.url))).toEqual([]);
      const { width, height } = await widget.panel.boundingBox();
      expect({ width, height }).toEqual(size === "phone" ? device.viewport : { width: 408, height: 772 });
    });

    test("hostile CSS and the widget leave each other alone", async ({ page, shop, widget }) => {
      await page.goto(
        shop.hostPage({ css: HOSTILE_CSS, body: '<p class="dg-bubble">店铺</p><div id="cover"></div>' }),
      );
      await widget.open();
      const bubble = (await widget.ask(CAGE_QUESTION)).locator(".dg-bubble");
      await expect(bubble).toHaveCSS("color", "rgb(28, 25, 23)");
      await expect(bubble).toHaveCSS("font-size", "15px");
      await expect(bubble).toHaveCSS("letter-spacing", "normal");
      await expect(bubble).toHaveCSS("direction", "ltr");
      await expect(widget.input).toBeInViewport({ ratio: 1 });
      await expect(page.locator("main .dg-bubble")).toHaveCSS("padding", "0px");
    });

    test("a strict CSP sees no violation", async ({ page, shop, widget }) => {
      await page.goto(shop.hostPage({ csp: strictCsp(shop.server.url), script: RECORD_VIOLATIONS }));
      await expect(widget.launcher).toHaveCSS("background-color", "rgb(194, 65, 12)");
      await widget.open();
      shop.model.script = () => ({ text: "**好的** &amp; 请看。" });
      await expect((await widget.ask(CAGE_QUESTION)).locator("strong")).toHaveText("好的");
      await expect(widget.panel).toHaveCSS("position", "fixed");
      expect(await page.evaluate("violations")).toEqual([]);
    });

    test("a swap of the body in mid-reply leaves one working widget", async ({ page, shop, widget }) => {
      const { held, release } = createHold();
      shop.model.script = () => ({ text: ["前半句。后", held, "半句。"] });
      await page.goto(shop.hostPage());
      await widget.open();
      await widget.send(CAGE_QUESTION);
      await expect(widget.replies).toContainText("前半句");
      await page.evaluate(() => document.body.replaceWith(document.createElement("body")));
      await expect(widget.panel).toBeVisible();
      await page.evaluate(() => {
        document.documentElement.innerHTML = `${document.head.outerHTML}<body>新页面</body>`;
      });
      await page.addScriptTag({ url: `${shop.server.url}/widget.js` });
      release();
      await expect(widget.replies).toContainText("前半句。后半句。");
      await expect(page.locator("daogou-widget")).toHaveCount(1);
      await expect(widget.panel).toHaveCSS("position", "fixed");
    });

    test("with storage blocked, chat works for this page", async ({ page, shop, widget }) => {
      const script = `for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } });`;
      await page.goto(shop.hostPage({ script }));
      await widget.open();
      await widget.ask(CAGE_QUESTION);
      await widget.ask("有没有轻一点的兔笼");
      expect(shop.model.requests.at(-1).prompt).toContain(CAGE_QUESTION);
      expect(await page.context().cookies()).toEqual([]);
    });

    test("Enter that picks a Pinyin candidate sends nothing", async ({ page, shop, widget }) => {
      await page.goto(shop.hostPage());
      await widget.open();
      await widget.input.focus();
      const cdp = await page.context().newCDPSession(page);
      const enter = (windowsVirtualKeyCode: number) =>
        cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode });
      await cdp.send("Input.imeSetComposition", { text: "tu long", selectionStart: 7, selectionEnd: 7 });
      await enter(13);
      await cdp.send("Input.insertText", { text: "兔笼" });
      // Safari's order: the composition has already ended.
      await enter(229);
      await expect(widget.input).toHaveValue("兔笼");
      await expect(widget.asked).toHaveCount(0);
      await page.keyboard.press("Enter");
      await expect(widget.asked).toHaveText(["兔笼"]);
    });
  });
}

test("without constructed style sheets, as in old Safari, a strict CSP still gets styles", async ({
  page,
  shop,
  widget,
}) => {
  const script = `${RECORD_VIOLATIONS} delete ShadowRoot.prototype.adoptedStyleSheets;`;
  await page.goto(shop.hostPage({ csp: strictCsp(shop.server.url), script }));
  await widget.open();
  await expect(widget.panel).toHaveCSS("position", "fixed");
  expect(await page.evaluate("violations")).toEqual([]);
});

test("a script injected late, and twice, gives one widget", async ({ page, shop, widget }) => {
  await page.goto(shop.site.publish({}));
  await Promise.all([1, 2].map(() => page.addScriptTag({ url: `${shop.server.url}/widget.js` })));
  await widget.open();
  await expect(page.locator("daogou-widget")).toHaveCount(1);
});

test("an unlisted origin is refused, and its developer is told what to set", async ({
  page,
  shop,
  widget,
}) => {
  const stranger = await startHostSite();
  await page.goto(stranger.publish({ widget: shop.server.url }));
  const told = page.waitForEvent("console", (message) => message.text().includes("[Daogou]"));
  await widget.launcher.click();
  expect((await told).text()).toContain(`Add ${stranger.origin} to shop.origins`);
  await expect(widget.thread).toContainText("本网站还没有开通在线咨询");

  shop.configure({ shop: { origins: [stranger.origin] } });
  await widget.button("重试").click();
  await expect(widget.thread).toContainText("猜您想问");
  stranger.close();
});

test("a reply streams through nginx with default proxy settings", async ({ page, shop, widget }) => {
  test.skip(!nginxPath, "nginx is not installed");
  const nginx = await startNginx(shop.server.url);
  try {
    const { held, release } = createHold();
    shop.model.script = () => ({ text: ["前半句。后", held, "半句。"] });
    await page.goto(shop.hostPage({ widget: nginx.url }));
    await widget.open();
    await widget.send(CAGE_QUESTION);
    await expect(widget.replies).toContainText("前半句");
    release();
    await expect(widget.replies).toContainText("前半句。后半句。");
  } finally {
    await nginx.stop();
  }
});

test("the full-page chat is open from the start, and its settings stay text", async ({
  page,
  shop,
  widget,
}) => {
  const title = `</title></script><b>"\\'`;
  shop.configure({ widget: { title, modelName: "示例模型", filingNumber: "示例备案 001 号" } });
  await page.goto(`${shop.server.url}/chat?sku=${encodeURIComponent('"><b>')}`);
  await expect(page).toHaveTitle(title);
  await expect(widget.panel.getByRole("heading")).toHaveText(title);
  await expect(widget.panel).toContainText("内容由 AI 生成，仅供参考 · 示例模型 · 示例备案 001 号");
  await expect(widget.button("关闭")).toHaveCount(0);
  await widget.ask(CAGE_QUESTION);
  await expect(widget.products.first()).toBeVisible();
});
