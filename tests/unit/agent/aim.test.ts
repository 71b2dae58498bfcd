import { afterAll, expect, test } from "vitest";
import { converse } from "../../support/conversation";
import { withImporting } from "../../support/importing";
import { openTestRuntime } from "../../support/runtime";

const shop = withImporting(openTestRuntime({ models: {} }));
afterAll(() => shop.close());
await shop.load(
  "products",
  [
    "商品编码,商品名称,价格,描述,维修说明,赠品",
    "A,星河 终身免换镁棒80升电热水器,979,搪瓷内胆。配16A插头。,整机保修6年。内胆漏水8年内换新。,送2万金豆，签收后发放。",
    "B,星河 60升电热水器 八年换新,779,不锈钢内胆。配10A插头。,整机保修3年。,",
    "C,星河 50升双胆电热水器 以旧换新,679,不锈钢内胆。,整机保修4年。,",
    "D,星河 嵌入式洗碗机,3999,可洗13套餐具。,整机保修2年。,",
    "E,折叠晴雨伞,39,防晒,,",
  ].join("\n"),
);
await shop.load("policies", "问题,答案\n运费,满88元包邮，不满88元收10元运费。");
const onPage = (text) => converse(shop.runtime).ask(text, { sku: "A" });
const skusOf = ({ cards }) => cards.map(({ sku }) => sku);

test.each([
  ["内胆漏了给换新的吗", "8年内换新"],
  ["内胆是搪瓷的还是不锈钢的", "搪瓷内胆"],
  ["插头是10A的吧", "16A"],
  ["送多少金豆", "2万金豆"],
  ["保修卡弄丢了 凭订单能保吧", "6年"],
])("on a product's page, %s is answered from its own record", async (text, fact) => {
  const reply = await onPage(text);
  expect(reply.text).toContain(fact);
  expect(skusOf(reply).filter((sku) => sku !== "A")).toEqual([]);
});

test.each([
  ["有双胆的那种吗", "C"],
  ["洗碗机多少钱", "D"],
  ["洗碗机保修几年", "D"],
  ["每回下雨都淋一身", "E"],
])("on a product's page, %s leads to another", async (text, sku) => {
  expect(skusOf(await onPage(text))[0]).toBe(sku);
});

test.each(["有便宜点的吗", "还有别的吗"])(
  "%s finds the page's own kind, and not a part in its title",
  async (text) => {
    const reply = await onPage(text);
    expect(skusOf(reply).sort()).toEqual(["B", "C"]);
    expect(reply.text).not.toContain("镁棒");
  },
);

test("a rule and a price are still given on a product's page", async () => {
  expect((await onPage("包邮吗")).text).toContain("满88元包邮");
  expect((await onPage("什么价")).text).toContain("¥979");
});

test("a question on the product and one on a rule are both answered", async () => {
  const { text } = await onPage("内胆是搪瓷的吗，包邮吗");
  expect([text.includes("搪瓷内胆"), text.includes("满88元包邮")]).toEqual([true, true]);
});

test("goods that an unanswered question mentions are one tap away", async () => {
  const talk = converse(shop.runtime);
  const reply = await talk.ask("厨房开着洗碗机的时候洗澡会不会忽冷忽热", { sku: "A" });
  expect(skusOf(reply)).not.toContain("D");
  const [{ text }] = reply.one("choices").options;
  expect(skusOf(await talk.ask(text, { sku: "A" }))).toEqual(["D"]);
});
