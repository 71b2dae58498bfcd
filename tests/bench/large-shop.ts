// Processor time of a turn, a kit and the storefront's shelves in a large shop: warm, and straight after a stock sync.
import { listFit } from "@/db/shop/fit";
import { listProducts } from "@/db/shop/products";
import { listShelf, listShelfCategories } from "@/db/shop/storefront";
import { applyPatches } from "@/lib/importing/apply/apply-patches";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import { converse } from "../support/conversation";
import { openTestRuntime } from "../support/runtime";

const SIZE = { products: 100_000, fit: 200_000, policies: 2_000 };

const { runtime, shop, db, close } = openTestRuntime({ models: {} });
await loadDemoIfNew(runtime);
const fill = (kind, count: number, patchOf: (n: number) => object) =>
  applyPatches(
    shop,
    kind,
    Array.from({ length: count }, (_, row) => ({ row, patch: patchOf(row) })),
  );

// The demo many times over, so that nearly every product is a possible part of a kit.
const [products, fits] = [await listProducts(db, { limit: 1000 }), await listFit(db)];
await fill("products", SIZE.products, (n) => {
  const { sku, styleCode, title, priceCents, demo: _demo, id: _id, ...rest } = products[n % products.length];
  const copy = Math.floor(n / products.length);
  const own = { sku: `${sku}-${copy}`, title: `${title} ${copy}系`, priceCents: priceCents + copy * 10 };
  return { ...rest, ...own, styleCode: styleCode && `${styleCode}-${copy}` };
});
const copies = Math.floor(SIZE.products / products.length);
await fill("fit", Math.min(SIZE.fit, fits.length * copies), (n) => {
  const { sku, device, verdict, note } = fits[n % fits.length];
  return { sku: `${sku}-${Math.floor(n / fits.length)}`, device, verdict, note };
});
await fill("policies", SIZE.policies, (n) => ({
  question: `${products[n % products.length].category}的第${n}条说明`,
  answer: `${products[n % products.length].description}如有疑问请联系客服。`,
}));

const ask = (text: string) => () => converse(runtime).ask(text);
const CASES = {
  "a search": ask("a7m4的兔笼 三百以内"),
  "a question on a rule": ask("退货运费谁出"),
  "a kit": ask("一千以内给我的A7M4配一套手持"),
  "the home page's shelves": async () => {
    const categories = (await listShelfCategories(db)).slice(0, 4);
    for (const filter of [{ onSale: true }, ...categories.map(({ name }) => ({ category: name }))])
      await listShelf(db, { ...filter, now: shop.now() }, { limit: 4, offset: 0 });
  },
};

async function time(work: () => Promise<unknown>): Promise<string> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return `${((user + system) / 1000).toFixed(0)} ms`;
}

let stock = 50;
for (const [name, work] of Object.entries(CASES)) {
  const first = await time(work);
  for (let run = 0; run < 3; run++) await work();
  const warm = await time(work);
  await fill("products", 1, () => ({ sku: products[0].sku, stock: stock++ }));
  console.log(`${name}: first ${first}, warm ${warm}, after a stock sync ${await time(work)}`);
}
close();
