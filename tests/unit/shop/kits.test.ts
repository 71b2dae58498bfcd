import fc from "fast-check";
import { expect, test } from "vitest";
import { saveDevices, saveFit } from "@/db/shop/fit";
import { deleteProducts, saveProducts } from "@/db/shop/products";
import { buildKit } from "@/lib/shop/kits/build-kit";
import { companionsOf } from "@/lib/shop/kits/companions";
import { readMounts } from "@/lib/shop/kits/mounts";
import { product } from "../../support/catalog";
import { openCameraShop, openShop } from "../../support/shops";

const cameras = await openCameraShop();
const scratch = await openShop([]);

test("a kit names the adapter that brings it within budget", async () => {
  expect(
    await buildKit(cameras, { device: "a7m4", purpose: "配一套手持", budgetCents: 60000 }),
  ).toMatchObject({
    kit: {
      items: [
        { sku: "CG-1-BK", role: "part" },
        { sku: "AD-1", role: "adapter" },
        { sku: "HD-1", role: "part" },
      ],
      totalCents: 52300,
      note: expect.stringContaining("NATO滑条"),
    },
  });
});

test("with money to spare it needs no adapter", async () => {
  expect(await buildKit(cameras, { device: "A7M4", purpose: "手持" })).toMatchObject({
    kit: { items: [{ sku: "CG-1-BK" }, { sku: "HD-2" }] },
  });
});

test.each([
  [{ device: "A7M4", purpose: "手持", budgetCents: 10000 }, "¥523"],
  [{ device: "A7M4", purpose: "潜水" }, "手持"],
  [{ device: "A7C", purpose: "手持" }, "配不出"],
  [{ device: "A7M4", include: ["手柄"], budgetCents: 10000 }, "「手柄」至少需要 ¥523"],
  [{ device: "A7M4", include: ["cg-2"] }, "「佳能R5兔笼」"],
  [{ device: "A7C", include: ["兔笼"] }, "缺货"],
  [{ device: "A7M4", include: ["手柄"], exclude: ["兔笼"] }, "「手柄」没有合适的位置"],
  [{ device: "A7M4", owned: ["兔笼", "手柄"] }, "已有"],
  [{ device: "A7" }, "确认"],
  [{ device: "R100" }, "适配资料"],
])("%j fails and says why", async (request, reason) => {
  expect(await buildKit(cameras, request)).toEqual({ failure: expect.stringContaining(reason) });
});

test.each([
  [{ purpose: "a7m4 想手持拍点东西 配一套" }, "CG-1-BK HD-2", undefined],
  [{ purpose: "麻烦帮我搭一下" }, "CG-1-BK HD-2", "按「手持」"],
  [{ purpose: "配一套" }, "CG-1-BK HD-2", "按「手持」"],
  [{ include: ["手柄"], purpose: "来个手柄" }, "CG-1-BK HD-2", undefined],
  [{ include: ["侧手柄"] }, "CG-1-BK AD-1 HD-1", "转接"],
  [{ include: ["兔笼"] }, "CG-1-BK", undefined],
  [{ include: ["cg-1-sv", "手柄"] }, "CG-1-SV HD-2", undefined],
  [{ include: ["三脚架", "碳纤维"] }, "TP-1", undefined],
  [{ include: ["三脚架"], purpose: "手持" }, "TP-1 CG-1-BK HD-2", undefined],
  [{ include: ["兔笼", "无人机"] }, "CG-1-BK", "没有找到确认适合 索尼 A7M4 的「无人机」"],
  [{ include: ["三脚架", "手柄"], budgetCents: 30000 }, "TP-1", "受预算所限，没能配上「手柄」"],
  [{ include: ["兔笼", "手柄"], owned: ["兔笼"] }, "HD-2", "已经有「兔笼」"],
  [{ owned: ["cg-1-sv"] }, "HD-2", "按「手持」"],
  [{ purpose: "手持", exclude: ["上提手柄", "黑色"] }, "CG-1-SV AD-1 HD-1", "转接"],
])("%j gives %s", async (request, skus, note) => {
  const { kit } = await buildKit(cameras, { device: "A7M4", ...request });
  expect(kit.items.map(({ sku }) => sku).join(" ")).toBe(skus);
  expect(kit.note).toEqual(note && expect.stringContaining(note));
});

test("a part goes on the shopper's own, though the shop has sold out of that", async () => {
  expect(await buildKit(cameras, { device: "A7C", owned: ["兔笼"], include: ["手柄"] })).toMatchObject({
    kit: { items: [{ sku: "HD-2", connection: "通过冷靴装在您已有的兔笼上" }] },
  });
});

test("a mount's count is a suffix or a repeat, unless a part needs that very name", () => {
  const entries = ["甲×2", "乙 X3", "丙＊4", "丁", "丁", "M12x1"];
  const counts = { 甲: 2, 乙: 3, 丙: 4, 丁: 2, m12x1: 1 };
  expect(Object.fromEntries(readMounts(entries, new Set(["m12x1"])))).toEqual(counts);
});

const onRail = (sku, title, category) => product(sku, title, 10, { category, requires: ["导轨"] });
const bikes = await openShop([
  product("F1", "单轨车架", 100, { category: "车架", universal: true, provides: ["导轨", "螺孔"] }),
  product("F2", "双轨车架", 200, { category: "车架", universal: true, provides: ["导轨×2"] }),
  onRail("L", "前灯", "车灯"),
  onRail("B", "车铃", "车铃"),
]);
await bikes.db.writeShop((tx) => saveDevices(tx, [{ name: "M1", brand: null, aliases: [], demo: false }]));

test("two parts need two mounts, and a word for several own parts gives only what all have", async () => {
  const request = { device: "M1", include: ["灯", "铃"] };
  expect(await buildKit(bikes, request)).toHaveProperty("kit.items.0.sku", "F2");
  expect(await buildKit(bikes, { ...request, owned: ["车架", "f2"] })).toHaveProperty("kit.items.length", 2);
  expect(await buildKit(bikes, { ...request, owned: ["车架"] })).toMatchObject({
    kit: { items: [{}], extras: [], note: expect.stringContaining("没有合适的位置") },
  });
});

test("companions attach to a counted mount", async () => {
  expect((await companionsOf(bikes, "F2"))[0].reason).toBe("可装在它的导轨上");
});

const mounts = fc.subarray(["甲", "乙", "丙", "丁"], { maxLength: 2 });
const mostly = <T>(usual: T, ...rare: T[]) => fc.constantFrom(usual, usual, usual, usual, ...rare);
const KINDS = ["车架", "车灯", "车筐", "货架", "夹具", "车铃"];
const kindWords = (maxLength: number) => fc.oneof(fc.constant([]), fc.subarray(KINDS, { maxLength }));
const part = fc.record({
  yuan: fc.integer({ min: 1, max: 300 }),
  salePriceCents: mostly<number | null>(null, 50),
  stock: mostly<number | null>(5, 0, null),
  listed: mostly(true, false),
  universal: mostly(false, true),
  category: fc.constantFrom(...KINDS),
  count: mostly(1, 2, 3),
  provides: mounts,
  requires: mounts,
  purpose: fc.constantFrom("通勤", "通勤|长途", "长途", ""),
  verdict: fc.constantFrom("fits", "fits", "conditional", "no", undefined),
});

test("every kit fits, has a mount for each part, and keeps to the budget and the words", async () => {
  const device = "山地车 M1";
  let built = 0;
  let adapted = 0;
  let onOwn = 0;
  const property = fc.asyncProperty(
    fc.array(part, { minLength: 6, maxLength: 24, size: "max" }),
    fc.integer({ min: 1000, max: 120_000 }),
    fc.constantFrom("通勤", "长途", undefined),
    fc.record({ include: kindWords(3), owned: kindWords(1), exclude: kindWords(1) }),
    async (parts, budgetCents, purpose, { include, owned, exclude }) => {
      const products = parts.map(({ yuan, purpose, provides, count, verdict: _, ...rest }, n) =>
        product(`${n}`, `零件${n}`, yuan, {
          ...rest,
          provides: provides.map((mount) => (count > 1 ? `${mount}×${count}` : mount)),
          attributes: { 用途: purpose },
        }),
      );
      await scratch.db.writeShop(async (tx) => {
        await deleteProducts(
          tx,
          Array.from({ length: 24 }, (_, n) => `${n}`),
        );
        await saveProducts(tx, products);
        await saveDevices(tx, [{ name: device, brand: null, aliases: [], demo: false }]);
        await saveFit(
          tx,
          parts.flatMap(({ verdict }, n) =>
            verdict ? [{ sku: `${n}`, device, verdict, note: null, demo: false }] : [],
          ),
        );
      });
      const result = await buildKit(scratch, { device, purpose, budgetCents, include, owned, exclude });
      if ("failure" in result) return;
      const { items, extras, totalCents, note } = result.kit;
      built++;
      if (items.some(({ role }) => role === "adapter")) adapted++;
      if (items.some(({ connection }) => connection?.includes("您已有的"))) onOwn++;
      const fits = ({ verdict, universal, requires }) =>
        verdict ? verdict !== "no" : universal || requires.length > 0;
      const slotsOf = (carrier: string, { provides, count }): string[] =>
        provides.flatMap((mount) => Array(count).fill(`通过${mount}装在${carrier}上`));
      const own = parts.filter((part) => part.listed && fits(part) && owned.includes(part.category));
      // Each free mount, as the connection of the part that would take it.
      const free = slotsOf(`您已有的${owned[0]}`, {
        provides:
          own[0]?.provides.filter((mount) => own.every(({ provides }) => provides.includes(mount))) ?? [],
        count: Math.min(...own.map(({ count }) => count)),
      });
      for (const item of [...items, ...extras]) {
        const part = parts[Number(item.sku)];
        expect([part.listed, part.stock !== 0, fits(part)]).toEqual([true, true, true]);
        expect([...owned, ...exclude]).not.toContain(part.category);
        if (part.requires.length > 0) {
          const usable = part.requires.flatMap((mount) =>
            free.filter((slot) => slot.startsWith(`通过${mount}`)),
          );
          const taken = "role" in item ? item.connection : usable[0];
          expect(usable).toContain(taken);
          free.splice(free.indexOf(taken), 1);
        }
        if ("role" in item) free.push(...slotsOf(`「${item.title}」`, part));
      }
      const chosen = items.map(({ sku }) => parts[Number(sku)]);
      expect(totalCents).toBe(
        chosen.reduce((sum, { yuan, salePriceCents }) => sum + (salePriceCents ?? yuan * 100), 0),
      );
      expect(totalCents).toBeLessThanOrEqual(budgetCents);
      expect(new Set([...items, ...extras].map(({ sku }) => sku)).size).toBe(items.length + extras.length);
      const kinds = chosen.filter((_, at) => items[at].role === "part").map(({ category }) => category);
      for (const word of include) if (!kinds.includes(word)) expect(note).toContain(`「${word}」`);
      if (include.length > 0) return;
      expect(new Set(kinds).size).toBe(kinds.length);
      expect(kinds.length).toBeLessThanOrEqual(4);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 400 });
  expect(built).toBeGreaterThan(100);
  expect(adapted).toBeGreaterThan(3);
  expect(onOwn).toBeGreaterThan(3);
});
