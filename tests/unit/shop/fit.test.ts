import { expect, test } from "vitest";
import { checkFit } from "@/lib/shop/fit/check-fit";
import { deviceMatcher, resolveDevice } from "@/lib/shop/fit/devices";
import { readWishes } from "@/lib/shop/wishes/read-wishes";
import { openCameraShop } from "../../support/shops";

const shop = await openCameraShop();

test.each([
  ["a7m4", "索尼 A7M4"],
  ["α7 IV", "索尼 A7M4"],
  ["ILCE-7M4", "索尼 A7M4"],
  ["Sony A7 Mark 4", "索尼 A7M4"],
  ["A7C", "索尼 A7C"],
  ["a7c2", "索尼 A7C II"],
  ["A7C二代", "索尼 A7C II"],
  ["A7CII", "索尼 A7C II"],
  ["A7C一代", "索尼 A7C"],
  ["r5", "佳能 EOS R5"],
  ["佳能R50", "佳能 EOS R50"],
])("%s is %s", async (said, name) =>
  expect(await resolveDevice(shop, said)).toEqual({ status: "found", name }),
);

test.each(["R5 Mark II", "A7CR", "索尼R5", "A7M3"])("%s is not taken for a listed device", async (said) => {
  expect(await resolveDevice(shop, said)).toEqual({ status: "unlisted", said });
});

test("the beginning of several names is ambiguous", async () => {
  expect(await resolveDevice(shop, "A7")).toMatchObject({
    status: "ambiguous",
    candidates: ["索尼 A7M4", "索尼 A7C", "索尼 A7C II"],
  });
});

test("counts, part numbers and paper sizes are not devices", async () => {
  const devicesIn = await deviceMatcher(shop);
  expect(devicesIn("A7C 2个电池，索尼NP-FZ100，A4纸")).toEqual([{ status: "found", name: "索尼 A7C" }]);
});

test.each(["我把A7C换成A7M4了", "我用A7M4，不是A7C"])("in %s the shopper's own is the A7M4", async (text) => {
  expect((await readWishes(shop, text)).device).toEqual({ status: "found", name: "索尼 A7M4", own: true });
});

test.each([
  ["CG-1-BK", "α7 IV", "fits", ""],
  ["CG-1-RD", "A7M4", "unknown", ""],
  ["BT-1", "A7M4", "conditional", "需升级固件"],
  ["CG-3", "A7C II", "no", ""],
  ["TP-2", "A7M4", "fits", ""],
  ["TP-2", "A7C", "no", ""],
  ["TP-2", "R100", "unknown", ""],
  ["CG-5", "A7M4", "unknown", ""],
])("%s on %s: %s", async (sku, device, verdict, note) => {
  expect(await checkFit(shop, sku, device)).toMatchObject({ verdict, note });
});
