import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Sqlite } from "@/db/sqlite/driver";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { startModelServer } from "../support/model-server";
import { createOwner, openConsole } from "../support/owner";

test("the owner tries a model that has no role, runs the saved checks and removes one", async ({
  browser,
}) => {
  const model = await startModelServer(({ model, prompt }) => ({
    text: /可以开电子普通发票/.exec(prompt)?.[0] ?? `这是${model}的回答。`,
  }));
  const models = { main: { ...model.config, model: "甲" }, spare: { ...model.config, model: "乙" } };
  const home = makeHome({ models, roles: { default: "main" } });
  const server = await startDaogou(home.path);
  const chat = new Sqlite(join(home.path, "chat.db"));
  try {
    const save = chat.prepare("INSERT INTO saved_checks (question, policy, created_at) VALUES (?, ?, 0)");
    save.run("可以开发票吗？", "可以开发票吗？");
    save.run("有实体店吗", "已删除的政策");
    const page = await openConsole(browser, server, await createOwner(server));
    await page.goto("/admin/playground", { waitUntil: "networkidle" });

    await page.getByLabel("由谁回答").selectOption("spare");
    await page.getByLabel("问题", { exact: true }).fill("A7M4的兔笼");
    await page.getByRole("button", { name: "发送" }).click();
    await expect(page.getByRole("log")).toContainText("这是乙的回答。");
    await expect(page.getByRole("region", { name: "回答过程" })).toContainText("搜索商品");
    await page.getByRole("button", { name: "对比前两款" }).click();
    await expect(page.getByRole("log")).toContainText("对比商品");

    await page.getByRole("button", { name: "全部运行" }).click();
    const checks = page.getByRole("region", { name: "检查清单" });
    await expect(checks).toContainText("已运行 2/2 条，通过 1 条。");
    page.once("dialog", (dialog) => dialog.accept());
    await checks
      .getByRole("listitem")
      .filter({ hasText: "未通过" })
      .getByRole("button", { name: "移除" })
      .click();
    await expect(checks).not.toContainText("有实体店吗");
    expect(chat.prepare("SELECT count(*) FROM conversations").pluck().get()).toBe(0);
  } finally {
    chat.close();
    await server.stop();
    await model.close();
    home.remove();
  }
});
