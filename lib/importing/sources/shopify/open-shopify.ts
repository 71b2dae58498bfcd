import { z } from "zod";
import type { SourceOf } from "@/lib/config/source-schema";
import { quoted } from "../../problems";
import { FOREIGN_CURRENCY } from "../../values/numbers";
import { pulledFrom } from "../pulled";
import { warnOnce } from "../report";
import type { Feed, Platform, Pulled, RunContext } from "../types";
import { type Ask, shopifyClient, TooCostly } from "./client";
import { orderRows, orderSchema } from "./orders";
import { productRows, productSchema, stockOf, stockSchema } from "./products";
import { ORDERS, PRODUCTS, SHOP, STOCK_LEVELS, STOCK_OWNERS } from "./queries";
import { nodesOf } from "./values";

const pageOf = <T>(node: z.ZodType<T>) =>
  z.object({
    nodes: z.array(node),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  });
type Page<T> = z.infer<ReturnType<typeof pageOf<T>>>;

const recordSchema = z.looseObject({ legacyResourceId: z.string(), parts: pageOf(z.unknown()) });
const morePartsSchema = z.object({ owner: z.object({ page: pageOf(z.unknown()) }).nullable() });
const shopSchema = z.object({
  shop: z.object({ currencyCode: z.string(), primaryDomain: z.object({ url: z.url() }) }),
});
const ownersSchema = z.object({
  variants: nodesOf(z.object({ product: z.object({ legacyResourceId: z.string() }) })).nullish(),
});

/** Gives a function that asks for `size` records at a time, and for half as many once that proves too costly. */
function sized(size: number): <T>(ask: (size: number) => Promise<T>) => Promise<T> {
  let most = size;
  return async (ask) => {
    for (;;) {
      try {
        return await ask(most);
      } catch (error) {
        if (!(error instanceof TooCostly) || most === 1) throw error;
        most >>= 1;
      }
    }
  };
}

async function* paged<T>(
  size: number,
  ask: (page: { first: number; after: string | null }) => Promise<Page<T> | undefined>,
  start: string | null = null,
): AsyncGenerator<T[]> {
  const attempt = sized(size);
  for (let after = start; ; ) {
    const page = await attempt((first) => ask({ first, after }));
    yield page?.nodes ?? [];
    if (!page?.pageInfo.hasNextPage) return;
    after = page.pageInfo.endCursor;
  }
}

/** Those that still exist. */
async function byIds<T>(
  ask: Ask,
  query: string,
  type: string,
  ids: string[],
  node: z.ZodType<T>,
): Promise<T[]> {
  const [attempt, found] = [sized(16), [] as T[]];
  for (let at = 0; at < ids.length; ) {
    at += await attempt(async (size) => {
      const some = ids.slice(at, at + size).map((id) => `gid://shopify/${type}/${id}`);
      for (const one of await ask(query, { ids: some }, nodesOf(node.nullable()))) if (one) found.push(one);
      return some.length;
    });
  }
  return found;
}

export async function openShopify(context: RunContext, source: SourceOf<"shopify">): Promise<Platform> {
  const ask = await shopifyClient(context, source);
  const { shop } = await ask(SHOP, {}, shopSchema);
  const site = new URL(shop.primaryDomain.url).origin;
  if (shop.currencyCode !== "CNY") warnOnce(context, FOREIGN_CURRENCY);

  const feed = (
    queries: typeof PRODUCTS,
    name: string,
    filter: string,
    read: (id: string, record: Record<string, unknown>) => Pulled,
  ): Feed => {
    const complete = async (records: z.infer<typeof recordSchema>[]): Promise<Pulled[]> => {
      const pulled: Pulled[] = [];
      for (const {
        legacyResourceId,
        parts: { nodes: parts, pageInfo },
        ...record
      } of records) {
        const id = `gid://shopify/${queries.type}/${legacyResourceId}`;
        const more = async (page: object) =>
          (await ask(queries.moreParts, { id, ...page }, morePartsSchema)).owner?.page;
        if (pageInfo.hasNextPage)
          for await (const rest of paged(250, more, pageInfo.endCursor)) parts.push(...rest);
        pulled.push(read(legacyResourceId, { ...record, parts }));
      }
      return pulled;
    };
    return {
      async list(since) {
        const changed =
          since === undefined ? "" : `updated_at:>='${new Date(since).toISOString().slice(0, 19)}Z'`;
        const query = `${filter} ${changed}`.trim();
        const { count } = await ask(
          queries.count,
          { query },
          z.object({ count: z.object({ count: z.number() }).nullable() }),
        );
        const shape = z.object({ page: pageOf(recordSchema) });
        const pulled: Pulled[] = [];
        for await (const records of paged(
          100,
          async (page) => (await ask(queries.list, { query, ...page }, shape)).page,
        )) {
          pulled.push(...(await complete(records)));
          context.progress(
            `正在读取${name}：${pulled.length} / ${Math.max(count?.count ?? 0, pulled.length)}`,
          );
        }
        return pulled;
      },
      get: async (ids) => complete(await byIds(ask, queries.get, queries.type, ids, recordSchema)),
    };
  };

  return {
    site,
    // Unless they are named, only active products may be listed, and a withdrawn one would not show as a change.
    products: feed(PRODUCTS, "商品", "status:active,draft,archived,unlisted", (id, record) =>
      pulledFrom({ id, label: `商品${quoted(String(record.title))}` }, record, productSchema, (product) =>
        productRows(product, site),
      ),
    ),
    orders: feed(ORDERS, "订单", "", (id, record) =>
      pulledFrom({ id, label: `订单 ${record.name}` }, record, orderSchema, orderRows),
    ),
    stock: {
      async levels() {
        const [levels, shape] = [new Map<string, string>(), z.object({ page: pageOf(stockSchema) })];
        for await (const variants of paged(
          250,
          async (page) => (await ask(STOCK_LEVELS, page, shape)).page,
        )) {
          for (const variant of variants) levels.set(variant.legacyResourceId, stockOf(variant));
          context.progress(`正在核对库存：${levels.size}`);
        }
        return levels;
      },
      productsOf: async (ids) =>
        (await byIds(ask, STOCK_OWNERS, "InventoryItem", [...new Set(ids)], ownersSchema)).flatMap(
          ({ variants }) => (variants ?? []).map(({ product }) => product.legacyResourceId),
        ),
    },
  };
}
