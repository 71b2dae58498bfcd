import PQueue from "p-queue";
import type { SourceOf } from "@/lib/config/source-schema";
import { quoted } from "../../problems";
import { FOREIGN_CURRENCY } from "../../values/numbers";
import { inBatches, pulledFrom } from "../pulled";
import { warnOnce } from "../report";
import type { Feed, Platform, Pulled, RunContext } from "../types";
import { PAGE, type WooRecord, wooPages } from "./client";
import { ORDER_FIELDS, orderRows, orderSchema } from "./orders";
import { PRODUCT_FIELDS, productRows, productSchema } from "./products";

/** Each variable product takes a request of its own, and many shops are on small hosts. */
const AT_ONCE = 3;

export function openWooCommerce(context: RunContext, source: SourceOf<"woocommerce">): Platform {
  const pages = wooPages(context, source);
  const queue = new PQueue({ concurrency: AT_ONCE });

  const feed = (
    path: string,
    name: string,
    _fields: string,
    read: (record: WooRecord) => Promise<Pulled>,
  ): Feed => {
    const pull = async (query: Record<string, string>): Promise<Pulled[]> => {
      const pulled: Pulled[] = [];
      for await (const { records, total } of pages(path, { ...query, _fields })) {
        pulled.push(
          ...(await queue.addAll(records.map((record) => () => read(record))).finally(() => queue.clear())),
        );
        context.progress(`正在读取${name}：${pulled.length} / ${Math.max(total, pulled.length)}`);
      }
      return pulled;
    };
    return {
      async list(since) {
        if (since === undefined) return pull({});
        // Given a zone, WooCommerce would turn the time into the shop's and still compare it with GMT.
        const changed = { modified_after: new Date(since).toISOString().slice(0, 19), dates_are_gmt: "true" };
        // What is in the trash is listed only when asked for.
        return [...(await pull({ ...changed, status: "trash" })), ...(await pull(changed))];
      },
      async get(ids) {
        const pulled: Pulled[] = [];
        for (const some of inBatches(ids, PAGE - 1)) pulled.push(...(await pull({ include: some.join() })));
        return pulled;
      },
    };
  };

  return {
    site: new URL(source.baseUrl).origin,
    products: feed("products", "商品", PRODUCT_FIELDS, async (record) => {
      const variations: WooRecord[] = [];
      const hasVariations =
        String(record.type).includes("variable") || [record.variations ?? []].flat().length > 0;
      if (hasVariations && record.status === "publish")
        for await (const { records } of pages(`products/${record.id}/variations`, {}))
          variations.push(...records);
      const label = `商品 ${record.id}${quoted(String(record.name))}`;
      return pulledFrom({ id: `${record.id}`, label }, { ...record, variations }, productSchema, productRows);
    }),
    orders: feed("orders", "订单", ORDER_FIELDS, async (record) => {
      if (record.currency && record.currency !== "CNY") warnOnce(context, FOREIGN_CURRENCY);
      return pulledFrom(
        { id: `${record.id}`, label: `订单 ${record.number ?? record.id}` },
        record,
        orderSchema,
        orderRows,
      );
    }),
  };
}
