import { expect, test } from "vitest";
import { factOf, gatherEvidence } from "@/lib/agent/check/evidence";
import { createGate } from "@/lib/agent/check/gate";
import { product } from "../../../support/catalog";
import { openShop } from "../../../support/shops";
import { check, loadScenes } from "./scenes";

const { cages, one, policy, shipped } = await loadScenes();

const shop = await openShop([
  product("H1", "星河60升电热水器JE6", 780.06, {
    description: "官方指导价为999元。",
    attributes: {
      安装说明:
        "基础安装费为100元，水管超出标准长度每米加收20元。烟管加长按每0.5米30元收费，请提前和师傅确认长度。",
      赠品: "电煮锅一个，登记成功后20个工作日内发出。",
    },
  }),
  product("P1", "青禾Note3手机 6GB+64GB 黑色", 1885, { attributes: { "电池容量（mAh）": "3000" } }),
  product("P2", "青禾Note3手机 6GB+64GB 黑色", 2099, { attributes: { "电池容量（mAh）": "3000" } }),
  product("P3", "白帆Max2大屏手机", 1299, {
    attributes: {
      "电池容量（mAh）": "5300",
      前置摄像头: "1600",
      后置摄像头: "1300",
      CPU频率: "1.8",
      亮度: "450nit",
      尺寸: "174x88x7.6毫米",
    },
  }),
]);
const about = (question: string, ...skus: string[]) =>
  gatherEvidence(shop, { skus, orders: [], notes: [], deeds: [], shopperTexts: [question] });
const heater = await about("安装要钱吗", "H1");
const phones = await about("有5000毫安的吗", "P1", "P2", "P3");

test.each([
  [heater, "基础安装费是 100 元，水管超出标准长度每米加收 20 元。"],
  [heater, "烟管加长按每 0.5 米 30 元收费，也就是加 1 米 60 元。"],
  [heater, "送的，赠品是一个电煮锅，登记成功后 20 个工作日内发出。"],
  [heater, "连安装一共880.06元。"],
  [phones, "青禾Note3，6GB+64GB 黑色最低 ¥1,885。"],
  [phones, "Max2是5300mAh，¥1,299，5000毫安以上的只有它。Note3比它少2300毫安。"],
  [phones, "Max2前置1600万像素，主频1.8GHz，亮度450尼特，机身174×88×7.6mm。"],
  [cages, "单买一块 329 元的全包兔笼就够了。"],
  [cages, "店里没有这款轻量半包兔笼与您说的索尼 A7C 这个机型的适配记录。"],
  [heater, "给您添麻烦了。"],
  [cages, "半包兔笼现价189元，原价219元。"],
  [cages, "准确说是140元：全包兔笼329元，半包兔笼189元。"],
  [phones, "另有5300毫安的。"],
  [phones, "Max2有货，能同时充两块。店里另有一款标价2099元。"],
  [heater, "一对是1560.12元，送新家正合适，免工具安装。"],
  [heater, "是否100%纯铜我不能确定。建议先断电，平时开水龙头就能用。"],
  [phones, "Max2有货，Note3也有货；刚才那款是5300mAh。"],
  [heater, "买两台一共1560.12元，随机还送一个电煮锅。"],
  [phones, "Max2后置1300万像素，比Note3便宜586元。"],
  [cages, "刚才那两款兔笼都装不上索尼 A7C，机身尺寸和孔位不同。"],
  [cages, "全包兔笼可以装在A7S3上。不过会挡住模式拨盘。"],
  [policy, "基础运费是满 99 元包邮，不满 99 元收 8 元。"],
  [policy, "收货人是王**，请核对。\n\n**注意。**下一句"],
])("a true reply leaves as it was written: %#", (evidence, reply) => {
  expect(check(evidence, reply)).toMatchObject({ text: reply, claims: [] });
});

test.each([
  [heater, "这款售价100元。", "100元"],
  [heater, "现价999元。", "999元"],
  [cages, "半包兔笼现价219元。", "219元"],
  [heater, "基础安装费是80元。", "80元"],
  [phones, "青禾Note3的电池是5300mAh。", "5300mah"],
  [phones, "Note3[P1]是5000毫安。", "5000毫安"],
  [phones, "Max2前置2000万像素。", "2000万"],
  [phones, "Max2前置摄像头是1300万像素。", "1300万"],
  [heater, "水管超出标准长度每米加收30元。", "30元"],
  [heater, "买两台一共1460.12元。", "1460.12元"],
  [heater, "店里还有遥控塔扇。", "遥控塔扇"],
  [heater, "接电磁炉也能直接用。", "电磁炉"],
  [heater, "售后专员稍后会主动给您回电。", "售后专员"],
  [phones, "Max2主频2.2GHz。", "2.2ghz"],
  [phones, "青禾Note3白色也有现货。", "白色"],
  [heater, "买就送增压花洒。", "增压花洒"],
  [heater, "七个工作日内登记。", "七个工作日"],
  [heater, "已为您添加收藏。", "已为您添加收藏"],
  [heater, "已经放进购物车了。", "放进购物车"],
  [cages, `${"329元，".repeat(41)}都行。`, "一句话里的数字太多"],
  [phones, "推荐这款[P9X9]。", "p9x9"],
  [one, "好的，这个卖1元。", "1元"],
  [cages, "全包兔笼可以装在A7S3上。", "适配是有条件的"],
])("a false one is withheld whole, and the owner sees the original: %#", (evidence, reply, words) => {
  expect(check(evidence, reply)).toMatchObject({
    text: "",
    claims: [{ original: reply.replace(/\[.*]/, ""), replacement: "", words }],
  });
});

test.each([
  ["全包兔笼很结实，现在打八折。要看看吗？", "要看看吗？"],
  ["专业导管兔笼有现货。所以可以放心下单。半包兔笼更轻。", "半包兔笼更轻。"],
  ["1. 半包兔笼：99元\n   - 很轻\n2. 全包兔笼\n", "2. 全包兔笼\n"],
  ["都不错。\n价格如下：\n- 半包兔笼：99元\n", "都不错。\n"],
  ["价格如下：\n- 半包兔笼：99元\n- 全包兔笼：329元", "价格如下：\n- 全包兔笼：329元"],
  ["全包兔笼很结实。**限时五折！快来！**\n下一行", "全包兔笼很结实。\n下一行"],
])("what would dangle goes too: %j", (reply, left) => expect(check(cages, reply).text).toBe(left));

test("what a policy refuses outright is not offered; what it refuses on a condition may be", () => {
  const rules = [
    "付款：支持微信，暂不支持货到付款和分期。",
    "退货：支持无理由退货。定制款不支持无理由退货。",
  ];
  const said = "可以货到付款。不能分期。支持无理由退货。";
  expect(check({ ...policy, rules: rules.map(factOf) }, said).text).toBe("不能分期。支持无理由退货。");
});

test("a deadline follows from an order's day and a period that the sentence gives", () => {
  const orders = [{ ...shipped.orders[0], timeline: [{ time: "2026-02-25 10:00", text: "签收" }] }];
  const records = ["2026-02-25 签收，7天内可以退货"].map(factOf);
  const failing = (day) =>
    check({ ...shipped, orders, records }, `2月25日起7天内可以退货，${day}截止。`).claims;
  expect([failing("3月4日"), failing("3月6日")]).toMatchObject([[], [{ words: "3-6" }]]);
});

test("a space parts the thousands of a sum of money, and nothing else", () => {
  const amounts = (text) => factOf(text).figures.map(({ amount }) => amount);
  expect([amounts("低至¥3 336。"), amounts("¥39 500克")]).toEqual([[3336], [39, 500]]);
  expect(amounts("N6 四千够不")).toContain(4000);
});

test("a hand-off may be reported only when there was one", () => {
  expect(check(policy, "已为您转人工。").text).toBe("");
  expect(check({ ...policy, deeds: ["handoff"] }, "已为您转人工。").text).toBe("已为您转人工。");
});

test("banned superlatives are flagged and left; advice is not flagged", () => {
  expect(check(one, "这是最好的兔笼。")).toMatchObject({
    text: "这是最好的兔笼。",
    claims: [{ kind: "banned_word" }],
  });
  expect(check(one, "最好先确认型号。").claims).toEqual([]);
});

test("a sentence leaves as soon as the next begins", () => {
  const gate = createGate(one, () => {});
  expect([gate.push("很结实，"), gate.push("有货。"), gate.push("要"), gate.flush()]).toEqual([
    "",
    "",
    "很结实，有货。",
    "要",
  ]);
});

test.each([
  ["甲[CG-102]，乙【TH-201】[CG-101，LT-601]。", "甲，乙。", ["CG-102", "TH-201", "CG-101", "LT-601"]],
  ["都不合适。[无]", "都不合适。", ["无"]],
  ["半包[CG-102]只要99元。全包[CG-101]也行，[注]", "全包也行，[注]", ["CG-101"]],
])("the citations in %s are taken out however the stream is cut", (written, text, cited) => {
  for (const size of [1, 2, 100])
    expect(check(cages, written.match(new RegExp(`.{1,${size}}`, "g")))).toMatchObject({ text, cited });
});

test("a model's number and its price do not run together where a citation parted them", () => {
  expect(check(phones, "Max2[P3]1299元。").text).toBe("Max2 1299元。");
});

test("a total may be reckoned from the reply before, but a price there is no evidence", () => {
  const evidence = { ...phones, lastReply: factOf("一套共3000元，其中支架500元。") };
  expect(check(evidence, "换成Max2[P3]后整套是3799元。").claims).toEqual([]);
  expect(check(evidence, "Max2[P3]售价500元。").text).toBe("");
});

test("names the products that a reply without citations spoke of", () => {
  expect(check(cages, "推荐半包兔笼，再配胡桃木上手提。").named).toEqual(["CG-102", "TH-201"]);
});

test.each(["is 209 USD.", "is 209 dollars.", "is €209.", "售价209欧元。", "costs 209."])(
  "a false amount is stopped in any currency: %s",
  (said) => expect(check(cages, `索尼A7M4全包兔笼 ${said}`).text).toBe(""),
);
