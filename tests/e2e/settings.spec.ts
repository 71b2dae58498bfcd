import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { type ModelServer, startModelServer } from "../support/model-server";
import { createOwner, openConsole } from "../support/owner";
import { openShopper } from "../support/shopper";
import { accessibilityFaults, PHONE, widgetOn } from "../support/widget";

const KEY = "sk-pasted-4f9a1c77e2";
const GREETING = "您好呀，欢迎来逛逛。";
const PAGES = ["", "/widget", "/models", "/skills", "/alerts", "/limits", "/keys"]
  .map((page) => `/admin/settings${page}`)
  .concat("/admin/doctor", "/admin/start");

let home: ReturnType<typeof makeHome>;
let model: ModelServer;
let daogou: Awaited<ReturnType<typeof startDaogou>>;
let owner: Page;

test.beforeAll(async ({ browser }) => {
  home = makeHome();
  model = await startModelServer(({ wire, headers, user }) => {
    if (wire === "openai" && headers.authorization !== `Bearer ${KEY}`)
      return { http: { status: 401, body: { error: { message: `bad key: ${headers.authorization}` } } } };
    return user.includes("保温杯")
      ? { toolCalls: [{ name: "search_products", input: { query: "保温杯" } }] }
      : { text: GREETING };
  });
  daogou = await startDaogou(home.path, { OLLAMA_HOST: model.url, LOG_LEVEL: "debug" });
  owner = await openConsole(browser, daogou, await createOwner(daogou), PHONE);
  owner.on("dialog", (dialog) => dialog.accept());
});
test.afterAll(async () => {
  await owner.context().close();
  await daogou.stop();
  await model.close();
  home.remove();
});

/** Opens a page and waits until React has taken over its forms. */
async function visit(path: string) {
  await owner.goto(path);
  await owner.waitForFunction(() =>
    [...document.forms].every((form) => Object.keys(form).some((key) => key.startsWith("__react"))),
  );
}
const card = (name: string) => owner.getByRole("region", { name, exact: true });
const press = (name: string, within = owner.getByRole("main")) =>
  within.getByRole("button", { name, exact: true }).click();

test("a model added in settings answers the next message, and its key is never shown again", async ({
  page,
}) => {
  const shopper = widgetOn(page);
  await page.goto(`${daogou.url}/chat`);
  await expect(await shopper.ask("你好")).toHaveAttribute("data-author", "basic");

  await visit("/admin/settings/models");
  const form = card("添加模型");
  await form.getByLabel("服务商").selectOption("other");
  await form.getByLabel("模型名称").fill("scripted");
  await form.getByLabel("接口地址").fill(model.config.baseUrl);
  await form.getByLabel("密钥").fill("sk-mistyped");
  await press("测试", form);
  await expect(form.getByRole("alert")).toContainText("密钥被拒绝");
  await expect(form.getByRole("alert")).not.toContainText("sk-mistyped");
  await form.getByLabel("密钥").fill(KEY);
  await press("测试", form);
  await expect(form).toContainText("测试通过");
  await press("保存", form);
  await expect(owner.getByText("现在由 scripted 回答顾客")).toBeVisible();
  await expect(form.getByLabel("密钥")).toHaveValue("");

  await expect(await shopper.ask("在吗")).toContainText(GREETING);

  const asked = model.requests.length;
  await card("scripted").getByText("测试或修改").click();
  await card("scripted").getByLabel("接口地址").fill(`${model.url}/elsewhere`);
  await press("测试", card("scripted"));
  await expect(card("scripted").getByRole("alert")).toContainText("重新粘贴");
  for (const path of [...PAGES, "/admin", "/admin/audit"]) {
    const response = await owner.request.get(path);
    expect([response.url(), response.status()]).toEqual([daogou.url + path, 200]);
    expect(await response.text(), path).not.toContain(KEY);
  }
  expect([
    model.requests.length,
    model.otherRequests.filter(({ path }) => path.includes("elsewhere")),
  ]).toEqual([asked, []]);

  await visit("/admin/doctor");
  await press("实测模型");
  await expect(card("模型 scripted")).toContainText("中文工具调用正常");
  expect(await owner.content()).not.toContain(KEY);
  expect(JSON.stringify(daogou.output) + readFileSync(join(home.path, "config.yaml"))).not.toContain(KEY);
});

test("a key that the provider stops taking heads the overview, until the model answers again", async ({
  page,
}) => {
  const { script } = model;
  model.script = () => ({
    http: { status: 401, body: { error: { message: "Incorrect API key provided" } } },
  });
  await page.goto(`${daogou.url}/chat`);
  await expect(await widgetOn(page).ask("你好呀")).toHaveAttribute("data-author", "basic");
  const alert = owner.getByRole("main").getByRole("alert");
  await visit("/admin/start");
  await expect(owner.getByRole("link", { name: /接入模型/ }).getByLabel("未完成")).toBeVisible();
  for (const path of ["/admin/settings/models", "/admin"]) {
    await visit(path);
    await expect(alert).toContainText("密钥被拒绝");
    await expect(owner.getByText("现在由 scripted")).toBeHidden();
  }
  model.script = script;
  await press("再试一次");
  await expect(alert).toBeHidden();
});

test("an Ollama model is downloaded and put to use", async () => {
  await visit("/admin/settings/models?ollama");
  await owner.getByLabel("下载新模型").fill("missing");
  await press("下载");
  await expect(card("本机的 Ollama").getByRole("alert")).toContainText("没有这个模型");
  await owner.getByLabel("下载新模型").fill("small:1b");
  await press("下载");
  await press("用它回答", owner.getByRole("listitem").filter({ hasText: "small:1b" }));
  await expect(owner.getByText("现在由 small:1b 回答顾客")).toBeVisible();
});

test("the preview follows the form before it is saved, and leaves the focus in the field", async () => {
  await visit("/admin/settings/widget");
  await owner.getByLabel("欢迎语").fill("<b>来啦</b>");
  await expect(owner.frameLocator("iframe").getByText("<b>来啦</b>")).toBeAttached();
  await expect(owner.getByLabel("欢迎语")).toBeFocused();
  await expect(owner.getByRole("textbox", { name: "嵌入代码" })).toHaveValue(
    `<script src="${daogou.url}/widget.js" async></script>`,
  );
});

test("an uploaded QR code is served to shoppers", async () => {
  await visit("/admin/settings");
  await owner
    .getByLabel("上传图片")
    .setInputFiles({ name: "qr.png", mimeType: "image/png", buffer: await owner.screenshot() });
  const address = await owner.getByRole("img", { name: "客服微信二维码" }).getAttribute("src");
  expect((await fetch(daogou.url + address)).headers.get("content-type")).toBe("image/jpeg");
});

test("an API key is shown once, and an alert's test says why it failed", async () => {
  await visit("/admin/settings/keys");
  await owner.getByLabel("用途").fill("ERP");
  await press("创建密钥");
  const key = await owner.getByRole("textbox", { name: "新密钥" }).inputValue();
  await visit("/admin/settings/keys");
  expect(await owner.content()).not.toContain(key);
  await press("作废");
  await expect(card("API 密钥").getByRole("listitem")).toHaveCount(0);

  await visit("/admin/settings/alerts");
  await owner.getByLabel("Webhook 地址").fill(`${model.url}/robot`);
  await press("添加");
  await press("发一条测试消息");
  await expect(card("通知发到哪里").getByRole("alert")).toContainText("HTTP 404");
});

test("the checklist's last step is ticked by a message from the shop's own site", async () => {
  const step = owner.getByRole("listitem").filter({ hasText: "放到网站上" }).getByRole("img");
  await visit("/admin/settings");
  await owner.getByLabel("允许使用导购的网站").fill("tea.example.com/");
  await press("保存", card("网址"));
  await expect(owner.getByText("已保存。")).toBeVisible();
  await visit("/admin");
  await owner.getByRole("link", { name: "继续设置" }).click();
  await expect(step).toHaveAccessibleName("未完成");
  await (await openShopper(daogou.url)).ask("你好", { page: { url: "https://tea.example.com/p/1" } });
  const newer = await owner.context().newPage();
  await newer.goto("/admin/settings");
  await newer.getByLabel("退换货期限（天）").fill("15天");
  await press("保存", newer.getByRole("region", { name: "售后规则" }));
  await expect(newer.getByLabel("退换货期限（天）")).toHaveValue("15");
  await newer.close();
  await owner.getByLabel("运费多少元？").fill("0元");
  await press("写成店铺政策");
  await expect(card("导购会这样回答")).toContainText("全场包邮");
  await expect(card("导购会这样回答")).toContainText("签收次日起 15 天内");
  await expect(card("导购会这样回答")).not.toContainText("价保");
  await expect(step).toHaveAccessibleName("已完成");
});

test("every page fits a phone, and a broken file shows across the console", async () => {
  for (const path of PAGES) {
    await owner.goto(path);
    expect(await accessibilityFaults(owner), path).toEqual([]);
    expect(await owner.evaluate(() => document.documentElement.scrollWidth), path).toBe(PHONE.viewport.width);
  }
  home.write("config.yaml", "models: {}\nthinking: 很多\n");
  await owner.goto("/admin/conversations");
  await expect(owner.getByRole("main").getByRole("alert")).toContainText("config.yaml 第 2 行");
});
