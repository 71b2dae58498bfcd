import { expect, test } from "@playwright/test";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { createHold, startModelServer } from "../support/model-server";
import { createOwner, openConsole } from "../support/owner";
import { PHONE, widgetOn } from "../support/widget";

test.use(PHONE);

test("the owner turns the review on; the shopper has cards while it runs, and never the invention", async ({
  browser,
  page,
}) => {
  const { held, release } = createHold();
  const model = await startModelServer(({ user }) =>
    user.includes("<回答>")
      ? { hold: held, text: "1 对\n2 错 碳纤维\n3 错" }
      : { text: "推荐索尼A7M4全包兔笼[YL-CG101-BK]，售价329元。框架是碳纤维的。" },
  );
  const home = makeHome({ models: { scripted: model.config } });
  const daogou = await startDaogou(home.path);
  const owner = await openConsole(browser, daogou, await createOwner(daogou), PHONE);
  try {
    await owner.goto("/admin/settings/models", { waitUntil: "networkidle" });
    const card = owner.getByRole("region", { name: /scripted/ });
    for (const fold of await card.locator("summary").all()) await fold.click();
    await card.getByLabel("回答发出前让模型复核").selectOption("on");
    await card.getByRole("button", { name: "保存", exact: true }).click();
    await expect(owner.getByText("已保存").first()).toBeVisible();

    const shopper = widgetOn(page);
    await page.goto(`${daogou.url}/chat`);
    await shopper.send("我的A7M4想配个兔笼，预算500以内");
    await expect(shopper.products.first()).toContainText("A7M4");
    await expect(shopper.thread).toContainText("正在核对");
    await expect(shopper.thread).not.toContainText("售价329元");
    release();
    await expect(shopper.replies.last()).toHaveAttribute("data-status", "complete");
    await expect(shopper.thread).toContainText("售价329元");
    await expect(shopper.thread).not.toContainText("碳纤维");

    await owner.goto("/admin/conversations");
    await owner.getByRole("link", { name: /条消息/ }).click();
    await owner.getByText("模型复核", { exact: true }).click();
    await expect(owner.getByText("没有依据：框架是碳纤维的。")).toBeVisible();
  } finally {
    await owner.context().close();
    await daogou.stop();
    await model.close();
    home.remove();
  }
});
