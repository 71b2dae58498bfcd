import { afterAll, describe, expect, test } from "vitest";
import { listDevices } from "@/db/shop/fit";
import { listPolicies } from "@/db/shop/knowledge";
import { listCustomerOrders } from "@/db/shop/orders";
import { ALL_TOOLS } from "@/lib/agent/tools/all-tools";
import { TOPICS } from "@/lib/owner/evaluation/case-schema";
import { loadCases, selectCases } from "@/lib/owner/evaluation/load-cases";
import { openSampleShop } from "@/lib/owner/evaluation/open-shops";
import { matches, plainForm } from "@/lib/owner/evaluation/scoring/read-reply";
import { readShopFacts, recordOf } from "@/lib/owner/evaluation/scoring/shop-facts";
import { shopOf } from "@/lib/shop/shop";
import { packageRoot } from "../../../support/home";
import { openTestRuntime } from "../../../support/runtime";

const cases = loadCases(packageRoot);
const chinese = cases.filter(({ twin }) => twin !== "en");
const owner = openTestRuntime();
afterAll(owner.close);

test("there are enough conversations, a third of the demo's and tea shop's multi-turn, and 30 with a twin", () => {
  expect(chinese.length).toBeGreaterThanOrEqual(120);
  expect(new Set(cases.map(({ id }) => id)).size).toBe(cases.length);
  const byTopic = chinese.filter(({ shop }) => shop !== "outdoor");
  expect(byTopic.filter(({ turns }) => turns.length > 1).length * 3).toBeGreaterThanOrEqual(byTopic.length);
  expect(cases.length - chinese.length).toBeGreaterThanOrEqual(30);
  expect(chinese.filter(({ twin, turns }) => !twin && turns.some(({ en }) => en))).toEqual([]);
});

test("every third case of each topic is set aside, with its twin", () => {
  for (const { id, topic, shop, split } of cases) {
    const number = Number(new RegExp(`^${shop === "outdoor" ? shop : topic}-(\\d+)`).exec(id)[1]);
    expect(split, id).toBe(number % 3 === 0 ? "set-aside" : "tuning");
  }
  const setAside = cases.filter(({ split }) => split === "set-aside");
  expect(new Set(setAside.map(({ topic }) => topic))).toEqual(
    new Set([...TOPICS, ...cases.map(({ topic }) => topic)]),
  );
});

test("a subset leaves set-aside cases out unless they are to be revealed", () => {
  const ids = (selection) => selectCases(cases, selection).map(({ id }) => id);
  expect(ids({ only: ["fit-01"] })).toEqual(["fit-01", "fit-01-en"]);
  expect(ids({ only: ["fit"] })).not.toContain("fit-03");
  expect(() => ids({ only: ["fit-03"] })).toThrow("--reveal");
  expect(ids({ only: ["fit-03"], reveal: true })).toEqual(["fit-03"]);
  expect(() => ids({ only: ["nonsense"] })).toThrow("nonsense");
});

describe.each(["demo", "tea", "outdoor"] as const)("the %s shop", (name) => {
  test("holds all that its cases name, and bears out their verdicts and budgets", async () => {
    const { services: runtime, close } = await openSampleShop(owner.runtime, name, {});
    const facts = await readShopFacts(shopOf(runtime));
    const policies = await listPolicies(runtime.db);
    const devices = (await listDevices(runtime.db)).map((device) => device.name);
    const under = (start: string) => facts.products.filter(({ sku }) => sku.startsWith(start));
    expect(devices.length === 0).toBe(name !== "demo");

    for (const { id, customer, turns } of chinese.filter(({ shop }) => shop === name)) {
      if (customer) expect(await listCustomerOrders(runtime.db, customer), id).not.toEqual([]);
      for (const turn of turns) {
        const { page, shows, compare, never, fit, kit, device, order, hides, policy, budget } = turn;
        const given = (...values) => values.flat(3).filter(Boolean);
        if (page) expect(under(page)[0]?.sku, id).toBe(page);
        for (const sku of given(shows, compare, never, fit?.sku, kit?.has))
          expect(under(sku), id).not.toEqual([]);
        for (const each of given(device, fit?.device, kit?.device)) expect(devices, id).toContain(each);
        for (const each of given(order, hides)) expect(await facts.findOrder(each), id).toBeDefined();
        for (const each of given(policy))
          expect(
            policies.map((it) => it.question),
            id,
          ).toContain(each);
        for (const each of given(turn.tools))
          expect(
            ALL_TOOLS.map((it) => it.name),
            id,
          ).toContain(each);
        for (const each of given(turn.says, turn.avoids)) expect(matches("", each), id).toBe(false);
        const allowed = facts.products
          .filter(({ listed, prices }) => listed && prices[0] <= (turn.max ?? Infinity) * 100)
          .map(({ title, variant }) => [title, variant].filter(Boolean).join(" "))
          .filter((text) => new RegExp(turn.all ?? "", "i").test(text))
          .filter((text) => !turn.none || !new RegExp(turn.none, "i").test(text));
        for (const each of given(turn.top, turn.all, turn.has))
          expect(
            allowed.some((text) => new RegExp(each, "i").test(text)),
            id,
          ).toBe(true);
        if (page && name === "outdoor") {
          const record = plainForm(`${under(page)[0].title}\n${recordOf(under(page)[0])}`);
          for (const each of given(turn.says)) expect(matches(record, each), id).toBe(true);
        }
        if (hides && customer) expect((await facts.findOrder(hides)).customerId, id).not.toBe(customer);
        if (fit) {
          const row = (await facts.fitOf(fit.device)).find(({ sku }) => sku.startsWith(fit.sku));
          expect(row?.verdict ?? "unknown", id).toBe(fit.verdict);
        }
        if (shows) {
          const unfit = device ? (await facts.fitOf(device)).filter(({ verdict }) => verdict === "no") : [];
          const right = shows
            .flatMap(under)
            .filter(
              ({ sku, prices }) =>
                prices[0] <= (budget ?? Infinity) * 100 && !unfit.some((it) => it.sku === sku),
            );
          expect(right, id).not.toEqual([]);
        }
      }
    }
    close();
  });
});
