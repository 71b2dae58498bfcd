import fc from "fast-check";
import { expect, test } from "vitest";
import { saveDevices } from "@/db/devices";
import { saveFit } from "@/db/fit";
import { deleteProducts, saveProducts } from "@/db/products";
import { buildKit } from "@/lib/shop/kits/build-kit";
import { product } from "../../support/catalog";
import { openCameraShop, openShop } from "./shops";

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
  [{ device: "A7" }, "确认"],
  [{ device: "R100" }, "适配资料"],
])("%j fails and says why", async (request, reason) => {
  expect(await buildKit(cameras, request)).toEqual({ failure: expect.stringContaining(reason) });
});

const mounts = fc.subarray(["甲", "乙", "丙", "丁"], { maxLength: 2 });
const mostly = <T>(usual: T, ...rare: T[]) => fc.constantFrom(usual, usual, usual, usual, ...rare);
const part = fc.record({
  yuan: fc.integer({ min: 1, max: 300 }),
  salePriceCents: mostly<number | null>(null, 50),
  stock: mostly<number | null>(5, 0, null),
  listed: mostly(true, false),
  universal: mostly(false, true),
  category: fc.constantFrom("车架", "车灯", "车筐", "货架", "夹具"),
  provides: mounts,
  requires: mounts,
  purpose: fc.constantFrom("通勤", "通勤|长途", "长途", ""),
  verdict: fc.constantFrom("fits", "fits", "conditional", "no", undefined),
});

test("every kit fits, connects and stays within budget", async () => {
  const device = "山地车 M1";
  let built = 0;
  let adapted = 0;
  const property = fc.asyncProperty(
    fc.array(part, { minLength: 6, maxLength: 24, size: "max" }),
    fc.integer({ min: 1000, max: 120_000 }),
    fc.constantFrom("通勤", "长途", undefined),
    async (parts, budgetCents, purpose) => {
      const products = parts.map(({ yuan, purpose, verdict: _, ...rest }, n) =>
        product(`${n}`, `零件${n}`, yuan, { ...rest, attributes: { 用途: purpose } }),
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
      const result = await buildKit(scratch, { device, purpose, budgetCents });
      if ("failure" in result) return;
      const { items, extras, totalCents } = result.kit;
      built++;
      if (items.some(({ role }) => role === "adapter")) adapted++;
      const offered = new Set<string>();
      for (const item of [...items, ...extras]) {
        const { listed, stock, verdict, universal, requires, provides } = parts[Number(item.sku)];
        expect([listed, stock !== 0, verdict !== "no"]).toEqual([true, true, true]);
        expect(
          requires.length === 0
            ? verdict !== undefined || universal
            : requires.some((mount) => offered.has(mount)),
        ).toBe(true);
        if ("role" in item) for (const mount of provides) offered.add(mount);
      }
      const chosen = items.map(({ sku }) => parts[Number(sku)]);
      expect(totalCents).toBe(
        chosen.reduce((sum, { yuan, salePriceCents }) => sum + (salePriceCents ?? yuan * 100), 0),
      );
      expect(totalCents).toBeLessThanOrEqual(budgetCents);
      expect(new Set([...items, ...extras].map(({ sku }) => sku)).size).toBe(items.length + extras.length);
      const kinds = chosen.filter((_, at) => items[at].role === "part").map(({ category }) => category);
      expect(new Set(kinds).size).toBe(kinds.length);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 400 });
  expect(built).toBeGreaterThan(100);
  expect(adapted).toBeGreaterThan(3);
});
