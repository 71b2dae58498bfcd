// The two stand-ins behind one face, for what must hold on either.
import { startShopify } from "./shopify";
import { startWoo } from "./woocommerce";

export const PLATFORMS = {
  async woocommerce(now?: () => number) {
    const server = await startWoo({ now });
    return {
      server,
      source: { type: "woocommerce", baseUrl: server.url, keyEnv: "KEY", secretEnv: "SECRET" },
      env: { KEY: server.key, SECRET: server.secret },
      put: (id: number, { price = "10.00", sku = `P${id}`, draft = false } = {}) =>
        server.putProduct({ id, sku, regular_price: price, status: draft ? "draft" : "publish" }),
      remove: (id: number) => server.remove(id),
      hook: (id: number, event = "updated") => server.webhook(`product.${event}`, id, server.secret),
      isLaterPage: (url: URL) => Number(url.searchParams.get("offset")) > 0,
      throttles: ["throttle"],
      error: "error",
    };
  },
  async shopify(now?: () => number) {
    const server = await startShopify({ now });
    return {
      server,
      source: { type: "shopify", baseUrl: server.url, tokenEnv: "TOKEN", webhookSecretEnv: "SECRET" },
      env: { TOKEN: server.token, SECRET: "signing-key" },
      put: (id: number, { price = "10.00", sku = `P${id}`, draft = false } = {}) =>
        server.putProduct({
          id,
          status: draft ? "DRAFT" : "ACTIVE",
          variants: [{ id: 1_000_000 + id, sku, price }],
        }),
      remove: (id: number) => server.remove(id, "Product"),
      hook: (id: number, event = "updated") =>
        server.webhook(`products/${event.slice(0, -1)}`, id, "signing-key"),
      isLaterPage: ({ variables }) => !!variables.after,
      throttles: ["throttle", "429"],
      error: "internal",
    };
  },
};
