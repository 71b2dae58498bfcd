import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { deleteProducts, saveProducts, setStock } from "@/db/shop/products";
import { searchProducts } from "@/lib/shop/search/search-products";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import { readWishes } from "@/lib/shop/wishes/read-wishes";
import { product } from "../../support/catalog";
import { openCameraShop, openShop } from "../../support/shops";

const cameras = await openCameraShop();
const search = (text: string, shop = cameras) => searchSentence(shop, text, { limit: 10 });
const skus = async (text: string, shop = cameras) =>
  (await search(text, shop)).products.map(({ sku }) => sku);

const kindsIn = async (text: string) =>
  (await readWishes(cameras, text)).wishes.flatMap(({ query }) => query.kind ?? []);

describe("in a camera shop", () => {
  test.each(["兔笼", "兔籠", "tulong", "tu long", "图龙", "cages", "有没有兔笼呀"])(
    "%s shows each listed cage once, and no handle",
    async (text) => {
      expect((await skus(text)).sort()).toEqual(["CG-1-BK", "CG-2", "CG-3", "CG-4"]);
    },
  );

  test.each([
    ["三角架不要铝合金", ["TP-1"]],
    ["话筒", ["MC-1"]],
    ["三脚架不要铝制的", ["TP-1"]],
    ["R5有什么配件", ["CG-2", "TP-1", "TP-2"]],
    ["npfz100", ["BT-1"]],
    ["防泼水", ["MC-1"]],
    ["cg－2", ["CG-2"]],
    ["银色的兔笼", ["CG-1-SV"]],
    ["最便宜的三脚架", ["TP-1", "TP-2"]],
    ["两百以内的三脚架", ["TP-1"]],
    ["200以上300以下的三脚架", ["TP-2"]],
    ["我的A7M4想配个兔笼，预算500以内", ["CG-1-BK", "CG-4"]],
    ["a cage for my A7M4 under 300 yuan", ["CG-4"]],
    ["A7C用的三脚架", ["TP-1"]],
    ["佳能R100兔笼", ["CG-4"]],
  ])("%s finds %j", async (text, expected) => expect(await skus(text)).toEqual(expected));

  test.each(["有没有无人机", "卖不卖奶粉", "手机壳", "有镜头吗", "有没有SD卡"])(
    "%s is a miss with nothing to pad it",
    async (text) => {
      expect(await search(text)).toMatchObject({ products: [], miss: { condition: "words", nearest: [] } });
    },
  );

  test.each([
    ["100以内的兔笼", "price", "¥100", "CG-2"],
    ["一千以上的兔笼", "price", "¥1,000", "CG-1-RD"],
    ["不锈钢三脚架", "attribute", "不锈钢", "TP-2"],
    ["手柄不要铝合金", "exclusion", "铝合金", "HD-2"],
  ])("%s names the failed condition and the nearest product", async (text, condition, named, nearest) => {
    const { miss } = await search(text);
    expect(miss).toMatchObject({ condition, explanation: expect.stringContaining(named) });
    expect(miss?.nearest.map(({ sku }) => sku)).toContain(nearest);
  });

  test("a card offers only the variants of which its fit badge is true", async () => {
    const [card] = (await search("A7M4兔笼")).products;
    expect(card.fit?.verdict).toBe("fits");
    expect(card.variants?.map(({ label, priceCents }) => [label, priceCents])).toEqual([
      ["黑色", 32900],
      ["银色", 34900],
    ]);
  });

  test("products are named by link, SKU or whole title, in order", async () => {
    const { terms } = await readWishes(
      cameras,
      "https://m.shop.example/p/cage?variant=2&utm_source=x 和[tp-2]还有无线领夹麦克风 手机相机通用哪个好",
    );
    expect(terms.flatMap(({ product }) => product?.sku ?? [])).toEqual(["CG-1-SV", "TP-2", "MC-1"]);
  });

  test.each(["在吗", "谢谢", "发票", "推荐一下", `${"不是".repeat(40)}龘`, "送长辈", "我的相机是A7M4"])(
    "%s names no product",
    async (text) => {
      expect(await kindsIn(text)).toEqual([]);
    },
  );

  test.each(["兔笼", "想买个兔笼，包邮吗", "拍vlog用什么麦克风好"])("%s names a product", async (text) => {
    expect(await kindsIn(text)).toHaveLength(1);
  });

  test("a long run of one phrase before a device's name is answered", async () => {
    const { products, miss } = await search(`朋友${"用的".repeat(40)}那个A7M4兔笼`);
    expect(products.length === 0).toBe(miss !== undefined);
  });

  test("any text at all gets products or a miss", async () => {
    const pieces = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("兔笼", '"', "不要", "a7", " or ", "以内", "500", "http://", "%", "的", "(", "\\"),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(pieces, { maxLength: 6 }), async (parts) => {
        const { products, miss } = await search(parts.join(""));
        expect(products.length === 0).toBe(miss !== undefined);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

const general = await openShop(
  [
    "无糖乌龙茶500ml",
    "不锈钢保温杯",
    "100w快充头",
    "不粘锅",
    "美的电饭煲",
    "100以内加减法",
    "不含酒精湿巾",
    "电源适配器",
    "佳能跟焦器",
    "和田玉手镯",
    "发票夹",
    "送长辈茶叶礼盒",
  ].map((title, n) => product(`G${n}`, title, 200)),
);

test.each([
  "无糖",
  "不锈钢",
  "500ml",
  "100w",
  "不粘锅",
  "美的电饭煲",
  "100以内加减法",
  "不含酒精湿巾",
  "电源适配器",
  "佳能",
  "跟焦器",
  "和田玉",
  "发票夹",
  "送长辈",
])("the keywords %s are not taken for a condition", async (text) => {
  expect((await search(text, general)).products[0].title).toContain(text);
});

const clothes = await openShop([
  ...["M", "L", "XL"].map((size, n) =>
    product(`S${size}`, "纯棉衬衫", 100 + n, { styleCode: "S", variant: `白色 / ${size}` }),
  ),
  ...Array.from({ length: 400 }, (_, n) => product(`J${n}`, `直筒牛仔裤 ${n}款`, 900 - n)),
]);

test("a size opens the card on that variant", async () => {
  expect(await skus("衬衫有L码吗", clothes)).toEqual(["SL"]);
  expect((await search("黑色衬衫", clothes)).miss?.condition).toBe("attribute");
});

test("cheapest and dearest cover every match, and pages don't repeat", async () => {
  expect((await skus("最便宜的裤子", clothes))[0]).toBe("J399");
  expect((await skus("最贵的是哪个", clothes))[0]).toBe("J0");
  const seen = new Set<string>();
  for (let offset = 0; offset < 400; offset += 80) {
    const page = await searchProducts(clothes, { text: "牛仔裤", limit: 80, offset });
    for (const { sku } of page.products) seen.add(sku);
    expect(page.hasMore).toBe(offset < 320);
  }
  expect(seen.size).toBe(400);
});

test("a change shows in the very next search", async () => {
  const { db } = clothes;
  await db.writeShop((tx) => saveProducts(tx, [product("N1", "羊毛围巾", 80)]));
  expect(await skus("围巾", clothes)).toEqual(["N1"]);
  await db.writeShop((tx) => saveProducts(tx, [product("N1", "羊毛手套", 60)]));
  await db.writeShop((tx) => setStock(tx, [{ sku: "N1", stock: 0 }]));
  expect(await skus("围巾", clothes)).toEqual([]);
  expect((await search("手套", clothes)).products).toMatchObject([{ priceCents: 6000, inStock: false }]);
  expect((await search("有货的手套", clothes)).miss?.condition).toBe("stock");
  await db.writeShop((tx) => deleteProducts(tx, ["N1"]));
  expect(await skus("手套", clothes)).toEqual([]);
});
