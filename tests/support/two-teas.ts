import { saveProducts } from "@/db/shop/products";
import { openTestRuntime } from "./runtime";

const unset =
  "stock category brand description imageUrl url styleCode variant salePriceCents saleStartsAt saleEndsAt platformId";
const blank = Object.fromEntries(unset.split(" ").map((field) => [field, null]));

/** The smallest shop that has something to find, for tests in which every token of the prompt costs time. */
export async function openTwoTeas() {
  const opened = openTestRuntime();
  const products = [
    { sku: "T-1", title: "西湖龙井", priceCents: 9900 },
    { sku: "T-2", title: "祁门红茶", priceCents: 26000 },
  ].map((product) => ({
    ...blank,
    listed: true,
    demo: false,
    universal: false,
    provides: [],
    requires: [],
    attributes: {},
    ...product,
  }));
  await opened.db.writeShop((tx) => saveProducts(tx, products));
  return opened;
}
