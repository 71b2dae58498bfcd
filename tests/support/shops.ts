// Small model-written shops for the catalogue's tests.
import { afterAll } from "vitest";
import type { Product } from "@/db/schema/shop/records";
import { saveDevices, saveFit } from "@/db/shop/fit";
import { savePolicies } from "@/db/shop/knowledge";
import { saveProducts } from "@/db/shop/products";
import { saveSynonym } from "@/db/shop/synonyms";
import { product } from "./catalog";
import { openTestRuntime } from "./runtime";

export const NOW = Date.UTC(2026, 5, 1);

export async function openShop(products: Product[]) {
  const rig = openTestRuntime({}, { now: () => NOW });
  afterAll(() => rig.close());
  await rig.db.writeShop((tx) => saveProducts(tx, products));
  return rig.shop;
}

export async function openCameraShop() {
  const cage = { category: "兔笼", provides: ["冷靴", "1/4螺孔"] };
  const metal = { 材质: "铝合金", 用途: "手持" };
  const shop = await openShop([
    product("CG-1-BK", "索尼A7M4全包兔笼", 329, {
      ...cage,
      styleCode: "CG-1",
      variant: "黑色",
      attributes: metal,
      url: "https://shop.example/p/cage?variant=1",
    }),
    product("CG-1-SV", "索尼A7M4全包兔笼", 349, {
      ...cage,
      styleCode: "CG-1",
      variant: "银色",
      attributes: metal,
      url: "https://shop.example/p/cage?variant=2",
    }),
    product("CG-1-RD", "索尼A7M4全包兔笼", 359, {
      ...cage,
      styleCode: "CG-1",
      variant: "红色",
      attributes: metal,
    }),
    product("CG-2", "佳能R5兔笼", 199, { ...cage, attributes: metal }),
    product("CG-3", "索尼A7C兔笼", 229, { ...cage, attributes: metal, stock: 0 }),
    product("CG-4", "万能半包兔笼", 259, { ...cage, attributes: metal }),
    product("CG-5", "索尼A7M4初代兔笼", 99, { ...cage, listed: false }),
    product("HD-1", "快拆侧手柄", 159, {
      category: "手柄",
      requires: ["NATO"],
      attributes: metal,
      description: "装在兔笼侧面，不挡镜头。",
    }),
    product("HD-2", "兔笼上提手柄", 399, { category: "手柄", requires: ["冷靴"], attributes: metal }),
    product("AD-1", "NATO滑条", 35, {
      category: "转接件",
      requires: ["1/4螺孔"],
      provides: ["NATO"],
      description: "远离镜头安装。",
    }),
    product("TP-1", "碳纤维三脚架", 899, {
      category: "三脚架",
      universal: true,
      attributes: { 材质: "碳纤维" },
      salePriceCents: 19900,
      saleEndsAt: NOW + 1,
    }),
    product("TP-2", "便携三脚架", 299, {
      category: "三脚架",
      universal: true,
      attributes: { 材质: "铝合金" },
      description: "稳稳托住长镜头。",
    }),
    product("MC-1", "无线领夹麦克风 手机相机通用", 459, {
      category: "麦克风",
      description: "单人采访，机身防泼水。",
      url: "/item.htm?id=7",
    }),
    product("BT-1", "NP-FZ100电池", 149, { category: "电池", url: "/item.htm?id=8" }),
  ]);
  const devices = [
    ["索尼 A7M4", "ILCE-7M4"],
    ["索尼 A7C"],
    ["索尼 A7C II"],
    ["佳能 EOS R5"],
    ["佳能 EOS R50"],
  ];
  const fit = [
    ["CG-1-BK", "索尼 A7M4", "fits"],
    ["CG-1-SV", "索尼 A7M4", "fits"],
    ["CG-2", "佳能 EOS R5", "fits"],
    ["CG-3", "索尼 A7C", "fits"],
    ["CG-3", "索尼 A7C II", "no"],
    ["TP-2", "索尼 A7C", "no"],
    ["BT-1", "索尼 A7M4", "conditional"],
  ] as const;
  await shop.db.writeShop(async (tx) => {
    await saveDevices(
      tx,
      devices.map(([name, ...aliases]) => ({ name, brand: name.slice(0, 2), aliases, demo: false })),
    );
    await saveFit(
      tx,
      fit.map(([sku, device, verdict]) => ({
        sku,
        device,
        verdict,
        note: verdict === "conditional" ? "需升级固件" : null,
        demo: false,
      })),
    );
    await saveSynonym(tx, { word: "cage", meaning: "兔笼" });
    await saveSynonym(tx, { word: "话筒", meaning: "麦克风" });
    const policies = [
      ["运费怎么算？", "满99元包邮。"],
      ["支持七天无理由退货吗？", "签收次日起7天内可以退货。"],
      ["保修多久？", "金属件保修2年。进水不在保修范围内。"],
      ["电池可以带上飞机吗？", "可以随身携带，不能托运。"],
    ];
    await savePolicies(
      tx,
      policies.map(([question, answer]) => ({ question, answer, demo: false })),
    );
  });
  return shop;
}
