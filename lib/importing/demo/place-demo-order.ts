import demoShop from "@/db/demo/shop.json";
import { deleteOrders, findOrders, saveOrders } from "@/db/shop/orders";
import { readShopMeta, writeShopMeta } from "@/db/shop/shop-meta";
import { titleOf } from "@/lib/shop/kits/wording";
import { type Purchase, pricingOf } from "@/lib/shop/promotions/pricing";
import type { Shop } from "@/lib/shop/shop";

/** Anyone may place one, so only the newest are kept. */
const MOST_KEPT = 100;
const COUNTER = "demo-orders";
const numberOf = (count: number): string => `DEMO${String(count).padStart(8, "0")}`;

/** Makes a paid sample order of the demo's goods, so that a visitor can see a sale reach the overview. */
export async function placeDemoOrder(shop: Shop, purchases: Purchase[]): Promise<string | null> {
  if (!purchases[0] || !purchases.every(({ product }) => product.demo)) return null;
  const { offerOf, dealFor } = await pricingOf(shop);
  return shop.db.writeShop(async (tx) => {
    const count = ((await readShopMeta<number>(tx, COUNTER)) ?? 0) + 1;
    const orderNo = numberOf(count);
    const [sample] = await findOrders(tx, [demoShop.sampleOrder.orderNo]);
    if (!sample?.demo) return null;
    await writeShopMeta(tx, COUNTER, count);
    await deleteOrders(tx, [numberOf(count - MOST_KEPT)]);
    await saveOrders(tx, [
      {
        ...sample,
        ...{
          customerId: null,
          carrier: null,
          trackingNo: null,
          shippedAt: null,
          expectedAt: null,
          events: [],
        },
        orderNo,
        state: "paid",
        placedAt: shop.now(),
        updatedAt: shop.now(),
        items: purchases.map(({ product, quantity }) => ({
          sku: product.sku,
          title: titleOf(product),
          quantity,
          priceCents: offerOf(product).priceCents,
        })),
        paidCents: dealFor(purchases).totalCents,
      },
    ]);
    return orderNo;
  });
}
