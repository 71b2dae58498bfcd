import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test } from "vitest";
import { addAlert, removeAlert } from "@/lib/owner/console/settings/edit-alerts";
import { removeModel, saveModel, setDiscovery } from "@/lib/owner/console/settings/edit-models";
import { valueAt } from "@/lib/owner/console/settings/fields";
import { readModelDraft } from "@/lib/owner/console/settings/model-draft";
import { saveFields } from "@/lib/owner/console/settings/save-fields";
import { describeSecret } from "@/lib/owner/console/settings/secrets";
import { SECTIONS, type SectionId } from "@/lib/owner/console/settings/sections";
import { stampOf } from "@/lib/owner/console/settings/stamps";
import { formOf, openForm } from "../../../../support/form";
import { openTestRuntime } from "../../../../support/runtime";

let opened: ReturnType<typeof openTestRuntime>;
const open = (...args: Parameters<typeof openTestRuntime>) => {
  opened = openTestRuntime(...args);
};
afterEach(() => opened.close());
const now = () => opened.runtime.config.current();

describe("a section", () => {
  /** Opens a section, and gives a way to submit it with `typed` over what it shows. */
  function pageOf(id: SectionId) {
    const filled = openForm(SECTIONS[id].fields, now().config);
    return (typed = {}): Record<string, unknown> =>
      saveFields(opened.runtime, SECTIONS[id].fields, filled(typed));
  }
  const save = (id: SectionId, typed = {}) => pageOf(id)(typed);

  test.each(Object.keys(SECTIONS) as SectionId[])("%s saved untouched writes nothing", (id) => {
    open();
    expect(save(id)).toEqual({ changed: [] });
    expect(readFileSync(join(opened.home.path, "config.yaml"), "utf8")).toBe("models: {}\n");
  });

  test("reads numbers as a phone types them, and a blank as the default", () => {
    open({ limits: { messagesPerMinute: 5 } });
    save("limits", { "limits.tokensPerDay": "１，０００，０００", "limits.messagesPerMinute": "" });
    expect(now().config.limits).toMatchObject({ tokensPerDay: 1_000_000, messagesPerMinute: 20 });
    save("shop", { "shop.bannedWords": "" });
    expect(now().config.shop.bannedWords).toEqual([]);
  });

  test.each([
    ["limits", "limits.tokensPerDay", "100万", 1_000_000],
    ["limits", "limits.tokensPerDay", "1.5w tokens", 15_000],
    ["afterSales", "shop.returnWindowDays", "十五天", 15],
    ["retention", "shop.staleOrderHours", "48 小时", 48],
    ["addresses", "shop.publicUrl", "ai.example.com", "https://ai.example.com"],
    [
      "addresses",
      "shop.origins",
      "a.example.com/，localhost:3000\n10.example.com http://b.example.com",
      ["https://a.example.com", "http://localhost:3000", "https://10.example.com", "http://b.example.com"],
    ],
  ] as const)("%s reads %s typed as %j", (id, name, typed, value) => {
    open();
    save(id, { [name]: typed });
    expect(valueAt(now().config, name)).toEqual(value);
  });

  test("a page left open saves only its own edits, and not over a newer one", () => {
    open();
    const saveOld = pageOf("service");
    save("service", { "shop.contact": "微信 new", "shop.hours.days": ["1", "2"] });
    expect(saveOld({ "handoff.waitMinutes": "9" })).toEqual({ changed: ["等几分钟没人接待，就告诉顾客"] });
    expect(saveOld({ "shop.contact": "微信 old" }).refusal).toContain("“联系方式”在您打开这个页面之后被改过");
    expect(now().config.shop).toMatchObject({ contact: "微信 new", hours: { days: [1, 2] } });
  });

  test.each([
    ["afterSales", { "shop.returnWindowDays": "2周" }, "“退换货期限（天）”：请填数字"],
    ["afterSales", { "shop.returnWindowDays": "7 15" }, "“退换货期限（天）”：请填数字"],
    ["afterSales", { "shop.priceProtectionDays": "-7天" }, "“价保期限（天）”：不能小于 0"],
    ["afterSales", { "shop.returnWindowDays": "1.5" }, "“退换货期限（天）”：请填整数"],
    ["afterSales", { "shop.returnWindowDays": "0" }, "“退换货期限（天）”：必须大于 0"],
    ["widget", { "widget.title": "长".repeat(31) }, "“窗口标题”：不能超过 30 字符"],
    ["addresses", { "shop.origins": "https://a.example.com\n我的网店" }, "第 2 行：应为 http"],
    ["service", { "shop.hours.start": "09:00" }, "要一起选"],
  ] as const)("%s refuses %j in the form's own words", (id, typed, refusal) => {
    open();
    expect(save(id, typed)).toEqual({ refusal: expect.stringContaining(refusal) });
  });

  test("working hours are set and removed whole", () => {
    open();
    save("service", {
      "shop.hours.start": "09:00",
      "shop.hours.end": "18:00",
      "shop.hours.days": ["1", "6"],
    });
    expect(now().config.shop.hours).toEqual({ days: [1, 6], start: "09:00", end: "18:00" });
    save("service", { "shop.hours.start": "", "shop.hours.end": "", "shop.hours.days": [..."1234567"] });
    expect(now().config.shop.hours).toBeUndefined();
  });
});

describe("a model", () => {
  const address = "https://one.example.com/v1";
  const byHand = { provider: "openai-compatible", baseUrl: address, model: "m", apiKeyEnv: "MINE" } as const;
  const keyOf = (name: string) => now().env[now().config.models[name].apiKeyEnv];
  function submit(fields: Record<string, string>) {
    const draft = readModelDraft(now(), formOf({ service: "other", address, model: "m", ...fields }));
    return "refusal" in draft ? draft.refusal : saveModel(opened.runtime, draft, false);
  }

  test("keeps its key for the same address, and for no other unless it is pasted again", () => {
    open();
    submit({ key: "sk-one" });
    expect(submit({ name: "m", model: "newer", address: `${address}/` })).toBeUndefined();
    expect(keyOf("m")).toBe("sk-one");
    for (const move of [{ address: "https://two.example.com/v1" }, { service: "deepseek", address: "" }])
      expect(submit({ name: "m", ...move })).toContain("重新粘贴");
    submit({ name: "m", address: "https://two.example.com/v1", key: "sk-two" });
    expect(Object.values(now().env)).toEqual(["sk-two"]);
    submit({ name: "m", dropKey: "on" });
    expect(now().env).toEqual({});
  });

  test("its review is switched off, and left to its address again", () => {
    open();
    submit({ review: "off" });
    expect(now().config.models.m.review).toBe("off");
    submit({ name: "m", review: "" });
    expect(now().config.models.m).not.toHaveProperty("review");
  });

  test("is not saved from a page that missed a change to it", () => {
    open({ models: { a: byHand, b: byHand } });
    const stamp = stampOf(now().config, "模型", "a");
    submit({ name: "b", model: "other" });
    expect(submit({ name: "a", stamp, model: "newer" })).toBeUndefined();
    expect(submit({ name: "a", stamp, contextWindow: "3万" })).toContain("被改过");
    expect(now().config.models.a.model).toBe("newer");
  });

  test("a pasted key does not reach another model that shared the old one", () => {
    open({ models: { a: { ...byHand, maxConcurrent: 3 }, b: byHand } });
    opened.home.write(".env", "MINE=shared\n");
    submit({ name: "a", key: "sk-new" });
    expect([keyOf("a"), keyOf("b")]).toEqual(["sk-new", "shared"]);
    expect(now().config.models.a.maxConcurrent).toBe(3);
  });

  test("a key from the process's environment is named as such, and a pasted one still takes effect", () => {
    open({ models: { a: byHand } }, { env: { MINE: "from-process" } });
    expect(describeSecret(opened.runtime, "MINE")).toContain("环境变量 MINE 为准");
    submit({ name: "a", key: "sk-new" });
    expect(keyOf("a")).toBe("sk-new");
  });

  test("the lone model stays the default beside a new one, and removing both leaves basic mode", () => {
    open({ models: { m: byHand } });
    submit({ key: "sk-two" });
    expect(now().config.roles.default).toBe("m");
    expect([removeModel(opened.runtime, "m"), removeModel(opened.runtime, "m-2")]).toEqual([
      undefined,
      undefined,
    ]);
    expect([now().config.models, now().env]).toEqual([{}, {}]);
    setDiscovery(opened.runtime, true);
    expect(now().config.models).toBeUndefined();
  });
});

test("an alert's address and secret go to .env alone, and leave with it", () => {
  open();
  for (const token of ["one", "two"])
    addAlert(opened.runtime, {
      type: "dingtalk",
      url: `https://robot.example.com/?t=${token}#`,
      secret: `SEC${token}`,
    });
  expect(readFileSync(join(opened.home.path, "config.yaml"), "utf8")).not.toMatch(/example|SECone/);
  removeAlert(opened.runtime, now().config.alerts[0]);
  expect(now().config.alerts).toHaveLength(1);
  expect(Object.values(now().env).sort()).toEqual(["SECtwo", "https://robot.example.com/?t=two#"]);
});
