import { expect, test } from "vitest";
import { normalize } from "@/db/shop/search/normalize";
import { priceRangeOf, readAmounts, readBudget } from "@/lib/shop/language/amounts";
import { parseNumber } from "@/lib/shop/language/numerals";

test("text is compared in simplified, half-width lower case", () => {
  expect(normalize("Ａ７Ｍ４兔籠")).toBe("a7m4兔笼");
});

test.each([
  ["两百五", 250],
  ["两百零五", 205],
  ["1k", 1000],
  ["1.2万", 12000],
  ["1万2", 12000],
  ["1,299", 1299],
  ["十五", 15],
  ["一千二百九十九", 1299],
  ["三点五", 3.5],
  ["十二万", 120000],
  ["零", 0],
  ["两三百", null],
  ["千万", null],
  ["", null],
  ["abc", null],
])("%s is the number %s", (text, number) => {
  expect(parseNumber(text)).toBe(number);
});

test.each([
  ["三百以内", undefined, 300],
  ["两三百", 200, 300],
  ["1k左右", 800, 1200],
  ["不超过五百块", undefined, 500],
  ["不要超过300", undefined, 300],
  ["预算500", undefined, 500],
  ["预算1k左右", undefined, 1200],
  ["三到五百的", 300, 500],
  ["200-300元", 200, 300],
  ["千元以内", undefined, 1000],
  ["一千以内给我配一套", undefined, 1000],
  ["三百多的", 300, 400],
  ["under 500 yuan", undefined, 500],
  ["500以上", 500, undefined],
  ["预算500，算了，800以内吧", undefined, 800],
])("%s is a budget from %s to %s", (text, min, max) => {
  const budget = priceRangeOf(readAmounts(text).at(-1));
  expect([budget?.minPriceCents, budget?.maxPriceCents]).toEqual([min && min * 100, max && max * 100]);
});

test.each([
  "500ml",
  "100w以内",
  "三脚架",
  "24-70镜头",
  "7天以内",
  "两块电池",
  "r50以下",
  "两三百克",
  "价格一样吗",
  "差一千块值不值",
])("%s is not plainly money", (text) => expect(readBudget(text)).toBeUndefined());
