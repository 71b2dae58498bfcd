// Shopify's Admin GraphQL API, which reports most of its errors under HTTP 200.

import { z } from "zod";
import type { SourceOf } from "@/lib/config/source-schema";
import { InputProblem } from "../../problems";
import { warnOnce } from "../report";
import { jsonOf, request, unexpected } from "../request";
import type { RunContext } from "../types";

const VERSION = "2026-10";
const ATTEMPTS = { throttled: 10, broken: 3 };

const REFUSED_KEY = "Shopify 不接受这个密钥：可能填错了，或者应用已被卸载。";
const STATUS_CAUSES: Record<number, string> = {
  401: REFUSED_KEY,
  402: "这家 Shopify 店铺因欠费被冻结了。",
  403: "Shopify 拒绝了访问（403）。请检查应用的权限和店铺的状态。",
  404: "没有这家 Shopify 店铺。请填写 myshopify.com 结尾的网址。",
  423: "这家 Shopify 店铺已被锁定。",
};

/** An app may be denied these, and still gets the rest of the order. */
const PERSONAL = /^(customer|phone|(shipping|billing)Address)$/;

const bodySchema = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(
      z.object({
        message: z.string(),
        path: z.array(z.union([z.string(), z.number()])).optional(),
        extensions: z.object({ code: z.string().optional() }).optional(),
      }),
    )
    .default([]),
  extensions: z
    .object({
      cost: z.object({
        requestedQueryCost: z.number(),
        throttleStatus: z.object({ currentlyAvailable: z.number(), restoreRate: z.number().positive() }),
      }),
    })
    .optional()
    .catch(undefined),
});

/** The query asks for too much at once. */
export class TooCostly extends InputProblem {}

export type Ask = <T>(query: string, variables: object, shape: z.ZodType<T>) => Promise<T>;

async function tokenFor(
  context: RunContext,
  origin: string,
  { tokenEnv, keyEnv = "", secretEnv = "" }: SourceOf<"shopify">,
): Promise<string> {
  if (tokenEnv) return context.secret(tokenEnv);
  const body = new URLSearchParams({
    grant_type: "client_credentials",
    client_id: context.secret(keyEnv),
    client_secret: context.secret(secretEnv),
  });
  const answer = await request(context, () => ({
    url: `${origin}/admin/oauth/access_token`,
    method: "POST",
    body,
  }));
  const granted = z.object({ access_token: z.string() }).safeParse(jsonOf(answer)).data;
  if (granted) return granted.access_token;
  if (answer.status === 400) throw new InputProblem(`${REFUSED_KEY}应用和店铺还须属于同一个组织。`);
  throw answer.status in STATUS_CAUSES
    ? new InputProblem(STATUS_CAUSES[answer.status] ?? "")
    : unexpected(answer, "Shopify");
}

/** A granted token lasts a day, so each run gets its own and none is stored. */
export async function shopifyClient(context: RunContext, source: SourceOf<"shopify">): Promise<Ask> {
  const { origin } = new URL(source.baseUrl);
  const headers = {
    "content-type": "application/json",
    "x-shopify-access-token": await tokenFor(context, origin, source),
  };
  const url = `${origin}/admin/api/${VERSION}/graphql.json`;

  return async (query, variables, shape) => {
    for (let attempt = 1; ; attempt++) {
      const answer = await request(context, () => ({
        url,
        method: "POST",
        headers,
        body: JSON.stringify({ query, variables }),
      }));
      const cause = STATUS_CAUSES[answer.status];
      if (cause) throw new InputProblem(cause);
      const body = answer.status === 200 ? bodySchema.safeParse(jsonOf(answer)).data : undefined;
      if (!body) throw unexpected(answer, "Shopify");
      if ((answer.headers.get("x-shopify-api-version") ?? VERSION) !== VERSION)
        warnOnce(context, `Shopify 已不再提供 ${VERSION} 版接口，请升级 Daogou。`);

      const error = body.errors.find(
        ({ path, extensions }) =>
          extensions?.code !== "ACCESS_DENIED" || !path?.some((step) => PERSONAL.test(`${step}`)),
      );
      if (!error) {
        if (body.errors[0])
          warnOnce(
            context,
            "Shopify 没有给出部分顾客信息（缺少 read_customers 权限，或套餐不允许）。没有手机号的订单，顾客无法自助查询。",
          );
        const { success, data } = shape.safeParse(body.data);
        if (!success) throw unexpected(answer, "Shopify");
        return data;
      }
      const code = error.extensions?.code?.replace(/\W/g, "") ?? "ERROR";
      if (code === "MAX_COST_EXCEEDED") throw new TooCostly("Shopify 不允许一次读取这么多内容。");
      if (code === "ACCESS_DENIED")
        throw new InputProblem(
          `应用缺少 ${/read_\w+/.exec(error.message)?.[0] ?? "读取"} 权限。请在 Shopify 里加上后，发布新版本并重新安装。`,
        );
      const throttled = code === "THROTTLED";
      if (attempt >= ATTEMPTS[throttled ? "throttled" : "broken"])
        throw new InputProblem(throttled ? "Shopify 一直在限制访问频率。" : `Shopify 出错了（${code}）。`);
      const cost = throttled ? body.extensions?.cost : undefined;
      const seconds =
        cost &&
        (cost.requestedQueryCost - cost.throttleStatus.currentlyAvailable) / cost.throttleStatus.restoreRate;
      await context.wait(Math.min(60, Math.max(seconds ?? attempt, 0.2 * attempt)) * 1000);
    }
  };
}
