// Conversations in basic mode, on a model-written catalogue with stuffed titles, strays and few categories.
import { afterAll, expect, test } from "vitest";
import { savePolicies } from "@/db/shop/knowledge";
import { saveProducts } from "@/db/shop/products";
import { product } from "../../support/catalog";
import { converse } from "../../support/conversation";
import { openTestRuntime } from "../../support/runtime";

const phone = (sku: string, title: string, yuan: number, memory: string, battery: string, rest = {}) =>
  product(sku, title, yuan, {
    category: "手机",
    attributes: { 内存: memory, "电池容量（mAh）": battery },
    ...rest,
  });
const heater = (sku: string, litres: string, yuan: number) =>
  product(sku, `星河（Xinghe）${litres}电热水器家用储水式速热一级能效【以旧换新】`, yuan, {
    attributes: {
      安装说明: "基础安装费为100元，高层另议。请预留16A插座，并确认墙体为承重墙，空心墙需要加装支架。",
    },
  });

const rig = openTestRuntime();
afterAll(() => rig.close());
await rig.db.writeShop(async (tx) => {
  await saveProducts(tx, [
    product("P1", "升级款护颈记忆枕", 99),
    product("P2", "高山苦荞麦枕", 79),
    product("P3", "纯棉绣花枕套", 29),
    product("P4", "羽绒软枕", 59, { listed: false }),
    product("T1", "长绒棉浴巾", 69),
    product("T2", "独立弹簧床垫", 899),
    product("K1", "钻石奶锅18cm", 89),
    product("K2", "铸铁珐琅炒锅", 259),
    product("K3", "硅胶锅铲", 15),
    product("K4", "直杆中性笔", 5),
    product("J1", "墨川J150彩色喷墨打印机", 429, { attributes: { 颜色: "白色" } }),
    product("J2", "墨川L330W黑白激光打印机", 1199, { attributes: { 颜色: "白色" } }),
    product("J3", "T33硒鼓大容量易加粉 适用L330W激光打印机", 139),
    product("D1", "星河（Xinghe）嵌入式洗碗机16套一级水效热风烘干", 3999),
    heater("H50", "50升", 699),
    heater("H60", "60L", 899),
    heater("H80", "80升", 1199),
    heater("H100", "100升", 1599),
    phone("A6", "青禾（Qinghe） 青禾6 全网通4G手机 黑色", 2299, "6GB", "3350"),
    phone("A6X", "青禾（Qinghe） 青禾6X 全网通4G手机 金色", 899, "2GB", "3010"),
    phone("B10", "远川（Yuan） 远川V10 全面屏手机 蓝色", 2499, "6GB", "3750", {
      styleCode: "B",
      variant: "蓝色",
    }),
    phone("B10R", "远川（Yuan） 远川V10 全面屏手机 红色", 2499, "6GB", "3750", {
      styleCode: "B",
      variant: "红色",
    }),
    phone("C2", "白帆（Baifan） Max2 大屏手机 双卡双待", 999, "4GB", "5300"),
    product("F1", "苹果手机钢化膜 高清", 19, { category: "手机" }),
  ]);
  await savePolicies(tx, [
    { question: "运费", answer: "满88元包邮，不满88元收10元运费。", demo: false },
    { question: "能便宜一点吗", answer: "本店明码标价，不议价。", demo: false },
  ]);
});

async function talk(...texts: string[]) {
  const shopper = converse(rig.runtime);
  let reply = await shopper.ask(texts[0]);
  for (const text of texts.slice(1)) reply = await shopper.ask(text);
  const matches = reply.all("products").flatMap((row) => (row.nearest ? [] : row.products));
  return { ...reply, matches: matches.map(({ sku }) => sku) };
}

test.each([
  [["有枕头吗"], ["P1", "P2"]],
  [["洗碗机有哪几款"], ["D1"]],
  [["内存6G的手机"], ["A6", "B10"]],
  [["电池5000毫安以上的手机"], ["C2"]],
  [["除了青禾远川还有啥手机"], ["C2"]],
  [["60升的热水器"], ["H60"]],
  [["热水器 800-1200"], ["H60", "H80"]],
  [["青禾6"], ["A6"]],
  [["枕头和浴巾都要"], ["P1", "P2", "T1"]],
  [["有枕头吗", "有没有荞麦的"], ["P2"]],
  [["一千以内的手机", "只看白帆"], ["C2"]],
  [["60升电热水器", "再大一号的呢"], ["H80"]],
  [
    ["一千以上的电热水器", "有便宜点的吗"],
    ["H50", "H60"],
  ],
  [["一百以内的浴巾", "对了再看看床垫"], ["T2"]],
  [["qinghe一千五以内的手机"], ["A6X"]],
  [["电池起码要5000毫安的手机"], ["C2"]],
  [["八十以内的浴巾", "看看枕头吧 预算不变"], ["P2"]],
  [["来个枕头加上浴巾"], ["P1", "P2", "T1"]],
  [["有打印机吗"], ["J1", "J2"]],
  [["彩色的打印机"], ["J1"]],
  [["包邮吗", "枕头，预算80"], ["P2"]],
  [["我有个20块的旧枕头，想换个新的"], ["P1", "P2"]],
])("%j finds %j", async (texts, skus) => expect((await talk(...texts)).matches.sort()).toEqual(skus));

test("the cheapest of a kind is of that kind", async () => {
  expect((await talk("最便宜的锅是哪个")).matches).toEqual(["K1", "K2"]);
});

test.each(["洗衣机有吗", "有苹果手机吗", "青禾8手机有吗", "内存12G的手机"])(
  "%s is said to be missing",
  async (text) => {
    expect(await talk(text)).toMatchObject({ matches: [], text: expect.stringContaining("没有找到") });
  },
);

test("a card's reason is the attribute that was asked about", async () => {
  expect((await talk("电池最大的手机")).cards[0]).toMatchObject({
    sku: "C2",
    reason: expect.stringContaining("5300"),
  });
});

test("two named models are compared on what was asked", async () => {
  const reply = await talk("青禾6和远川V10哪个电池大");
  expect(reply.one("compare").products.map(({ sku }) => sku)).toEqual(["A6", "B10"]);
  expect(reply.text).toMatch(/3350.*3750/s);
});

test("after a comparison, 哪个 is one of the two", async () => {
  const reply = await talk("青禾6和远川V10有啥区别", "哪个电池大一点");
  expect(reply.one("compare").products.map(({ sku }) => sku)).toEqual(["A6", "B10"]);
});

test("two models side by side are compared, and the next question is about both", async () => {
  const { text } = await talk("j150 l330w这俩有啥区别", "价钱呢");
  expect(text).toMatch(/429.*1,199/s);
});

test("both halves of a message are answered", async () => {
  expect(await talk("浴巾有吗？满多少包邮？")).toMatchObject({
    matches: ["T1"],
    text: expect.stringContaining("满88元"),
  });
});

test("a question gets the line that answers it, and not the record", async () => {
  const { text } = await converse(rig.runtime).ask("这个安装要钱吗", { sku: "H60" });
  expect([text.includes("100元"), text.includes("插座")]).toEqual([true, false]);
});

test.each([
  ["这个多少钱", { sku: "P4" }],
  ["这个多少钱", { sku: "NONE" }],
  ["编码 P4 多少钱", undefined],
])("%s %j, of a product not on sale, never falls back to the last one", async (text, page) => {
  const shopper = converse(rig.runtime);
  await shopper.ask("有浴巾吗");
  expect(await shopper.ask(text, page)).toMatchObject({
    cards: [],
    text: expect.stringContaining("没有找到这件商品"),
  });
});
