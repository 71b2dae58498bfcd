import { expect, test } from "vitest";
import { saveDevices, saveFit } from "@/db/shop/fit";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { product } from "../../support/catalog";
import { openShop } from "../../support/shops";

const notes = { S: "需垫片", M: "需垫片", L: "会挡住按键" };
const shop = await openShop(Object.keys(notes).map((sku) => product(sku, "保护壳", 10, { styleCode: "K" })));

test("a variant carries its own fit where its note differs from the card's", async () => {
  await shop.db.writeShop(async (tx) => {
    await saveDevices(tx, [{ name: "X1", brand: null, aliases: [], demo: false }]);
    await saveFit(
      tx,
      Object.entries(notes).map(([sku, note]) => ({
        sku,
        device: "X1",
        verdict: "conditional",
        note,
        demo: false,
      })),
    );
  });
  const [card] = await cardsFor(shop, ["S"], "X1");
  expect(Object.fromEntries(card.variants.map(({ sku, fit }) => [sku, fit?.note]))).toEqual({
    L: "会挡住按键",
  });
});
