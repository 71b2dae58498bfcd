import { z } from "zod";
import { envName, webAddress } from "./value-schemas";

export const KINDS = ["products", "orders", "devices", "fit", "policies", "knowledge", "promotions"] as const;

export const sourceName = z
  .string()
  .regex(/^(?!constructor$)[\p{L}\d][\p{L}\d_-]{0,39}$/u, "名称只能用汉字、字母、数字、- 和 _，最多 40 个字");

const address = webAddress.refine(
  (url) => !/^\w+:\/\/[^/?#]*@/.test(url),
  "网址里不能带用户名和密码，请改用请求头（headerEnv）",
);

const schedule = {
  everyMinutes: z.number().positive().max(10_080).default(15),
  /** It runs only when asked to. */
  paused: z.boolean().optional(),
};

const platform = { ...schedule, baseUrl: address, webhookSecretEnv: envName.optional() };

export const sourceSchema = z.discriminatedUnion(
  "type",
  [
    z
      .strictObject({
        ...schedule,
        type: z.literal("file"),
        kind: z.enum(KINDS),
        url: address.optional(),
        /** Holds a whole line, such as `Authorization: Bearer …`. */
        headerEnv: envName.optional(),
        /** A file, or a folder whose newest file is read. Relative to the home. */
        path: z.string().min(1).optional(),
        nameContains: z.string().min(1).optional(),
        wholeCatalog: z.boolean().optional(),
      })
      .refine(({ url, path }) => !url !== !path, "url（网址）和 path（文件夹）应填且只填一个")
      .refine(
        ({ kind, wholeCatalog }) => kind === "products" || !wholeCatalog,
        "只有商品文件可以作为完整的商品目录",
      ),
    z.strictObject({ ...platform, type: z.literal("woocommerce"), keyEnv: envName, secretEnv: envName }),
    z
      .strictObject({
        ...platform,
        type: z.literal("shopify"),
        tokenEnv: envName.optional(),
        /** An app's client id and secret, which are traded for a token. */
        keyEnv: envName.optional(),
        secretEnv: envName.optional(),
      })
      .refine(
        ({ tokenEnv, keyEnv, secretEnv }) => tokenEnv || (keyEnv && secretEnv),
        "应填 tokenEnv，或者同时填 keyEnv（Client ID）和 secretEnv（Client secret）",
      ),
  ],
  "type 应为 file、woocommerce 或 shopify",
);

export type SourceConfig = z.infer<typeof sourceSchema>;
export type SourceOf<Type extends SourceConfig["type"]> = Extract<SourceConfig, { type: Type }>;

/** The names of the variables that hold a source's secrets. */
export function secretsOf(source: SourceConfig): string[] {
  return Object.entries(source).flatMap(([key, name]) => (key.endsWith("Env") && name ? String(name) : []));
}
