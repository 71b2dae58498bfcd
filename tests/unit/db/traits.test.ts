import { expect, test } from "vitest";
import { segmenter } from "@/db/shop/search/segmenter";
import { traitsOf } from "@/db/shop/search/traits";
import { product } from "../../support/catalog";

const traits = (title: string, rest = {}) => traitsOf(segmenter, product("X", title, 1, rest));

test.each([
  ["升级款护颈波浪记忆枕", "枕", "颈"],
  ["苹果手机钢化膜 高清防摔", "钢化膜", "手机"],
  ["帐篷地钉 铝合金 8根装", "地钉", "帐篷"],
  ["饮水袋 2升 背包用", "水袋", "背包"],
  ["星河（Xinghe）16升燃气热水器天然气家用恒温【送电煮锅】", "热水器", "锅"],
  ["连帽卫衣男秋冬加绒加厚美式复古宽松情侣款", "卫衣", "绒"],
  ["折叠灯架 露营灯搭档", "灯架", "露营灯"],
  ["绿茶蛋黄酥 200克", "蛋黄酥", "绿茶"],
])("%s is a %s, and no %s", (title, is, isNot) => {
  const { kinds } = traits(title);
  expect([is, isNot].map((word) => kinds.some((kind) => kind.endsWith(word)))).toEqual([true, false]);
});

test.each([
  ["星河（Xinghe）电热水器", {}, "星河"],
  ["保温杯", { brand: "北屿/BEIYU" }, "北屿"],
  ["保温杯", { attributes: { 品牌: "北屿" } }, "北屿"],
  ["保温杯 500ml", {}, null],
])("the brand of %s %j is %s", (title, rest, brand) => expect(traits(title, rest).brand).toBe(brand));

test.each([
  ["60升电热水器", {}, [["", 60_000, "ml"]]],
  ["60L电热水器 优于50L", {}, [["", 60_000, "ml"]]],
  ["充电宝5000毫安", {}, [["", 5000, "mah"]]],
  ["手机", { "电池容量（mAh）": "5000" }, [["电池容量", 5000, "mah"]]],
  ["手机", { 内存: "6G" }, [["内存", 6, "gb"]]],
  ["手机", { 重量: "约1.2kg" }, [["重量", 1200, "g"]]],
  ["手机", { 型号: "8" }, []],
])("%s %j measures %j", (title, attributes, measures) => {
  expect(
    traits(title, { attributes }).measures.map(({ name, amount, unit }) => [name, amount, unit]),
  ).toEqual(measures);
});
