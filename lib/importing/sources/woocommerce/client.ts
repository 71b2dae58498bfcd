// The read side of WooCommerce's REST API, version 3.

import { createHmac, randomBytes } from "node:crypto";
import { z } from "zod";
import type { SourceOf } from "@/lib/config/source-schema";
import { InputProblem } from "../../problems";
import { type Answer, jsonOf, request, unexpected } from "../request";
import type { RunContext } from "../types";

export const PAGE = 100;
/** Each page begins with this many records of the one before. */
const OVERLAP = 5;
const MOST_STEPS_BACK = 50;

type Query = Record<string, string>;
const pageSchema = z.array(z.looseObject({ id: z.int() }));
export type WooRecord = z.infer<typeof pageSchema>[number];
export type WooPages = (
  path: string,
  query: Query,
) => AsyncGenerator<{ records: WooRecord[]; total: number }>;

const encode = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** One-legged OAuth 1.0a, in which the secret itself is never sent. */
function signed(address: string, query: Query, key: string, secret: string): Query {
  const all = {
    ...query,
    oauth_consumer_key: key,
    oauth_nonce: randomBytes(16).toString("hex"),
    oauth_signature_method: "HMAC-SHA256",
    oauth_timestamp: String(Math.floor(Date.now() / 1000)),
  };
  const pairs = Object.entries(all)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map((pair) => pair.map(encode).join("="));
  const text = ["GET", encode(address), encode(pairs.join("&"))].join("&");
  return { ...all, oauth_signature: createHmac("sha256", `${secret}&`).update(text).digest("base64") };
}

function refusalOf(answer: Answer): InputProblem {
  const { code } = z.object({ code: z.string() }).safeParse(jsonOf(answer)).data ?? {};
  if (code && (answer.status === 401 || answer.status === 403))
    return new InputProblem(
      "WooCommerce 不接受这对密钥：可能填错了、已被撤销，或者没有读取权限。请在 WooCommerce → 设置 → 高级 → REST API 里重新生成。",
    );
  if (answer.status === 404)
    return new InputProblem(
      "这个网址上没有 WooCommerce 的接口。请核对网址，并确认 WordPress 的“设置 → 固定链接”不是“朴素”。",
    );
  return unexpected(answer, "WooCommerce");
}

export function wooPages(
  context: RunContext,
  { baseUrl, keyEnv, secretEnv }: SourceOf<"woocommerce">,
): WooPages {
  const [key, secret] = [context.secret(keyEnv), context.secret(secretEnv)];
  const { origin, pathname, protocol, hostname } = new URL(baseUrl);
  const root = `${origin}${pathname.replace(/\/(wp-(admin|json)\b.*)?$/, "")}/wp-json/wc/v3/`;
  // WooCommerce takes a password only over HTTPS. Some hosts drop that header, and behind a proxy it may think itself on HTTP.
  const ways =
    protocol === "https:"
      ? ["password", "signature", "signature as on HTTP"]
      : ["signature", ...(/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname) ? ["password"] : [])];

  const get = async (path: string, query: Query): Promise<Answer> => {
    for (;;) {
      const [way] = ways;
      const address = way === "signature as on HTTP" ? root.replace("https:", "http:") + path : root + path;
      const answer = await request(context, () => ({
        url: `${root}${path}?${new URLSearchParams(way === "password" ? query : signed(address, query, key, secret))}`,
        headers:
          way === "password"
            ? { authorization: `Basic ${Buffer.from(`${key}:${secret}`).toString("base64")}` }
            : undefined,
      }));
      if (answer.status !== 401) ways.length = 1;
      if (answer.status !== 401 || !ways[1]) return answer;
      ways.shift();
    }
  };

  // There is no cursor, and a deletion moves every later record up. So a page counts only if it starts with one already read.
  return async function* (path, query) {
    let [offset, first, last, stepsBack] = [0, 0, 0, 0];
    for (;;) {
      const answer = await get(path, {
        ...query,
        orderby: "id",
        order: "asc",
        per_page: `${PAGE}`,
        offset: `${offset}`,
      });
      const page = answer.status === 200 ? pageSchema.safeParse(jsonOf(answer)).data : undefined;
      // The variations of a product that has just been deleted.
      if (answer.status === 404 && path.includes("/") && jsonOf(answer)) return;
      if (!page) throw refusalOf(answer);
      const start = page[0]?.id ?? Infinity;
      if (offset === 0) first = start;
      else if (start === first || stepsBack > MOST_STEPS_BACK)
        throw new InputProblem(
          "WooCommerce 的翻页结果前后对不上。如果网站开了缓存，请把 /wp-json/ 排除在外。",
        );
      else if (start > last) {
        [offset, stepsBack] = [Math.max(0, offset - PAGE + OVERLAP), stepsBack + 1];
        continue;
      }
      const total = Number(answer.headers.get("x-wp-total") ?? offset + page.length + 1);
      yield { records: page.filter(({ id }) => id > last), total };
      last = Math.max(last, page.at(-1)?.id ?? 0);
      if (offset + PAGE >= total) return;
      offset += PAGE - OVERLAP;
    }
  };
}
