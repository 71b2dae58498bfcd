import type { Config } from "@/lib/config/schema";

/**
 * Whether a request comes from one of Daogou's own pages, or from no page at all. A proxy may rewrite
 * Host (nginx does by default). Browsers then still say `Sec-Fetch-Site`, which no page can set, but only
 * over HTTPS and on localhost; over plain HTTP it takes `shop.publicUrl`.
 */
export function isOwnOrigin(headers: Pick<Headers, "get">, { shop, trustProxy }: Config): boolean {
  const origin = headers.get("origin");
  if (origin === null) return true;
  if (!URL.canParse(origin)) return false;
  if (headers.get("sec-fetch-site") === "same-origin") return true;
  if (shop.publicUrl && origin === new URL(shop.publicUrl).origin) return true;
  const { host } = new URL(origin);
  return (
    host === headers.get("host")?.toLowerCase() || (trustProxy && host === headers.get("x-forwarded-host"))
  );
}

export function isAllowedOrigin(headers: Headers, config: Config): boolean {
  return config.shop.origins.includes(headers.get("origin") ?? "") || isOwnOrigin(headers, config);
}

export function explainOrigin(origin: string): string {
  return (
    `网站 ${origin.slice(0, 200)} 还没有获准使用导购助手。请店家把它加到 config.yaml 的 shop.origins 里；` +
    "如果这就是导购服务自己的网址，请把它填到 shop.publicUrl。"
  );
}
