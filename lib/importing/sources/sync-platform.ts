// What to ask a platform for. Each kind is pulled whole before any of it is written.

import { listKeptProducts, listOrdersOnTheirWay } from "@/db/shop/source-records";
import { DAY_MS } from "@/lib/config/time-zone";
import { applyPulled } from "./apply-pulled";
import type { Feed, Platform, Pulled, RunContext } from "./types";

/** Covers clocks that differ, and a platform's index that lags. */
const OVERLAP_MS = 10 * 60_000;
const ORDER_HISTORY_MS = 90 * DAY_MS;
/** Tracking can change without marking its order as changed, so this many are asked after in every run. */
const ORDERS_WATCHED = 200;

/** What has been pulled so far, and which ids have been answered for. */
function gather(feed: Feed) {
  const pulled = new Map<string, Pulled>();
  const asked = new Set<string>();
  const add = (records: Pulled[]): void => {
    for (const one of records) {
      pulled.set(one.id, one);
      asked.add(one.id);
    }
  };
  return {
    all: (): Pulled[] => [...pulled.values()],
    asked: (id: string): boolean => asked.has(id),
    list: async (since?: number): Promise<void> => add(await feed.list(since)),
    async get(ids: (string | null)[]): Promise<void> {
      const unasked = [...new Set(ids)].filter((id): id is string => !!id && !asked.has(id));
      add(await feed.get(unasked));
      for (const id of unasked) asked.add(id);
    },
  };
}

const noticed = ({ notices }: RunContext, about: string): string[] =>
  notices.filter(({ subject }) => subject === about).map(({ remoteId }) => remoteId);

const sinceOf = (at = 0): number => Math.max(0, at - OVERLAP_MS);

async function syncProducts(
  context: RunContext,
  { products, stock, site }: Platform,
  isFull: boolean,
): Promise<void> {
  const { shop, run, state } = context;
  const kept = (await listKeptProducts(shop.db, run.source)).filter(({ gone, listed }) => listed || !gone);
  const idsWhere = (test: (product: (typeof kept)[number]) => boolean) =>
    kept.filter(test).map(({ remoteId }) => remoteId);
  const pull = gather(products);
  if (run.mode !== "webhook") await pull.list(isFull ? undefined : sinceOf(state.productsAt));
  if (isFull) {
    // Nothing is delisted for missing from a list, only when the platform, asked for it, does not have it.
    await pull.get(idsWhere(() => true));
  } else {
    const named = new Set(noticed(context, "products"));
    const levels = run.mode === "webhook" ? undefined : await stock?.levels();
    const restocked = ({ platformId, stock, fields }: (typeof kept)[number]): boolean =>
      !!levels && fields.includes("库存") && levels.get(platformId ?? "") !== String(stock ?? "");
    await pull.get([
      ...named,
      ...((await stock?.productsOf(noticed(context, "stock"))) ?? []),
      // A notice may name a variant.
      ...idsWhere((product) => named.has(product.platformId ?? "") || restocked(product)),
    ]);
    // A code may have moved here from another product, or be shared with it.
    const codes = new Set(pull.all().flatMap(({ rows }) => rows.map(({ cells }) => cells.商品编码)));
    await pull.get(idsWhere(({ sku }) => codes.has(sku)));
  }
  await applyPulled(context, "products", pull.all(), { asked: pull.asked, site: isFull ? site : undefined });
}

async function syncOrders(context: RunContext, { orders }: Platform, isFull: boolean): Promise<void> {
  const { shop, run, state } = context;
  const pull = gather(orders);
  const earliest = run.startedAt - ORDER_HISTORY_MS;
  const isWhole = isFull || (run.mode !== "webhook" && !state.ordersAt);
  if (run.mode !== "webhook") await pull.list(isWhole ? earliest : sinceOf(state.ordersAt));
  const watched =
    run.mode === "webhook" ? [] : await listOrdersOnTheirWay(shop.db, run.source, ORDERS_WATCHED);
  await pull.get([...noticed(context, "orders"), ...watched]);

  const codes = new Map(
    (await listKeptProducts(shop.db, run.source)).map(({ platformId, sku }) => [platformId, sku]),
  );
  for (const { cells } of pull.all().flatMap(({ rows }) => rows))
    cells.商品编码 = codes.get(cells.平台商品ID ?? "") ?? cells.商品编码;
  await applyPulled(context, "orders", pull.all(), { asked: (id) => isWhole || pull.asked(id) });
}

export async function syncPlatform(context: RunContext, platform: Platform): Promise<void> {
  const { run, state, report } = context;
  const { mode, startedAt } = run;
  const isFull = mode !== "webhook" && (mode !== "changes" || startedAt - (state.fullAt ?? 0) >= DAY_MS);
  await syncProducts(context, platform, isFull);
  // Only a full pass will find again what this run has held back.
  if (report.delisting) state.fullAt = undefined;
  else if (mode !== "webhook")
    Object.assign(state, { productsAt: startedAt }, isFull && { fullAt: startedAt });
  await syncOrders(context, platform, isFull);
  if (mode !== "webhook") state.ordersAt = startedAt;
}
