import { expect, test } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { createOwner, openConsole } from "../support/owner";
import { startWoo } from "../support/platforms/woocommerce";
import { accessibilityFaults, PHONE } from "../support/widget";

test("an owner connects WooCommerce from a phone, reads the preview, and agrees to a large delisting", async ({
  browser,
}) => {
  const [home, woo] = [makeHome(), await startWoo()];
  for (let id = 1; id <= 8; id++)
    woo.putProduct({ id, name: `紫砂壶${id}号`, attributes: [{ name: "容量", options: ["200ml"] }] });
  woo.putProduct({ id: 9, name: "大师壶", regular_price: "面议" });
  woo.putOrder({ id: 50, line_items: [{ product_id: 1 }] });
  const server = await startDaogou(home.path);
  const page = await openConsole(browser, server, await createOwner(server), PHONE);
  page.on("dialog", (dialog) => dialog.accept());

  await page.goto("/admin/sources?add=woocommerce");
  const form = page.getByRole("region", { name: "添加来源" });
  await form.getByLabel("店铺网址").fill(woo.url.replace("http://", ""));
  await form.getByLabel("Consumer key").fill(woo.key);
  await form.getByLabel("Consumer secret").fill("cs_wrong");
  await form.getByRole("button", { name: "添加并测试" }).click();
  const card = page.getByRole("region", { name: "WooCommerce" });
  const press = (name: string) => card.getByRole("button", { name, exact: true }).click();
  await expect(card).toContainText("不接受这对密钥");

  await card.getByText("修改", { exact: true }).click();
  await card.getByLabel("Consumer secret").fill(woo.secret);
  await press("保存");
  await expect(page.getByRole("status")).toContainText("已修改来源");
  await press("测试");
  await expect(card).toContainText(/商品：将新增 8 条.*大师壶.*面议.*紫砂壶1号/);
  expect(await page.content()).not.toMatch(new RegExp(`${woo.key}|${woo.secret}|13800138000`));
  expect(await accessibilityFaults(page)).toEqual([]);
  await press("启用");
  await expect(card).toContainText("商品：新增 8 条");

  for (const id of [6, 7, 8]) woo.remove(id);
  await press("全部重读");
  await expect(card).toContainText(/8 件在售商品里的 3 件.*紫砂壶6号/);
  await page.goto("/admin");
  await page.getByRole("link", { name: "去看看" }).click();
  await press("确认下架 3 件");
  await expect(card).toContainText("商品：新增 0 条，更新 0 条，5 条没有变化，下架 3 件商品");

  await page.goto("/admin/data/products/edit?sku=W1");
  await expect(page.getByText("这条记录来自「WooCommerce」")).toContainText("属性：容量");
  await expect(page.getByLabel("价格（必填）")).toHaveAccessibleDescription("由「WooCommerce」同步");
  await expect(page.getByLabel("品牌")).not.toHaveAccessibleDescription(/同步/);

  await page.goto("/admin/settings/widget");
  await page.getByText("我用的是 Shopify").click();
  await expect(page.getByLabel("Shopify 主题代码", { exact: true })).toHaveValue(
    new RegExp(`src="${server.url}/widget.js"`),
  );
  await page.getByText("我用的是 WordPress").click();
  const address = await page.getByRole("link", { name: "下载 WordPress 插件" }).getAttribute("href");
  const files = unzipSync(
    new Uint8Array(
      await page.evaluate(
        async (href) => [...new Uint8Array(await (await fetch(href)).arrayBuffer())],
        address,
      ),
    ),
  );
  expect(strFromU8(files["daogou/daogou-address.php"])).toBe(`<?php return '${server.url}';\n`);
  expect(strFromU8(files["daogou/daogou.php"])).toContain("Plugin Name");

  await page.context().close();
  await Promise.all([server.stop(), woo.close()]);
  home.remove();
});
