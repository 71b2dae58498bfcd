import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";

/** Serves a home for the tests of one group; `prepare` runs before its first start. */
function serve(prepare = async (_home: ReturnType<typeof makeHome>) => {}) {
  const site = { url: "" };
  let stop = async () => {};
  test.beforeAll(async () => {
    const home = makeHome({ shop: { name: "测试小店" } });
    await prepare(home);
    const daogou = await startDaogou(home.path);
    site.url = daogou.url;
    stop = () => daogou.stop().then(home.remove);
  });
  test.afterAll(() => stop());
  return site;
}

async function expectSound(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const faults = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    faults.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
    page.url(),
  ).toEqual([]);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    page.url(),
  ).toBeLessThanOrEqual(0);
}

const main = (page: Page) => page.getByRole("main");
const tiles = (page: Page) => main(page).getByRole("listitem").getByRole("link").filter({ hasText: "¥" });

test.describe("the demo shop", () => {
  const site = serve();

  for (const width of [375, 1440]) {
    test(`has no serious accessibility fault or sideways scroll at ${width} px`, async ({ page }) => {
      test.slow();
      await page.setViewportSize({ width, height: 900 });
      const paths = [
        "/",
        "/category/三脚架",
        "/search?q=十元以内的兔笼",
        "/devices",
        "/devices/索尼 A7C II",
        "/account",
        "/help",
        "/nowhere",
        "/products/YL-CG101-BK",
      ];
      for (const path of paths) {
        await page.goto(site.url + path);
        await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
        await expectSound(page);
      }
      await page.getByRole("button", { name: "加入购物车" }).click();
      await expect(page.getByText("已加入购物车")).toBeVisible();
      await page.goto(`${site.url}/cart`);
      await page.getByRole("button", { name: "去结算" }).click();
      await expectSound(page);
    });
  }

  test("takes a shopper from a search to an honest checkout", async ({ page }) => {
    await page.goto(site.url);
    await expect(page.getByText("品牌、商品和订单均为虚构")).toBeVisible();
    await page.getByRole("searchbox").fill("A7M4的兔笼，500以内");
    await page.keyboard.press("Enter");
    await tiles(page).filter({ hasText: "索尼A7M4全包兔笼" }).click();
    await expect(page.getByRole("region", { name: "适配机型" })).toContainText("索尼 A7R5");
    await expect(page.getByRole("region", { name: "搭配推荐" }).getByRole("link").first()).toBeVisible();
    await page.getByRole("navigation", { name: "规格" }).getByRole("link", { name: "钛灰" }).click();
    await expect(main(page).getByText("YL-CG101-GY")).toBeVisible();
    await page.getByRole("button", { name: "加入购物车" }).click();
    await page.getByRole("link", { name: "购物车，1件" }).click();
    await page.getByRole("button", { name: "增加" }).click();
    await page.reload();
    await expect(page.getByRole("region", { name: "合计" })).toContainText("（2件）¥648");
    await page.getByRole("button", { name: "去结算" }).click();
    await expect(page.getByText("不能下单，也不会收款")).toBeVisible();
  });

  test("counts in the cart only what can be bought", async ({ page }) => {
    const lines = ["YL-TH204", "YL-TP504", "YL-CG124"].map((sku) => ({ sku, quantity: 5 }));
    await page.addInitScript(
      (cart) => localStorage.setItem("storefront-cart", cart),
      JSON.stringify([null, ...lines]),
    );
    await page.goto(`${site.url}/cart`);
    await expect(main(page).getByRole("listitem")).toContainText(["库存只有3件", "暂时缺货", "已下架"]);
    await expect(page.getByRole("region", { name: "合计" })).toContainText("¥597");
  });

  test("adds no more than the stock, from the page or the widget, and says why", async ({ page }) => {
    await page.goto(`${site.url}/products/YL-TH204`);
    const add = main(page).getByRole("button", { name: "加入购物车" });
    for (const count of [1, 2, 3]) {
      await add.click();
      await expect(page.getByRole("link", { name: `购物车，${count}件` })).toBeVisible();
    }
    await add.click();
    await expect(main(page).getByRole("status")).toContainText("库存只有3件");
    await page.evaluate(() => window.DaogouQueue.push(["ask", "这个多少钱"]));
    await page.getByRole("dialog").getByRole("button", { name: "加入购物车" }).first().click();
    await expect(page.getByRole("dialog")).toContainText("未能加入，库存只有3件");
    await expect(page.getByRole("link", { name: "购物车，3件" })).toBeVisible();
  });

  test("has a product's price and buy button on a small phone's first screen", async ({ page }) => {
    await page.setViewportSize({ width: 375, height: 600 });
    await page.goto(`${site.url}/products/YL-CG101-BK`);
    await expect(page.getByRole("heading", { level: 1 })).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".buy-bar").getByText("¥")).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("button", { name: "加入购物车" })).toBeInViewport({ ratio: 1 });
  });

  test("browses by camera, with a kit that goes into the cart", async ({ page }) => {
    await page.goto(`${site.url}/devices`);
    await page.getByRole("link", { name: "索尼 A7C II" }).click();
    await expect(page.getByRole("region", { name: "配一套" })).toContainText("转接件");
    await page.getByRole("button", { name: "整套加入购物车" }).click();
    await expect(page.getByRole("link", { name: "购物车，4件" })).toBeVisible();
    await page.getByRole("button", { name: "整套加入购物车" }).click();
    await expect(page.getByText("整套都已在购物车里")).toBeVisible();
    await expect(page.getByRole("link", { name: "购物车，4件" })).toBeVisible();
    await page.getByRole("navigation", { name: "筛选分类" }).getByRole("link", { name: "兔笼" }).click();
    const shelf = page.getByRole("region", { name: "能用的商品" });
    await expect(shelf.getByRole("listitem")).toHaveText([/A7C II \/ A7CR兔笼/]);
  });

  test("answers 404 for a delisted product and for addresses that name nothing", async ({ page }) => {
    for (const path of ["/products/YL-CG124", "/category/没有", "/devices/没有", "/a/b"]) {
      expect((await page.goto(site.url + path))?.status(), path).toBe(404);
      await expect(page.getByRole("heading", { name: "没有找到这个页面" })).toBeVisible();
    }
  });

  test("tells the widget the page's product, and takes its card into the cart", async ({ page }) => {
    await page.goto(`${site.url}/products/YL-AD14%2F38`);
    await expect(page.getByRole("button", { name: "加入购物车" })).toBeEnabled();
    const sent = page.waitForRequest(
      (request) => request.url().endsWith("/api/chat") && request.method() === "POST",
    );
    await page.evaluate(() => window.DaogouQueue.push(["ask", "这个多少钱"]));
    expect((await sent).postDataJSON().page.sku).toBe("YL-AD14/38");
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /购物车/ })
      .first()
      .click();
    await expect(page.getByRole("link", { name: "购物车，1件" })).toBeVisible();
  });

  test("looks up the sample order", async ({ page }) => {
    await page.goto(`${site.url}/account`);
    await page.waitForFunction(() => window.Daogou);
    await page.getByRole("button", { name: "让导购查这一单" }).click();
    await expect(page.getByRole("dialog")).toContainText("顺丰速运");
  });

  test("signs in demo customers only, and forgets them on signing out", async ({ page, request }) => {
    const refused = await request.post(`${site.url}/api/demo/identity`, { data: { customerId: "10086" } });
    expect(refused.status()).toBe(404);
    await page.goto(`${site.url}/account`);
    await page.getByRole("button", { name: /登录\s*李样例/ }).click();
    await main(page).getByRole("button", { name: "查看我的订单" }).click();
    await expect(page.getByRole("dialog")).toContainText("860241730562");
    await page.evaluate(() => window.Daogou.close());
    await page.getByRole("button", { name: /退出/ }).click();
    await page.getByRole("button", { name: "让导购查这一单" }).click();
    await expect(page.getByRole("dialog")).toContainText("顺丰速运");
    await expect(page.getByRole("dialog")).not.toContainText("860241730562");
  });
});

test.describe("an owner's catalogue of 10,000 bare products", () => {
  const oddSku = "茶 50%/a?b#c%20";
  const site = serve(async (home) => {
    const rows = Array.from({ length: 9999 }, (_, at) => `T${at},龙井茶 第${at}号,${10 + at}`);
    home.write("tea.csv", ["商品编码,商品名称,价格", `${oddSku},<b>茉莉花茶</b>,5`, ...rows].join("\n"));
    expect((await runDaogou(home.path, ["import", "products", join(home.path, "tea.csv")])).code).toBe(0);
  });

  test("is paged and sorted, with no word of the demo", async ({ page }) => {
    await page.goto(site.url);
    await expect(page.locator("body")).not.toContainText(/虚构|示例|相机/, { useInnerText: true });
    await expectSound(page);
    await page.getByRole("link", { name: "逛逛全部商品" }).click();
    await page.getByRole("link", { name: "价格从高到低" }).click();
    await expect(tiles(page).first()).toContainText("第9998号");
    await page.getByRole("link", { name: "下一页" }).click();
    await expect(page.getByText("第 2 / 417 页")).toBeVisible();
    await expect(tiles(page).first()).toContainText("第9974号");
    expect((await page.goto(`${site.url}/account`))?.status()).toBe(404);
  });

  test("opens a product whose SKU needs escaping, and shows its title as text", async ({ page }) => {
    await page.goto(site.url);
    await tiles(page).first().click();
    await expect(main(page).getByText(oddSku)).toBeVisible();
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>茉莉花茶</b>");
    await expect(page).toHaveTitle("<b>茉莉花茶</b> · 测试小店");
  });
});
