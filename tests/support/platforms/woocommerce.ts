// A local stand-in for a WooCommerce shop in Asia/Shanghai: the read side of REST v3, and its webhooks.
// Where versions differ it behaves as those before 11.3 do, which ask more of a client.
import { createHash, createHmac } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export type Fault = "throttle" | "cut" | "login" | "error" | "hang";
type Fields = { id: number; [field: string]: unknown };
type Query = Record<string, string | undefined>;
type Answer = { status: number; body: unknown; headers?: Record<string, string> };
type Kind = "product" | "variation" | "order" | "category";

const ZONE = 8 * 3_600_000;
const AGENT = "WooCommerce/10.3.0 Hookshot (WordPress/6.8.3)";
const POST_STATUSES = "any future trash draft pending private publish".split(" ");
const ORDER_STATUSES =
  "any trash pending processing on-hold completed cancelled refunded failed checkout-draft";
const POST_SORTS = "date id include title slug modified";
const SORTS: Record<Kind, string> = {
  product: `${POST_SORTS} price popularity rating menu_order`,
  variation: `${POST_SORTS} menu_order`,
  order: POST_SORTS,
  category: "id include name slug term_group description count",
};
const COLUMNS: Query = {
  date: "date_created_gmt",
  modified: "date_modified_gmt",
  title: "name",
  popularity: "total_sales",
  rating: "average_rating",
};
const DATE_FILTERS = ["after", "before", "modified_after", "modified_before"];
const DATE_TIME = /^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:\d\d)?)?$/;

const clock = (ms: number) => new Date(ms).toISOString().slice(0, 19);
const dated = (name: string, ms?: number) => ({
  [name]: ms === undefined ? null : clock(ms + ZONE),
  [`${name}_gmt`]: ms === undefined ? null : clock(ms),
});
const each = (names: string, value: unknown) => Object.fromEntries(names.split(" ").map((n) => [n, value]));
const split = (text = "") => text.split(/[\s,]+/).filter(Boolean);
const slug = (name: unknown) => encodeURIComponent(String(name)).toLowerCase();
const encode = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`);
const phpJson = (value: unknown) =>
  JSON.stringify(value).replace(/[/\u0080-\uffff]/g, (c) =>
    c === "/" ? "\\/" : `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
const failure = (status: number, code: string, message: string, data = {}): Answer => ({
  status,
  body: { code, message, data: { status, ...data } },
});
const refused = (message: string) => failure(401, "woocommerce_rest_authentication_error", message);

/** A date given in only one of its two forms gets the other. */
function withBothDates(fields: Fields): Fields {
  const both = { ...fields };
  for (const [name, value] of Object.entries(fields)) {
    if (!name.startsWith("date_")) continue;
    const ms = value ? Date.parse(`${value}${name.endsWith("_gmt") ? "Z" : "+08:00"}`) : undefined;
    Object.assign(both, dated(name.replace(/_gmt$/, ""), ms));
  }
  return both;
}

/** As PHP reads a query: a repeated name keeps its last value, and `a[]` is numbered. */
function readQuery(url: URL): Query {
  const query: Query = {};
  for (const [name, value] of url.searchParams) {
    const stem = name.slice(0, -1);
    const index = () => Object.keys(query).filter((other) => other.startsWith(stem)).length;
    query[name.endsWith("[]") ? `${stem}${index()}]` : name] = value;
  }
  return query;
}

function pick(row: Fields, fields?: string) {
  const wanted = split(fields).map((field) => field.split(".")[0]);
  return wanted.length
    ? Object.fromEntries(Object.entries(row).filter(([name]) => wanted.includes(name)))
    : row;
}

const GOODS = {
  status: "publish",
  ...each("description global_unique_id sale_price weight tax_class shipping_class", ""),
  ...dated("date_on_sale_from"),
  ...dated("date_on_sale_to"),
  ...each("virtual downloadable manage_stock", false),
  ...each("stock_quantity low_stock_amount", null),
  ...each("downloads attributes meta_data", []),
  ...each("download_limit download_expiry", -1),
  ...each("shipping_class_id menu_order parent_id", 0),
  regular_price: "10.00",
  tax_status: "taxable",
  stock_status: "instock",
  backorders: "no",
  dimensions: each("length width height", ""),
};
const PRODUCT = {
  ...GOODS,
  type: "simple",
  catalog_visibility: "visible",
  ...each("short_description post_password purchase_note external_url button_text", ""),
  ...each("featured sold_individually", false),
  ...each("shipping_required shipping_taxable reviews_allowed", true),
  ...each("total_sales rating_count", 0),
  ...each("brands tags images default_attributes grouped_products upsell_ids cross_sell_ids related_ids", []),
  average_rating: "0.00",
  categories: [{ id: 15, name: "未分类", slug: "uncategorized" }],
};
const ADDRESS = {
  first_name: "三",
  last_name: "张",
  company: "",
  address_1: "示例路1号",
  address_2: "",
  city: "上海",
  state: "CN10",
  postcode: "200000",
  country: "CN",
};
const ORDER = {
  status: "processing",
  currency: "CNY",
  currency_symbol: "¥",
  created_via: "checkout",
  prices_include_tax: false,
  payment_method: "bacs",
  payment_method_title: "银行转账",
  ...each("parent_id customer_id", 0),
  ...each("discount_total discount_tax shipping_total shipping_tax cart_tax total_tax", "0.00"),
  ...each("transaction_id customer_note customer_ip_address customer_user_agent cart_hash", ""),
  ...each("meta_data line_items tax_lines shipping_lines fee_lines coupon_lines refunds", []),
  ...dated("date_paid"),
  ...dated("date_completed"),
  billing: { ...ADDRESS, email: "buyer@example.com", phone: "13800138000" },
  shipping: { ...ADDRESS, phone: "" },
};

/** `now` stamps the shop's data; OAuth timestamps may follow either it or the real clock. */
export async function startWoo({ now = Date.now, ssl = false }: { now?: () => number; ssl?: boolean } = {}) {
  const key = `ck_${"1a".repeat(20)}`;
  const secret = `cs_${"2b".repeat(20)}`;
  const products = new Map<number, Fields>();
  const variations = new Map<number, Fields>();
  const children = new Map<unknown, Set<number>>();
  const orders = new Map<number, Fields>();
  const categories = new Map<number, Fields>();
  const nonces = new Set<string>();
  let revoked = false;

  const childrenOf = (id: number) =>
    [...(children.get(id) ?? [])].flatMap((child) => variations.get(child) ?? []);
  const parentOf = (row: Fields) => products.get(Number(row.parent_id));
  const touch = (row?: Fields) => row && Object.assign(row, dated("date_modified", now()));

  function save(table: Map<number, Fields>, defaults: object, fields: Fields) {
    const old = table.get(fields.id) ?? { id: fields.id, ...defaults, ...dated("date_created", now()) };
    const row: Fields = { ...old, ...dated("date_modified", now()), ...withBothDates(fields) };
    table.set(row.id, row);
    return row;
  }

  /** Prices, stock and inherited values, worked out when they are read. */
  function showGoods(row: Fields): Fields {
    const parent = parentOf(row);
    const shown = { ...row };
    if (parent) {
      const options = (row.attributes as Query[]).map((attribute) => attribute.option).join(", ");
      const sizes = Object.entries(row.dimensions as Query);
      shown.name ??= options;
      shown.permalink ??= parent.permalink;
      shown.sku ||= parent.sku;
      shown.weight ||= parent.weight;
      shown.image ??= (parent.images as unknown[])[0] ?? null;
      shown.dimensions = Object.fromEntries(sizes.map(([n, v]) => [n, v || (parent.dimensions as Query)[n]]));
      if (row.manage_stock !== true) shown.manage_stock = parent.manage_stock ? "parent" : false;
      if (shown.manage_stock === "parent") Object.assign(shown, pick(parent, "stock_quantity,backorders"));
    }
    const allowed = shown.backorders !== "no";
    if (!shown.manage_stock) shown.stock_quantity = null;
    else if (Number(shown.stock_quantity) > 0) shown.stock_status = "instock";
    else shown.stock_status = allowed ? "onbackorder" : "outofstock";
    const [at, from, to] = [clock(now()), row.date_on_sale_from_gmt, row.date_on_sale_to_gmt];
    const cheaper = row.sale_price !== "" && Number(row.sale_price) < Number(row.regular_price);
    shown.on_sale = cheaper && (!from || String(from) <= at) && (!to || String(to) >= at);
    shown.price ??= shown.on_sale ? row.sale_price : row.regular_price;
    if (row.type === "variable") {
      const live = childrenOf(row.id)
        .filter((child) => child.status === "publish")
        .map(showGoods);
      const prices = live.map((child) => child.price).filter((price) => price !== "");
      shown.price = prices.sort((a, b) => Number(a) - Number(b))[0] ?? "";
      Object.assign(shown, each("regular_price sale_price", ""), { on_sale: live.some((v) => v.on_sale) });
      const best = ["instock", "onbackorder"].find((status) => live.some((v) => v.stock_status === status));
      if (!row.manage_stock) shown.stock_status = best ?? "outofstock";
    }
    if (!parent) {
      const named = (term: Fields) => pick(categories.get(term.id) ?? term, "id,name,slug");
      shown.categories = (row.categories as Fields[]).map(named);
      shown.variations = childrenOf(row.id).map((child) => child.id);
    }
    const backordered = shown.stock_status === "onbackorder";
    return { ...shown, purchasable: shown.price !== "", backorders_allowed: allowed, backordered };
  }

  /** A line's SKU is that of its product today, and null once the product is gone. */
  function showOrder(row: Fields): Fields {
    const lines = (row.line_items as Partial<Fields>[]).map((line, index) => {
      const product = products.get(Number(line.product_id));
      const stored = line.variation_id ? variations.get(Number(line.variation_id)) : product;
      const goods = stored && showGoods(stored);
      const quantity = Number(line.quantity ?? 1);
      const total = line.total ?? (Number(line.price ?? goods?.price ?? 10) * quantity).toFixed(2);
      return {
        ...{
          id: row.id * 100 + index,
          name: product?.name ?? "商品",
          product_id: 0,
          variation_id: 0,
          quantity,
        },
        ...{ subtotal: total, subtotal_tax: "0.00", total, total_tax: "0.00", taxes: [], meta_data: [] },
        ...{ sku: goods?.sku ?? null, price: Number(total) / quantity },
        parent_name: (line.variation_id && product?.name) || null,
        ...line,
      };
    });
    const total = lines.reduce((sum, line) => sum + Number(line.total), Number(row.shipping_total));
    return { total: total.toFixed(2), ...row, line_items: lines };
  }

  /** An error, "shop" for a good key, or "nobody" when WooCommerce sees no key it knows. */
  function authenticate(method: string, path: string, query: Query, header = ""): Answer | "shop" | "nobody" {
    if (ssl) {
      const basic = /^Basic /i.test(header)
        ? Buffer.from(header.slice(6), "base64").toString().split(":")
        : [];
      const inQuery = [query.consumer_key, query.consumer_secret];
      const [user, password] = inQuery.every(Boolean) ? inQuery : basic;
      if (user === key && password && !revoked)
        return password === secret ? "shop" : refused("Consumer secret is invalid.");
    }
    const all = { ...query };
    if (header.startsWith("OAuth "))
      for (const [, name = "", quoted, bare] of header.matchAll(/(oauth_[a-z_-]*)=(?:"([^"]*)"|([^,]*))/g))
        all[name] = new URLSearchParams(`v=${quoted ?? bare}`).get("v") ?? "";
    const needed = split("consumer_key timestamp nonce signature signature_method").map((n) => `oauth_${n}`);
    const missing = needed.filter((name) => !all[name]);
    if (missing.length === needed.length) return "nobody";
    if (missing.length) {
      const message = `Missing OAuth parameter${missing.length > 1 ? "s" : ""} ${missing.join(", ")}`;
      return failure(401, "woocommerce_rest_authentication_missing_parameter", message);
    }
    if (all.oauth_consumer_key !== key || revoked) return refused("Consumer key is invalid.");
    const hash = /^HMAC-(SHA1|SHA256)$/.exec(all.oauth_signature_method ?? "")?.[1];
    if (!hash) return refused("Invalid signature - signature method is invalid.");
    const { oauth_signature: given = "", ...signed } = all;
    const stem = (name: string) => name.split("[")[0] ?? "";
    const names = Object.keys(signed).sort((a, b) => Number(stem(a) > stem(b)) - Number(stem(a) < stem(b)));
    const pairs = names.map((name) => `${encode(name)}=${encode(signed[name] ?? "")}`);
    const base = (ssl ? woo.url.replace("http:", "https:") : woo.url) + path;
    const text = [method, encode(base), encode(pairs.join("&"))].join("&");
    const sent = new URLSearchParams(`v=${given.replace(/[ +]/g, "%2B")}`).get("v");
    if (sent !== createHmac(hash, `${secret}&`).update(text).digest("base64"))
      return refused("Invalid signature - provided signature does not match.");
    if (![now(), Date.now()].some((ms) => Math.abs(Number(all.oauth_timestamp) - ms / 1000) <= 900))
      return refused("Invalid timestamp.");
    if (nonces.has(String(all.oauth_nonce))) return refused("Invalid nonce - nonce has already been used.");
    nonces.add(String(all.oauth_nonce));
    return "shop";
  }

  function invalid(kind: Kind, rows: Fields[], q: Query): Answer | undefined {
    const whole =
      (min: number, max = Infinity) =>
      (v: string) =>
        /^-?\d+$/.test(v) && +v >= min && +v <= max;
    const ids = (v: string) => split(v).every(whole(0));
    // A custom order status counts as registered once an order has it.
    const known = (s: string) => split(ORDER_STATUSES).includes(s) || rows.some((row) => row.status === s);
    const rules: Record<string, (value: string) => boolean> = {
      ...{ page: whole(1), per_page: whole(1, 100), offset: whole(-Infinity), include: ids, exclude: ids },
      order: (v) => v === "asc" || v === "desc",
      orderby: (v) => split(SORTS[kind]).includes(v),
    };
    if (kind !== "category") {
      rules.status = (v) => (kind === "order" ? split(v).every(known) : POST_STATUSES.includes(v));
      rules.dates_are_gmt = (v) => /^(true|false|1|0)$/i.test(v);
      for (const name of DATE_FILTERS) rules[name] = (v) => DATE_TIME.test(v);
    }
    const bad = Object.keys(rules).filter((name) => q[name] !== undefined && !rules[name]?.(q[name]));
    if (!bad.length) return undefined;
    const params = Object.fromEntries(bad.map((name) => [name, `${name} is not valid.`]));
    return failure(400, "rest_invalid_param", `Invalid parameter(s): ${bad.join(", ")}`, { params });
  }

  function list(kind: Kind, all: Fields[], q: Query): Answer {
    const error = invalid(kind, all, q);
    if (error) return error;
    const show = kind === "order" ? showOrder : kind === "category" ? (row: Fields) => row : showGoods;
    const [include = [], exclude = []] = [q.include, q.exclude].map((ids) => split(ids).map(Number));
    const statuses = split(q.status || "any");
    let rows = all.filter((row) =>
      statuses.includes("any") ? row.status !== "trash" : statuses.includes(String(row.status)),
    );
    rows = rows.filter((row) => (!include.length || include.includes(row.id)) && !exclude.includes(row.id));
    for (const name of kind === "category" ? [] : DATE_FILTERS) {
      const value = q[name]?.replace(/[t ]/, "T").replace(/T.*[+-]\d\d$/, "$&:00");
      if (!value) continue;
      // A value with a zone is turned into shop time, even when it is then compared with the GMT column.
      const edge = /(Z|[+-]\d\d:\d\d)$/.test(value) ? clock(Date.parse(value) + ZONE) : value.slice(0, 19);
      const gmt = /^(true|1)$/i.test(q.dates_are_gmt ?? "") ? "_gmt" : "";
      const column = (name.startsWith("modified") ? "date_modified" : "date_created") + gmt;
      rows = rows.filter((row) =>
        name.endsWith("after") ? String(row[column]) > edge : String(row[column]) < edge,
      );
    }
    for (const name of {
      product: ["sku", "type", "stock_status"],
      variation: ["sku", "stock_status"],
      order: [],
      category: ["parent"],
    }[kind])
      if (q[name])
        rows = rows.filter((row) =>
          q[name]?.split(",").includes(String((name === "stock_status" ? show(row) : row)[name])),
        );
    if (q.search)
      rows = rows.filter((row) =>
        `${row.name ?? JSON.stringify([row.id, row.billing])}`.includes(q.search ?? ""),
      );

    const by = q.orderby ?? (kind === "category" ? "name" : "date");
    const sign = by === "include" || (q.order ?? (kind === "category" ? "asc" : "desc")) === "asc" ? 1 : -1;
    const rank = (row: Fields) =>
      (by === "include"
        ? include.indexOf(row.id)
        : by === "price"
          ? Number(show(row).price)
          : row[COLUMNS[by] ?? by]) as number | string;
    const size = Number(q.per_page ?? 10);
    const page = Number(q.page ?? 1);
    // Rows modified in the same second come in no promised order, so here it differs from page to page.
    const tie = by === "modified" && page % 2 === 0 ? -sign : sign;
    const ranked = rows.map((row) => ({ row, at: rank(row) }));
    ranked.sort((a, b) => sign * (Number(a.at > b.at) - Number(a.at < b.at)) || tie * (a.row.id - b.row.id));
    const offset = Math.abs(Number(q.offset ?? 0));
    const start = offset || (page - 1) * size;
    const body = ranked.slice(start, start + size).map(({ row }) => pick(show(row), q._fields));
    const total = offset && !body.length && kind !== "category" ? 0 : rows.length;
    return {
      status: 200,
      body,
      headers: { "X-WP-Total": `${total}`, "X-WP-TotalPages": `${Math.ceil(total / size)}` },
    };
  }

  function item(resource: string, id: number, fields?: string): Answer {
    const order = resource === "order";
    const row = order ? orders.get(id) : (products.get(id) ?? variations.get(id));
    if (!row)
      return failure(404, `woocommerce_rest_${order ? "shop_order" : "product"}_invalid_id`, "Invalid ID.");
    return { status: 200, body: pick(order ? showOrder(row) : showGoods(row), fields) };
  }

  function answer(method: string, url: URL, header?: string): Answer | undefined {
    const query = readQuery(url);
    const route = query.rest_route ?? /^\/wp-json(\/.*)$/.exec(url.pathname)?.[1];
    if (route === undefined) return undefined;
    const caller = authenticate(method, url.pathname, query, header);
    if (typeof caller === "object") return caller;
    if (method !== "GET" && caller === "shop")
      return refused("The API key provided does not have write permissions.");
    const match =
      /^\/wc\/v3\/(?:(product|order)s(?:\/(\d+))?|products\/(?:categories|(\d+)\/variations))\/?$/.exec(
        route,
      );
    if (!match)
      return failure(404, "rest_no_route", "No route was found matching the URL and request method.");
    const [, resource, id, parent] = match;
    if (caller === "nobody")
      return failure(
        401,
        "woocommerce_rest_cannot_view",
        `Sorry, you cannot ${id ? "view this resource" : "list resources"}.`,
      );
    for (const [name, value] of Object.entries({ ...query })) {
      const stem = /^(.+)\[\d+\]$/.exec(name)?.[1];
      if (stem) query[stem] = [query[stem], value].filter(Boolean).join(",");
    }
    if (resource && id) return item(resource, Number(id), query._fields);
    if (parent) return list("variation", childrenOf(Number(parent)), query);
    if (resource === "order") return list("order", [...orders.values()], query);
    if (!resource) return list("category", [...categories.values()], query);
    return list("product", [...products.values(), ...(query.sku ? variations.values() : [])], query);
  }

  const server = createServer((request, response) => {
    const url = new URL(woo.url + request.url);
    woo.requests.push(url);
    const fault = woo.before?.(url);
    const html = (status: number, text: string, headers = {}) =>
      void response
        .writeHead(status, { "Content-Type": "text/html; charset=UTF-8", ...headers })
        .end(`<!DOCTYPE html><html><body>${text}</body></html>`);
    if (fault === "hang") return;
    if (fault === "throttle") return html(429, "Too Many Requests", { "Retry-After": "1" });
    if (fault === "login") return html(200, '<form id="loginform" action="/wp-login.php">登录</form>');
    const result =
      fault === "error"
        ? failure(500, "internal_server_error", "<p>There has been a critical error on this website.</p>")
        : answer(request.method ?? "GET", url, request.headers.authorization);
    if (!result) return html(url.pathname === "/" ? 200 : 404, "示例商店");
    const body = phpJson(result.body);
    response.writeHead(result.status, {
      "Content-Type": "application/json; charset=UTF-8",
      "Content-Length": body.length,
      Date: new Date(now()).toUTCString(),
      ...result.headers,
    });
    if (fault === "cut") response.write(body.slice(0, body.length >> 1), () => response.destroy());
    else response.end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const woo = {
    url: home,
    key,
    secret,
    requests: [] as URL[],
    before: undefined as ((url: URL) => Fault | undefined) | undefined,
    close: () =>
      new Promise<void>((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
    revoke() {
      revoked = true;
    },
    /** Passing `date_modified_gmt` overrides the stamp, like a plugin that writes straight to the database. */
    putProduct(fields: Fields) {
      const name = fields.name ?? `商品${fields.id}`;
      const permalink = `${home}/product/${slug(name)}/`;
      save(products, { ...PRODUCT, name, slug: slug(name), permalink, sku: `W${fields.id}` }, fields);
    },
    /** Saving a variation saves its parent too. Without a SKU of its own it shows the parent's. */
    putVariation(parentId: number, fields: Fields) {
      const parent = products.get(parentId);
      if (!parent) throw new Error(`There is no product ${parentId}.`);
      save(variations, { ...GOODS, type: "variation", sku: "", parent_id: parentId }, fields);
      children.set(parentId, (children.get(parentId) ?? new Set<number>()).add(fields.id));
      parent.type = "variable";
      touch(parent);
    },
    putOrder(fields: Fields) {
      const row = save(
        orders,
        { ...ORDER, number: `${fields.id}`, order_key: `wc_order_${fields.id}` },
        fields,
      );
      for (const part of ["billing", "shipping"] as const)
        row[part] = { ...ORDER[part], ...(row[part] as object) };
      const completed = row.status === "completed";
      if (
        !row.date_paid &&
        !("date_paid" in fields || "date_paid_gmt" in fields) &&
        (completed || row.status === "processing")
      )
        Object.assign(row, dated("date_paid", now()));
      if (!row.date_completed && completed) Object.assign(row, dated("date_completed", now()));
    },
    putCategory(fields: { id: number; name: string; parent?: number }) {
      const defaults = {
        slug: slug(fields.name),
        parent: 0,
        description: "",
        display: "default",
        image: null,
        menu_order: 0,
        count: 0,
      };
      categories.set(fields.id, { ...defaults, ...categories.get(fields.id), ...fields });
    },
    /** Deletes for good; to trash, put `status: "trash"`. As in WordPress, ids must not be shared across kinds. */
    remove(id: number) {
      const variation = variations.get(id);
      if (variation) touch(parentOf(variation));
      for (const child of childrenOf(id)) variations.delete(child.id);
      for (const table of [products, variations, orders]) table.delete(id);
    },
    webhook(
      topic: string,
      id: number,
      webhookSecret: string,
    ): { headers: Record<string, string>; body: string } {
      const [resource = "", event = ""] = topic.split(".");
      const body = phpJson(event === "deleted" ? { id } : item(resource, id).body);
      const headers = {
        "Content-Type": "application/json",
        "User-Agent": AGENT,
        "X-WC-Webhook-Source": `${home}/`,
        "X-WC-Webhook-Topic": topic,
        "X-WC-Webhook-Resource": resource,
        "X-WC-Webhook-Event": event,
        "X-WC-Webhook-Signature": createHmac("sha256", webhookSecret).update(body).digest("base64"),
        "X-WC-Webhook-ID": "1",
        // Deliveries of one webhook within one second share this id.
        "X-WC-Webhook-Delivery-ID": createHash("md5")
          .update(topic + clock(now()))
          .digest("hex"),
      };
      return { headers, body };
    },
    ping: (): { headers: Record<string, string>; body: string } => ({
      headers: { "Content-Type": "application/x-www-form-urlencoded", "User-Agent": AGENT },
      body: "webhook_id=1",
    }),
  };
  return woo;
}
