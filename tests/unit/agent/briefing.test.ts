import { expect, test } from "vitest";
import { resolveBriefing } from "@/lib/agent/briefing";
import { TOOLSETS } from "@/lib/config/schema";
import { shopOf } from "@/lib/shop/shop";
import { setUpScriptedShop } from "../../support/scripted-shop";

const rig = setUpScriptedShop();
const offer = (environment: "widget" | "playground" = "widget", window?: number) =>
  resolveBriefing(shopOf(rig.demo.runtime), rig.demo.runtime.config.current(), environment, window);
const writeSkill = (name: string, head: string, body = "先问送给谁。") =>
  rig.demo.home.write(
    `skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: 挑礼物\n${head}\n---\n${body}`,
  );
const statusOf = async (name: string, environment?: "playground") =>
  (await offer(environment)).skills.findLast((skill) => skill.name === name);

test("the prompt holds an index of skills, and a body loads by tool or by command", async () => {
  const { systemPrompt, exposedSkills, commands } = await offer();
  expect(commands.map(({ name }) => name).sort()).toEqual(["choose", "kit", "new", "service"]);
  for (const { description, body } of exposedSkills) {
    expect(systemPrompt).toContain(description);
    expect(systemPrompt).not.toContain(body.slice(0, 20));
  }
  rig.server.script = ({ index }) =>
    index === 0 ? { toolCalls: [{ name: "load_skill", input: { name: "choosing" } }] } : { text: "好的。" };
  await rig.converse().ask("你好");
  expect(rig.server.requests[1].toolResults[0]).toContain("只主推一款");
  rig.server.script = ({ toolResults }) =>
    toolResults[0]
      ? { text: "好的。" }
      : { toolCalls: [{ name: "build_kit", input: { device: "A7M4", purpose: "手持", budget: 1000 } }] };
  expect((await rig.converse().ask("/kit A7M4 手持 一千以内")).one("kit").totalCents).toBeLessThanOrEqual(
    100000,
  );
  expect(rig.server.requests[2].user).toContain("按安装顺序介绍");
});

test.each(TOOLSETS)(
  "with the %s toolset off, nothing that the model is given names a hidden tool",
  async (off) => {
    rig.configure({ toolsets: TOOLSETS.filter((name) => name !== off) });
    const { hiddenTools, systemPrompt, tools, exposedSkills } = await offer();
    expect(hiddenTools.length).toBeGreaterThan(0);
    for (const { name } of hiddenTools)
      expect(JSON.stringify([systemPrompt, tools, exposedSkills])).not.toContain(name);
  },
);

test("under 8K there are only the core tools and no skills", async () => {
  const { tools, exposedSkills, systemPrompt } = await offer("widget", 4096);
  expect(tools.map(({ name }) => name)).toEqual([
    "search_products",
    "get_product",
    "search_policies",
    "get_order",
  ]);
  expect(exposedSkills).toEqual([]);
  expect(systemPrompt).not.toContain("load_skill");
});

test("a skill is hidden, with the reason, until its key, tool and environment are there", async () => {
  writeSkill("gifts", "env: [GIFT_KEY]\ncommand: 礼物");
  expect(await statusOf("gifts")).toMatchObject({
    loaded: true,
    exposed: false,
    reason: expect.stringContaining("GIFT_KEY"),
  });
  rig.demo.home.write(".env", "GIFT_KEY=1");
  expect((await offer()).commands).toContainEqual({ name: "礼物", description: "挑礼物" });
  writeSkill("gifts", "tools: [send_coupon]");
  expect((await statusOf("gifts")).reason).toContain("send_coupon");
  writeSkill("gifts", "environments: playground");
  expect([(await statusOf("gifts")).exposed, (await statusOf("gifts", "playground")).exposed]).toEqual([
    false,
    true,
  ]);
  rig.configure({ skills: { disabled: ["gifts"] } });
  expect((await statusOf("gifts", "playground")).reason).toContain("停用");
});

test("a broken skill is reported and harms nothing; a home's skill replaces the built-in one", async () => {
  writeSkill("broken", "tools: [a");
  writeSkill("choosing", "");
  expect(await statusOf("broken")).toMatchObject({ loaded: false, reason: expect.stringContaining("YAML") });
  expect((await offer()).exposedSkills.filter(({ name }) => name === "choosing")).toMatchObject([
    { body: "先问送给谁。" },
  ]);
  expect((await rig.converse().ask("你好")).author).toBe("ai");
});

test("an edit applies to the next turn, which records the version it ran on", async () => {
  const shopper = rig.converse();
  const before = await shopper.ask("你好");
  rig.configure({ shop: { persona: "说话俏皮一点" } });
  const after = await shopper.ask("在吗");
  expect(rig.server.requests.map(({ system }) => system.includes("俏皮"))).toEqual([false, true]);
  expect(after.figures.configVersion).not.toBe(before.figures.configVersion);
});
