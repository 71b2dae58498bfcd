import { expect, onTestFinished, test } from "vitest";
import { converse } from "../../../support/conversation";
import { DEMO_ORDERS, openDemoRuntime } from "../../../support/demo";

test.each([
  ["delivered", true],
  ["pastReturnWindow", false],
])("a return is offered for the order %s: %s", async (name, offered) => {
  const demo = await openDemoRuntime();
  onTestFinished(demo.close);
  const { orderNo, phoneLast4 } = DEMO_ORDERS[name];
  const shopper = converse(demo.runtime);
  for (const text of [`查订单 ${orderNo} 尾号 ${phoneLast4}`, "我买的有质量问题"]) {
    const labels = (await shopper.ask(text)).one("choices").options.map(({ label }) => label);
    expect(labels.includes("我要退货"), text).toBe(offered);
  }
});
