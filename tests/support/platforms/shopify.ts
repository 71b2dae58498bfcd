// A local stand-in for Shopify's Admin GraphQL API. Records are given in the shape the API returns them,
// except that a connection is a plain array and a money bag may be a plain amount such as "10.00".
import { createHmac, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import {
  buildSchema,
  type DocumentNode,
  executeSync,
  type FieldNode,
  GraphQLError,
  type GraphQLFieldResolver,
  type GraphQLNamedType,
  type GraphQLObjectType,
  getArgumentValues,
  getNamedType,
  getOperationAST,
  getVariableValues,
  isAbstractType,
  isLeafType,
  isObjectType,
  Kind,
  parse,
  type SelectionSetNode,
  validate,
} from "graphql";
import { packageRoot } from "../home";

export type Fault = "throttle" | "429" | "cut" | "login" | "internal" | "hang";
export type ShopifyRequest = { query: string; variables: Fields };
type Fields = Record<string, unknown>;
/** `image` is short for a media entry with that address. `levels` is the stock at each location. */
export type VariantInput = Fields & { id: number; levels?: number[]; tracked?: boolean; image?: string };
export type ProductInput = Fields & { id: number; variants?: VariantInput[]; image?: string };
export type OrderInput = Fields & { id: number; lineItems?: Fields[]; fulfillments?: Fields[] };
type Row = Fields & { id: number; __typename: string };
type Product = Row & { variants: Variant[] };
type Variant = Row & { product: Product; levels: number[]; tracked: boolean };
type Args = {
  first?: number;
  after?: string;
  query?: string;
  sortKey?: string;
  reverse?: boolean;
  limit?: number | null;
};

const VERSION = "2026-10";
const DOMAIN = "stand-in.myshopify.com";
const STOREFRONT = "https://shop.example.com";
const DAY = 86_400_000;
/** An inventory item's id is its variant's plus this: Shopify's are unrelated. */
const INVENTORY_ITEM_OFFSET = 500_000_000;
const schema = buildSchema(
  readFileSync(join(packageRoot, "tests/support/platforms/shopify.graphql"), "utf8"),
);

/** Any one of the listed scopes opens the type. */
const SCOPES: Record<string, string[]> = {
  Product: ["read_products"],
  ProductVariant: ["read_products"],
  InventoryItem: ["read_inventory", "read_products"],
  Order: ["read_orders"],
  Customer: ["read_customers"],
};
const COUNTED: Record<string, string> = {
  productsCount: "Product",
  productVariantsCount: "ProductVariant",
  ordersCount: "Order",
};
const PROTECTED =
  /^(Order\.(phone|email)|MailingAddress\.(name|firstName|lastName|phone|address[12]|zip)|FulfillmentEvent\.city)$/;
const SORT_FIELDS: Record<string, string> = {
  UPDATED_AT: "updatedAt",
  CREATED_AT: "createdAt",
  PROCESSED_AT: "processedAt",
  HAPPENED_AT: "happenedAt",
};

const gid = (type: string, id: number) => `gid://shopify/${type}/${id}`;
const iso = (ms: number) => new Date(ms).toISOString().replace(/\.\d+Z$/, "Z");
const time = (value: unknown) => Date.parse(String(value));
const media = (url: unknown) => (url ? { __typename: "MediaImage", preview: { image: { url } } } : null);
const stock = (variant: Variant) => variant.levels.reduce((sum, level) => sum + level, 0);
const denied = (message: string) => new GraphQLError(message, { extensions: { code: "ACCESS_DENIED" } });
const failure = (message: string, code: string, more = {}) => ({
  errors: [{ message, extensions: { code, ...more } }],
});

type Test = (row: Row) => boolean;

/** A filter the stand-in does not know is an error here, so that it cannot pass unnoticed. */
function searchTerm(type: string, term: string): Test {
  const [, name, sign = "", quote, value = ""] = /^(\w+):([<>]=?)?(['"]?)(.*)\3$/.exec(term) ?? [];
  const compare =
    (read: (row: Row) => number, to: number): Test =>
    (row) => {
      const by = read(row) - to;
      return by === 0 ? sign === "" || sign.endsWith("=") : sign.startsWith(by > 0 ? ">" : "<");
    };
  const among = (read: (row: Row) => unknown): Test => {
    const values = value.toLowerCase().split(",");
    return (row) => values.includes(String(read(row)).toLowerCase());
  };
  const date = SORT_FIELDS[String(name).toUpperCase()];
  if (date && (date === "updatedAt" || type === "Order") && quote && time(value) >= 0)
    return compare((row) => time(row[date]), time(value));
  if (name === "id" && /^\d+$/.test(value)) return compare((row) => row.id, Number(value));
  if (type === "Product" && name === "status") return among((row) => row.status);
  if (type === "ProductVariant" && /^product_ids?$/.test(String(name)) && !sign)
    return among((row) => (row as Variant).product.id);
  if (type === "ProductVariant" && name === "product_status")
    return among((row) => (row as Variant).product.status);
  if (type === "Order" && name === "test") return among((row) => row.test);
  throw new GraphQLError(`The stand-in cannot search for ${term} (a date must be in quotes).`);
}

/** Shopify's search syntax. A space means AND, and OR binds tighter than AND. */
function search(type: string, query: string): Test {
  const tokens: string[] = query.match(/[()-]|(?:'[^']*'|"[^"]*"|[^\s()])+/g) ?? [];
  const one = (): Test => {
    const token = tokens.shift() ?? "";
    if (token === "(") return all();
    if (token !== "-" && token !== "NOT") return searchTerm(type, token);
    const test = one();
    return (row) => !test(row);
  };
  const all = (): Test => {
    const groups: Test[][] = [];
    while (tokens.length && tokens[0] !== ")") {
      const joint = tokens[0] === "AND" || tokens[0] === "OR" ? tokens.shift() : "AND";
      if (joint === "OR") groups.at(-1)?.push(one());
      else groups.push([one()]);
    }
    tokens.shift();
    return (row) => groups.every((group) => group.some((test) => test(row)));
  };
  return all();
}

/** A cursor holds the last row's sort value and id, so it stays good when that row is changed or deleted. */
function page(rows: Fields[], { first, after, sortKey, reverse }: Args, most: number) {
  if (first == null) throw new GraphQLError("you must provide one of first or last");
  if (first < 0 || first > most) throw new GraphQLError(`first cannot exceed ${most}`);
  const field = SORT_FIELDS[sortKey ?? ""];
  let keyed = rows.map((row, index) => {
    const id = typeof row.id === "number" ? row.id : index;
    const value = field ? time(row[field]) : sortKey === "POSITION" ? Number(row.position) : id;
    return { row, last_id: id, last_value: value };
  });
  type Key = { last_id: number; last_value: number };
  const order = (a: Key, b: Key) =>
    (a.last_value - b.last_value || a.last_id - b.last_id) * (reverse ? -1 : 1);
  if (after != null) {
    const decoded = Buffer.from(after, "base64").toString();
    if (!/^\{"last_id":\d+,"last_value":\d+\}$/.test(decoded))
      throw new GraphQLError("Invalid cursor for current pagination sort.");
    const from: Key = JSON.parse(decoded);
    keyed = keyed.filter((key) => order(key, from) > 0);
  }
  const shown = keyed.sort(order).slice(0, first);
  const last = shown.at(-1);
  const endCursor = last ? btoa(JSON.stringify(last, ["last_id", "last_value"])) : null;
  return { nodes: shown.map((key) => key.row), pageInfo: { hasNextPage: keyed.length > first, endCursor } };
}

/**
 * The requested cost, or the actual cost when given the answer. A scalar is free, an object costs 1, and a
 * connection costs 2 plus its dearest node times a factor that grows with the logarithm of its size.
 */
function queryCost(document: DocumentNode, root: SelectionSetNode, variables: Fields, answer?: unknown) {
  const fields = (set: SelectionSetNode | undefined, type: GraphQLObjectType): FieldNode[] =>
    (set?.selections ?? []).flatMap((node) => {
      if (node.kind === Kind.FIELD) return [node];
      const fragment =
        node.kind === Kind.INLINE_FRAGMENT
          ? node
          : document.definitions
              .filter((each) => each.kind === Kind.FRAGMENT_DEFINITION)
              .find((each) => each.name.value === node.name.value);
      const on = schema.getType(fragment?.typeCondition?.name.value ?? type.name);
      return on === type || (isAbstractType(on) && schema.isSubType(on, type))
        ? fields(fragment?.selectionSet, type)
        : [];
    });
  const children = (
    set: SelectionSetNode | undefined,
    type: GraphQLNamedType,
    data: unknown,
    size?: number,
  ): number => {
    if (isAbstractType(type))
      return Math.max(...schema.getPossibleTypes(type).map((each) => children(set, each, data)));
    if (!isObjectType(type)) return 0;
    let total = 0;
    for (const node of fields(set, type)) {
      const field = type.getFields()[node.name.value];
      const inner = field && getNamedType(field.type);
      if (!field || !inner || isLeafType(inner) || inner.name === "PageInfo") continue;
      const args = getArgumentValues(field, node, variables) as { first?: number; ids?: string[] };
      const values =
        answer === undefined
          ? [undefined]
          : [(data as Fields | null)?.[(node.alias ?? node.name).value] ?? []].flat().filter(Boolean);
      const connection = inner.name.endsWith("Connection");
      const costs = values.map(
        (value) => (connection ? 2 : 1) + children(node.selectionSet, inner, value, args.first),
      );
      const dearest = Math.max(0, ...costs);
      if (type.name.endsWith("Connection")) {
        const count = answer === undefined ? (size ?? 0) : values.length;
        total += count > 0 ? dearest * Math.floor(2 * Math.log(Math.max(2, count))) : 0;
      } else total += dearest * (args.ids ? (answer === undefined ? args.ids : values).length : 1);
    }
    return total;
  };
  return Math.max(1, children(root, schema.getQueryType() as GraphQLObjectType, answer));
}

export async function startShopify(
  options: { now?: () => number; bucket?: { size: number; restoreRate: number } } = {},
) {
  const { now = () => Date.now(), bucket = { size: 1e9, restoreRate: 1e6 } } = options;
  const products = new Map<number, Product>();
  const variants = new Map<number, Variant>();
  const orders = new Map<number, Row>();
  const token = `shpat_${randomUUID().replaceAll("-", "")}`;
  const expiries = new Map([[token, Number.POSITIVE_INFINITY]]);
  let installed = true;
  let available = bucket.size;
  let filledAt = now();
  let positions = 0;

  const visible = (row: Row) =>
    row.__typename !== "Order" ||
    shopify.scopes.includes("read_all_orders") ||
    time(row.createdAt) >= now() - 60 * DAY;
  const tables: Record<string, Map<number, Row>> = {
    Product: products,
    ProductVariant: variants,
    Order: orders,
  };
  const list = (type: string, { query }: Args) =>
    [...(tables[type]?.values() ?? [])].filter(visible).filter(search(type, query ?? ""));
  const inventoryItem = (variant: Variant) => ({
    __typename: "InventoryItem",
    id: variant.id + INVENTORY_ITEM_OFFSET,
    tracked: variant.tracked,
    variant,
    variants: [variant],
  });

  function requireScope(type: string, field: string) {
    const needed = SCOPES[type];
    if (needed && !needed.some((scope) => shopify.scopes.includes(scope)))
      throw denied(`Access denied for ${field} field. Required access: \`${needed[0]}\` access scope.`);
  }

  function find(id: string, field: string, expected?: string) {
    const [, type, digits] = /^gid:\/\/shopify\/(\w+)\/(\d+)$/.exec(id) ?? [];
    if (!type || (expected && type !== expected)) throw new GraphQLError(`Invalid global id '${id}'`);
    requireScope(type, field);
    if (type === "InventoryItem") {
      const variant = variants.get(Number(digits) - INVENTORY_ITEM_OFFSET);
      return variant ? inventoryItem(variant) : null;
    }
    const row = tables[type]?.get(Number(digits));
    return row && visible(row) ? row : null;
  }

  /** What a field holds when the record does not give it. */
  const derived: Record<string, (row: never) => unknown> = {
    "QueryRoot.shop": () => ({
      name: "示例小店",
      currencyCode: "CNY",
      ianaTimezone: "Asia/Shanghai",
      myshopifyDomain: DOMAIN,
      primaryDomain: { url: STOREFRONT },
    }),
    "QueryRoot.currentAppInstallation": () => ({
      accessScopes: shopify.scopes.map((handle) => ({ handle })),
    }),
    "Product.publishedAt": (row: Product) =>
      row.status === "ACTIVE" || row.status === "UNLISTED" ? row.createdAt : null,
    "Product.onlineStoreUrl": (row: Product) =>
      read("Product", row, "publishedAt") ? `${STOREFRONT}/products/${row.handle}` : null,
    "Product.featuredMedia": (row: Product) => media(row.image),
    "Product.hasOnlyDefaultVariant": (row: Product) =>
      row.variants.length === 1 && row.variants[0]?.title === "Default Title",
    "ProductVariant.selectedOptions": (row: Variant) => [
      { name: row.title === "Default Title" ? "Title" : "款式", value: row.title },
    ],
    "ProductVariant.inventoryQuantity": stock,
    "ProductVariant.sellableOnlineQuantity": stock,
    "ProductVariant.availableForSale": (row: Variant) =>
      !row.tracked || row.inventoryPolicy === "CONTINUE" || stock(row) > 0,
    "ProductVariant.inventoryItem": inventoryItem,
    "ProductVariant.media": (row: Variant) => (row.image ? [media(row.image)] : []),
    "Order.processedAt": (row: Row) => row.createdAt,
    "Order.billingAddress": (row: Row) => row.shippingAddress,
    "Order.totalPriceSet": (row: { lineItems: Fields[] }) =>
      row.lineItems
        .reduce((sum, item) => sum + Number(item.quantity) * amount(item.originalUnitPriceSet), 0)
        .toFixed(2),
    "Order.currentTotalPriceSet": (row: Row) =>
      row.displayFinancialStatus === "REFUNDED" ? "0.0" : read("Order", row, "totalPriceSet"),
    "Order.totalReceivedSet": (row: Row) =>
      /PAID|REFUNDED/.test(String(row.displayFinancialStatus)) ? read("Order", row, "totalPriceSet") : "0.0",
    "LineItem.name": (item: Fields) => [item.title, item.variantTitle].filter(Boolean).join(" - "),
    "LineItem.currentQuantity": (item: Fields) => item.quantity,
    "LineItem.variant": (item: Fields) => variants.get(Number(item.variantId)),
  };
  const amount = (bag: unknown) => Number((bag as { shopMoney?: Fields }).shopMoney?.amount ?? bag);
  const read = (type: string, row: Fields, name: string): unknown =>
    row[name] === undefined ? derived[`${type}.${name}`]?.(row as never) : row[name];

  const resolve: GraphQLFieldResolver<Fields, unknown, Args & { id?: string; ids?: string[] }> = (
    row,
    args,
    _context,
    info,
  ) => {
    const {
      fieldName: name,
      parentType: { name: parent },
    } = info;
    const returned = getNamedType(info.returnType).name;
    const type = COUNTED[name] ?? returned.replace(/Connection$/, "");
    requireScope(type, name);
    if (!shopify.protectedData && PROTECTED.test(`${parent}.${name}`))
      throw denied(
        `This app is not approved to use the ${name} field. See https://shopify.dev/docs/apps/launch/protected-customer-data for more details.`,
      );
    if (args.id !== undefined) return find(args.id, name, type);
    if (args.ids) {
      if (args.ids.length > 250)
        throw new GraphQLError("The input array size is greater than the maximum allowed of 250.");
      return args.ids.map((id) => find(id, name));
    }
    if (returned === "Count") {
      const count = list(type, args).length;
      return args.limit != null && count > args.limit
        ? { count: args.limit, precision: "AT_LEAST" }
        : { count, precision: "EXACT" };
    }
    if (name === "id") return gid(parent, Number(row.id));
    if (name === "legacyResourceId") return String(row.legacyResourceId ?? row.id);
    const value = read(parent, row, name);
    if (returned.endsWith("Connection")) {
      const rows = parent === "QueryRoot" ? list(type, args) : (value as Fields[]);
      const alone = parent === "Product" && info.path.prev?.typename === "QueryRoot" && !info.path.prev.prev;
      return page(rows, args, alone ? 2048 : 250);
    }
    if (returned === "MoneyBag" && typeof value !== "object") {
      const money = { amount: String(value), currencyCode: "CNY" };
      return { shopMoney: money, presentmentMoney: money };
    }
    return Array.isArray(value) ? value.slice(0, args.first ?? undefined) : value;
  };

  function answer({ query, variables }: ShopifyRequest, throttled: boolean) {
    let document: DocumentNode;
    try {
      document = parse(query);
    } catch (error) {
      return { errors: [error] };
    }
    const errors = validate(schema, document);
    if (errors.length) return { errors };
    const operation = getOperationAST(document);
    if (operation?.operation !== "query")
      return { errors: [{ message: "The stand-in answers one query at a time." }] };
    const values = getVariableValues(schema, operation.variableDefinitions ?? [], variables);
    if (values.errors) return { errors: values.errors };
    const requested = queryCost(document, operation.selectionSet, values.coerced);
    if (requested > 1000)
      return failure(
        `Query cost is ${requested}, which exceeds the single query max cost limit (1000).`,
        "MAX_COST_EXCEEDED",
        { cost: requested, maxCost: 1000 },
      );
    available = Math.min(
      bucket.size,
      available + (Math.max(0, now() - filledAt) / 1000) * bucket.restoreRate,
    );
    filledAt = now();
    const extensions = (actualQueryCost: number | null, left: number) => ({
      cost: {
        requestedQueryCost: requested,
        actualQueryCost,
        throttleStatus: {
          maximumAvailable: bucket.size,
          currentlyAvailable: Math.floor(left),
          restoreRate: bucket.restoreRate,
        },
      },
    });
    if (throttled || requested > available)
      return {
        ...failure("Throttled", "THROTTLED"),
        extensions: extensions(null, Math.min(available, requested - 1)),
      };
    const result = executeSync({
      schema,
      document,
      rootValue: {},
      variableValues: variables,
      fieldResolver: resolve,
      typeResolver: (row) => row.__typename ?? "MediaImage",
    });
    const actual = queryCost(document, operation.selectionSet, values.coerced, result.data ?? null);
    available -= actual;
    return { ...result, extensions: extensions(actual, available) };
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const send = (status: number, body: unknown, headers = {}) => {
      const html = typeof body === "string";
      response.writeHead(status, {
        "content-type": `${html ? "text/html" : "application/json"}; charset=utf-8`,
        "x-shopify-api-version": VERSION,
        ...headers,
      });
      response.end(
        html ? `<!DOCTYPE html><html><head><title>${body}</title></head></html>` : JSON.stringify(body),
      );
    };
    const raw = await text(request);
    const body: Fields = request.headers["content-type"]?.includes("json")
      ? JSON.parse(raw)
      : Object.fromEntries(new URLSearchParams(raw));
    const path = request.method === "POST" ? String(request.url) : "";
    if (path === "/admin/oauth/access_token") {
      if (body.client_id !== shopify.clientId)
        return send(400, "400 - Oauth error application_cannot_be_found");
      if (body.client_secret !== shopify.clientSecret || body.grant_type !== "client_credentials")
        return send(400, "400 - Oauth error invalid_request");
      if (!installed) return send(400, "400 - Oauth error app_not_installed");
      const granted = `shpat_${randomUUID().replaceAll("-", "")}`;
      expiries.set(granted, now() + 86_399_000);
      return send(200, { access_token: granted, scope: shopify.scopes.join(","), expires_in: 86_399 });
    }
    if (!/^\/admin\/api\/\d{4}-(01|04|07|10)\/graphql\.json$/.test(path))
      return send(404, { errors: "Not Found" });
    if (typeof body.query !== "string")
      return send(400, { errors: { query: "Required parameter missing or invalid" } });
    const asked = { query: body.query, variables: (body.variables ?? {}) as Fields };
    shopify.requests.push(asked);
    const fault = shopify.before?.(asked);
    if (fault === "hang") return;
    if (fault === "login") return send(200, "Log in");
    if (fault === "429") return send(429, { errors: "Too Many Requests" }, { "retry-after": "1" });
    if (fault === "internal")
      return send(
        200,
        failure("Internal error. Looks like something went wrong on our end.", "INTERNAL_SERVER_ERROR", {
          requestId: randomUUID(),
        }),
      );
    const expiry = expiries.get(String(request.headers["x-shopify-access-token"]));
    if (!installed || expiry === undefined || expiry <= now())
      return send(401, {
        errors: "[API] Invalid API key or access token (unrecognized login or wrong password)",
      });
    const result = answer(asked, fault === "throttle");
    if (fault !== "cut") return send(200, result);
    const bytes = Buffer.from(JSON.stringify(result));
    response.writeHead(200, { "content-type": "application/json", "content-length": bytes.length });
    response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
  }

  /** Webhooks use REST's field names. Only the identifying part of each payload is sent. */
  function payload(topic: string, id: number): Fields {
    const [subject, event] = topic.split("/");
    const updated_at = iso(now());
    if (subject === "inventory_levels")
      return {
        inventory_item_id: id + INVENTORY_ITEM_OFFSET,
        location_id: 1,
        available: variants.get(id)?.levels[0] ?? null,
        updated_at,
      };
    if (subject === "fulfillments" || subject === "fulfillment_events" || subject === "refunds")
      return { id: id + 700_000_000, order_id: id, created_at: updated_at };
    if (event === "delete" || (subject !== "products" && subject !== "orders")) return { id };
    const type = subject === "products" ? "Product" : "Order";
    const row = tables[type]?.get(id);
    const common = { id, admin_graphql_api_id: gid(type, id), updated_at: row?.updatedAt ?? updated_at };
    if (type === "Order") return { ...common, name: row?.name };
    return {
      ...common,
      title: row?.title,
      variants: products.get(id)?.variants.map((each) => ({
        id: each.id,
        product_id: id,
        sku: each.sku,
        price: each.price,
        inventory_item_id: each.id + INVENTORY_ITEM_OFFSET,
        inventory_quantity: stock(each),
      })),
    };
  }

  function dropVariant(variant: Variant) {
    variants.delete(variant.id);
    variant.product.variants = variant.product.variants.filter((each) => each !== variant);
    variant.product.updatedAt = iso(now());
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error) =>
      response
        .writeHead(error instanceof SyntaxError ? 400 : 500)
        .end(JSON.stringify({ errors: String(error) })),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));

  const shopify = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** A permanent token, as older custom apps have. One granted for the client id and secret lasts a day. */
    token,
    clientId: randomUUID().replaceAll("-", ""),
    clientSecret: `shpss_${randomUUID().replaceAll("-", "")}`,
    requests: [] as ShopifyRequest[],
    before: undefined as ((request: ShopifyRequest) => Fault | undefined) | undefined,
    scopes: ["read_products", "read_inventory", "read_orders", "read_customers"],
    protectedData: true,

    /** Variants are merged by id. As in Shopify, adding one replaces a lone "Default Title" variant. */
    putProduct({ variants: given, ...fields }: ProductInput) {
      const { id } = fields;
      const updatedAt = iso(now());
      const product: Product = products.get(id) ?? {
        __typename: "Product",
        id,
        title: `商品${id}`,
        handle: `product-${id}`,
        descriptionHtml: "",
        vendor: "示例小店",
        productType: "",
        tags: [],
        status: "ACTIVE",
        createdAt: updatedAt,
        variants: [],
      };
      products.set(id, product);
      const inputs: VariantInput[] =
        given?.length || product.variants.length ? (given ?? []) : [{ id: 1_000_000 + id, sku: `S${id}` }];
      const lone = product.variants.length === 1 ? product.variants[0] : undefined;
      if (lone?.title === "Default Title" && inputs.length && !inputs.some((input) => input.id === lone.id))
        dropVariant(lone);
      for (const { inventoryItem, inventoryQuantity, ...input } of inputs) {
        let variant = variants.get(input.id);
        if (!variant) {
          const title = inputs.length + product.variants.length === 1 ? "Default Title" : `款式${input.id}`;
          variant = {
            __typename: "ProductVariant",
            id: input.id,
            product,
            position: ++positions,
            title,
            sku: `S${input.id}`,
            price: "10.00",
            inventoryPolicy: "DENY",
            tracked: true,
            levels: [10],
          };
          variants.set(input.id, variant);
          product.variants.push(variant);
        }
        if (Array.isArray(input.selectedOptions))
          variant.title = input.selectedOptions.map((option) => option.value).join(" / ");
        if (typeof inventoryQuantity === "number") variant.levels = [inventoryQuantity];
        variant.tracked = (inventoryItem as { tracked?: boolean } | undefined)?.tracked ?? variant.tracked;
        Object.assign(variant, { updatedAt }, input);
      }
      Object.assign(product, { updatedAt }, fields);
    },

    /** A line item names its variant by `variantId`, and loses it when the variant is removed. */
    putOrder(fields: OrderInput) {
      const { id } = fields;
      const updatedAt = iso(now());
      const order: Row & OrderInput = {
        __typename: "Order",
        name: `#${id}`,
        createdAt: updatedAt,
        test: false,
        phone: null,
        displayFinancialStatus: "PAID",
        displayFulfillmentStatus: "UNFULFILLED",
        returnStatus: "NO_RETURN",
        customer: { id: 2_000_000 + id },
        shippingAddress: {
          name: "张三",
          firstName: "三",
          lastName: "张",
          phone: "+8613800138000",
          address1: "文一路1号",
          city: "杭州",
          province: "Zhejiang",
          zip: "310000",
          country: "China",
        },
        ...orders.get(id),
        updatedAt,
        ...fields,
      };
      order.processedAt ??= order.createdAt;
      order.lineItems = (order.lineItems ?? [{ variantId: 1_000_001 }]).map((item) => ({
        sku: "S1",
        title: "商品1",
        quantity: 1,
        originalUnitPriceSet: "10.0",
        ...item,
      }));
      order.fulfillments = (order.fulfillments ?? []).map((each) => ({
        status: "SUCCESS",
        displayStatus: "FULFILLED",
        createdAt: updatedAt,
        trackingInfo: [],
        events: [],
        ...each,
      }));
      orders.set(id, order);
    },

    /** Stamps the variant and its product, as a sale does. Shopify promises no stamp for other adjustments: `silent`. */
    setStock(variantId: number, levels: number[], { silent = false } = {}) {
      const variant = variants.get(variantId);
      if (!variant) throw new Error(`No variant ${variantId}`);
      variant.levels = levels;
      if (!silent) for (const row of [variant, variant.product]) row.updatedAt = iso(now());
    },

    remove(id: number, type?: "Product" | "ProductVariant" | "Order") {
      const [row, other] = Object.values(tables)
        .flatMap((table) => table.get(id) ?? [])
        .filter((each) => !type || each.__typename === type);
      if (!row || other)
        throw new Error(row ? `Several records have id ${id}: give the type` : `No record ${id}`);
      if (row.__typename === "ProductVariant") dropVariant(row as Variant);
      if (row.__typename === "Product") for (const variant of (row as Product).variants) dropVariant(variant);
      tables[row.__typename]?.delete(id);
    },

    /** Uninstalls the app: every token gets 401, and no new one is granted. */
    revoke() {
      installed = false;
    },

    /** `id` is the variant's for inventory_levels topics, and the order's for fulfillments and refunds. */
    webhook(topic: string, id: number, secret: string) {
      // Shopify escapes slashes, so a signature checked against re-serialised JSON does not match.
      const body = JSON.stringify(payload(topic, id)).replaceAll("/", "\\/");
      const headers = {
        "content-type": "application/json",
        "x-shopify-topic": topic,
        "x-shopify-hmac-sha256": createHmac("sha256", secret).update(body).digest("base64"),
        "x-shopify-shop-domain": DOMAIN,
        "x-shopify-api-version": VERSION,
        "x-shopify-webhook-id": randomUUID(),
        "x-shopify-event-id": randomUUID(),
        "x-shopify-triggered-at": new Date(now()).toISOString(),
      };
      return { headers, body };
    },

    close: () =>
      new Promise<void>((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
  return shopify;
}
