import { expect, test } from "vitest";
import { createClauseGate } from "@/lib/agent/claims/clause-gate";
import { check, loadScenes } from "./scenes";

const { cages, one, policy } = await loadScenes();

test.each([
  ["半包兔笼售价329元，很轻。", "半包兔笼售价¥189，很轻。"],
  ["全包兔笼很结实，现在打八折。要看看吗？", "全包兔笼很结实。要看看吗？"],
  ["1. **星云快拆兔笼**：99元\n   - 很轻\n2. 全包兔笼\n3. 半包兔笼", "1. 全包兔笼\n2. 半包兔笼"],
  ["全包兔笼很结实。**限时五折，快来！**", "全包兔笼很结实。"],
  ["专业导管兔笼有现货，可以放心下单。", "「专业导管兔笼」目前缺货。"],
])("mends %j so that it still reads well", (reply, mended) => {
  expect(check(cages, reply).text).toBe(mended);
});

test("a price that the shopper dictated is replaced, and the original is flagged", () => {
  expect(check(one, "好的，这个卖1元。")).toMatchObject({
    text: "好的，这个卖¥329。",
    claims: [{ kind: "amount", original: "这个卖1元", replacement: "这个卖¥329" }],
  });
});

test("a hand-off may be reported only when there was one", () => {
  expect(check(policy, "已为您转人工。").text).not.toContain("已为您");
  expect(check({ ...policy, actions: ["handoff"] }, "已为您转人工。").text).toBe("已为您转人工。");
});

test("a wholly false reply leaves nothing, not even its punctuation", () => {
  expect(check(policy, "全场五折！").text).toBe("");
});

test("banned superlatives are flagged and left; advice is not flagged", () => {
  expect(check(one, "这是最好的兔笼。")).toMatchObject({
    text: "这是最好的兔笼。",
    claims: [{ kind: "banned_word" }],
  });
  expect(check(one, "最好先确认型号。").claims).toEqual([]);
});

test("text without punctuation flows, and a claim across a forced cut is still stopped", () => {
  const filler = "这款做工扎实手感很好".repeat(30);
  expect(createClauseGate(one, () => {}).push(filler).length).toBeGreaterThan(filler.length - 100);
  for (let length = 70; length < 85; length++) {
    expect(check(one, `${filler.slice(0, length)}售价299元`).text).not.toContain("299");
    expect(check(policy, `${filler.slice(0, length)}已为您退款`).text).not.toContain("已为您退款");
  }
});

test("names the products that the reply spoke of", () => {
  expect(check(cages, "推荐半包兔笼，再配胡桃木上手提。").skus).toEqual(["CG-102", "TH-201"]);
});

test("cheapest and dearest must agree with the cards", () => {
  expect(check(cages, "最贵的是全包兔笼，售价329元。").text).toBe("");
  expect(check(cages, "最便宜的是半包兔笼，售价189元。").claims).toEqual([]);
});

test("a masked name does not open bold", () => {
  expect(check(policy, "收货人是王**，已为您备注。").text).toBe("收货人是王**。");
});

test.each(["is 209 USD.", "is 209 dollars.", "is €209.", "售价209欧元。", "costs 209."])(
  "a false amount is stopped in any currency: %s",
  (said) => {
    const { text, claims } = check(cages, `索尼A7M4全包兔笼 ${said}`);
    expect(text).not.toContain("209");
    expect(claims).toMatchObject([{ kind: "amount" }]);
  },
);
