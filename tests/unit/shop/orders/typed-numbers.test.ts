import { expect, test } from "vitest";
import { readOrderMention } from "@/lib/shop/orders/read-mention";
import { maskPersonalNumbers } from "@/lib/shop/privacy";

test.each([
  ["查询订单 DG-2026-001，手机尾号 2468", false, "DG-2026-001", "2468"],
  ["查询订单 #1001，手机尾号 2468", false, "1001", "2468"],
  ["订单号８６０２４１７３００１５ 后4位是２４６８", false, "860241730015", "2468"],
  ["860241730015 2468", false, "860241730015", "2468"],
  ["#1001 发货了吗，电话138 0000 2468", false, "1001", "2468"],
  ["订单号13800002468", false, "13800002468", undefined],
  ["查询订单 8602 4173 0015，手机尾号 2468", false, "8602 4173 0015", "2468"],
  ["查询订单 20260308 0002，手机尾号 2468", false, "20260308 0002", "2468"],
  ["查询订单 DG 20260308002，手机尾号 2468", false, "DG 20260308002", "2468"],
  ["订单号：DG 2026 001", false, "DG 2026 001", undefined],
  ["８６０２　４１７３　００１５到哪了", false, "8602 4173 0015", undefined],
  ["8602 4173 0015", false, "8602 4173 0015", undefined],
  ["8602 4173 0015，2468", true, "8602 4173 0015", "2468"],
  ["860 241 730 015 2468", true, "860 241 730 015", "2468"],
  ["860241 730015 电话138 0000 2468", false, "860241 730015", "2468"],
  ["order ID 860241730015", false, "860241730015", undefined],
  ["订单1001 2468", false, "1001", "2468"],
  ["订单100123 2件都没到", false, "100123", undefined],
  ["1000 2000 3000的各推荐一个", false, undefined, undefined],
  ["170 175 180什么时候发货", false, undefined, undefined],
  ["快递单号 7730 1234 5678", false, undefined, undefined],
  ["尾号二四六八", false, undefined, "2468"],
  ["是2468", true, undefined, "2468"],
  ["1001 2468", true, "1001", "2468"],
  ["2468", false, undefined, undefined],
  ["预算1000以内", true, undefined, undefined],
  ["A7M4的兔笼YL-CG101什么时候发货", true, undefined, undefined],
  ["商品编码6901234567892有货吗", false, undefined, undefined],
  ["订单满1000元包邮吗", false, undefined, undefined],
])("reads %j", (text, expecting, orderNo, phoneLast4) => {
  expect(readOrderMention(text, { expecting })).toEqual({ orderNo, phoneLast4 });
});

test.each([
  ["电话138-0000-2468", "电话*******2468"],
  ["860241730015 13800002468", "860241730015 *******2468"],
  ["身份证11010519491231002X", `身份证${"*".repeat(18)}`],
  ["退到4111 1111 1111 1111", `退到${"*".repeat(16)}`],
  ["订单号4111111111111111", "订单号4111111111111111"],
  ["税号91330100MA27XK1234", "税号91330100MA27XK1234"],
])("masks %j", (text, masked) => {
  expect(maskPersonalNumbers(text)).toBe(masked);
});
