// Every query that Shopify is sent. A connection's cost multiplies that of the connections inside it, up to 1,000.

const PAGE_INFO = "pageInfo { hasNextPage endCursor }";
const STOCK = "legacyResourceId inventoryQuantity inventoryPolicy inventoryItem { tracked }";
const PICTURE = "preview { image { url } }";
const MONEY = "{ shopMoney { amount } }";

const VARIANT = `${STOCK} sku price compareAtPrice selectedOptions { name value } media(first: 1) { nodes { ${PICTURE} } }`;
const PRODUCT = `legacyResourceId title handle descriptionHtml vendor productType category { name } tags status publishedAt
  onlineStoreUrl featuredMedia { ${PICTURE} } parts: variants(first: 25) { nodes { ${VARIANT} } ${PAGE_INFO} }`;

const ITEM = `sku name quantity currentQuantity originalUnitPriceSet ${MONEY} variant { legacyResourceId }`;
const ORDER = `legacyResourceId name processedAt cancelledAt phone displayFinancialStatus displayFulfillmentStatus returnStatus
  customer { legacyResourceId } shippingAddress { name phone province city address1 address2 } billingAddress { name phone }
  totalPriceSet ${MONEY} parts: lineItems(first: 25) { nodes { ${ITEM} } ${PAGE_INFO} }
  fulfillments(first: 20) { status createdAt deliveredAt estimatedDeliveryAt trackingInfo(first: 10) { company number }
    events(first: 20, reverse: true) { nodes { status happenedAt message } } }`;

/** `parts` are a product's variants or an order's items, and `moreParts` pages through those that did not fit. */
function queriesFor(type: string, fields: string, parts: string, partFields: string) {
  const name = type.toLowerCase();
  return {
    type,
    count: `query ($query: String) { count: ${name}sCount(query: $query, limit: null) { count } }`,
    list: `query ($first: Int!, $after: String, $query: String) {
      page: ${name}s(first: $first, after: $after, query: $query, sortKey: ID) { nodes { ${fields} } ${PAGE_INFO} } }`,
    get: `query ($ids: [ID!]!) { nodes(ids: $ids) { ... on ${type} { ${fields} } } }`,
    moreParts: `query ($id: ID!, $first: Int!, $after: String) {
      owner: ${name}(id: $id) { page: ${parts}(first: $first, after: $after) { nodes { ${partFields} } ${PAGE_INFO} } } }`,
  };
}

export const PRODUCTS = queriesFor("Product", PRODUCT, "variants", VARIANT);
export const ORDERS = queriesFor("Order", ORDER, "lineItems", ITEM);

export const SHOP = "query { shop { currencyCode primaryDomain { url } } }";
export const STOCK_LEVELS = `query ($first: Int!, $after: String) {
  page: productVariants(first: $first, after: $after) { nodes { ${STOCK} } ${PAGE_INFO} } }`;
export const STOCK_OWNERS = `query ($ids: [ID!]!) {
  nodes(ids: $ids) { ... on InventoryItem { variants(first: 10) { nodes { product { legacyResourceId } } } } } }`;
