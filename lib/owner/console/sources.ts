// A source's address is never edited, so its secrets cannot follow it elsewhere.

import { z } from "zod";
import { forgetSourceRuns } from "@/db/chat/sources";
import { findKeepers, forgetSourceRecords } from "@/db/shop/source-records";
import { editHome } from "@/lib/config/edit-home";
import { KINDS, type SourceConfig, secretsOf, sourceName } from "@/lib/config/source-schema";
import { HEADER_LINE } from "@/lib/importing/sources/file/download-file";
import { keptKey } from "@/lib/importing/sources/keeping";
import { findSource } from "@/lib/importing/sources/runs";
import type { OwnerServices } from "../services";
import type { RecordKind, ShopRecord } from "./records/types";
import { dropSecrets, newVariable } from "./settings/secrets";
import { withScheme } from "./with-scheme";

export const SOURCE_LABELS: Record<SourceConfig["type"], string> = {
  file: "定时文件",
  woocommerce: "WooCommerce",
  shopify: "Shopify",
};

export const INTERVALS: Record<number, string> = {
  5: "每 5 分钟",
  15: "每 15 分钟",
  60: "每小时",
  360: "每 6 小时",
  1440: "每天",
};

const typed = z.string().trim().default("");
const secret = typed.refine((text) => /^[ -~]*$/.test(text), "密钥里混进了汉字或特殊字符，请重新复制。");

/** Each secret's field is named after the key that will hold its variable. */
export const sourceChangeSchema = z.object({
  name: typed.pipe(sourceName),
  everyMinutes: z.coerce.number().positive(),
  headerEnv: typed
    .transform((line) => line.replace("：", ":"))
    .refine(
      (line) => !line || HEADER_LINE.test(line),
      "请求头应写成“Authorization: Bearer 密钥”这样的一行。",
    ),
  keyEnv: secret,
  secretEnv: secret,
  tokenEnv: secret,
  webhookSecretEnv: secret,
});

export const newSourceSchema = sourceChangeSchema.extend({
  type: z.enum(["file", "woocommerce", "shopify"]),
  /** Windows' “复制文件地址” adds quotes. */
  place: typed.transform((text) => text.replace(/^"(.*)"$/, "$1")).pipe(z.string().min(1, "请填写地址。")),
  kind: z.enum(KINDS).optional(),
  nameContains: typed,
  wholeCatalog: z.string().optional(),
});

type Change = z.output<typeof sourceChangeSchema>;

function pastedSecrets({ headerEnv, keyEnv, secretEnv, tokenEnv, webhookSecretEnv }: Change) {
  const pasted = Object.entries({ headerEnv, keyEnv, secretEnv, tokenEnv, webhookSecretEnv })
    .filter(([, value]) => value)
    .map(([key, value]) => ({ key, value, variable: newVariable("SOURCE_SECRET") }));
  return {
    keys: Object.fromEntries(pasted.map(({ key, variable }) => [key, variable])),
    env: Object.fromEntries(pasted.map(({ variable, value }) => [variable, value])),
  };
}

/** Owners copy a Shopify store's address from its admin. */
function shopAddress(place: string): string {
  return withScheme(place).replace(
    /^https:\/\/admin\.shopify\.com\/store\/([\w-]+).*/,
    "https://$1.myshopify.com",
  );
}

/** It is added paused, so that nothing changes before the owner has seen a test. */
export function addSource(
  services: OwnerServices,
  form: z.output<typeof newSourceSchema>,
): string | undefined {
  const { name, type, everyMinutes, place, kind, nameContains, wholeCatalog } = form;
  if (findSource(services, name)) return `已经有一个叫“${name}”的来源了，请换个名称。`;
  const address = shopAddress(place);
  const isWeb = /^https?:/i.test(address);
  if (type !== "file" && !isWeb) return "请填写店铺的网址，如 https://shop.example.com。";
  if (type === "file" && !isWeb && /^\w{2,}:\/\//.test(place)) return "网址只支持 http:// 和 https://。";
  if (type !== "file" && !form.tokenEnv && !(form.keyEnv && form.secretEnv)) return "请把两项密钥都填上。";
  const { keys, env } = pastedSecrets(form);
  const where =
    type === "file"
      ? {
          kind,
          ...(isWeb ? { url: address } : { path: place, ...(nameContains && { nameContains }) }),
          ...(wholeCatalog && { wholeCatalog: true }),
        }
      : { baseUrl: address };
  return editHome(services, {
    config: [{ path: ["sources", name], value: { type, ...where, ...keys, everyMinutes, paused: true } }],
    env,
  });
}

/** A secret left blank stays as it is. */
export function changeSource(
  services: OwnerServices,
  source: SourceConfig,
  form: Change,
): string | undefined {
  const { keys, env } = pastedSecrets(form);
  // A Shopify token is used in preference to an app's keys, so new keys replace it.
  const values = {
    ...keys,
    ...(form.keyEnv && !form.tokenEnv && "tokenEnv" in source && { tokenEnv: undefined }),
  };
  const replaced = Object.entries(source).flatMap(([key, variable]) =>
    key in values ? String(variable) : [],
  );
  return editHome(services, {
    config: Object.entries({ ...values, everyMinutes: form.everyMinutes }).map(([key, value]) => ({
      path: ["sources", form.name, key],
      value,
    })),
    env: { ...dropSecrets(services.config.current().config, replaced), ...env },
  });
}

export function pauseSource(services: OwnerServices, name: string, paused: boolean): string | undefined {
  return editHome(services, { config: [{ path: ["sources", name, "paused"], value: paused || undefined }] });
}

/** What it brought stays, as the owner's own. */
export async function removeSource(
  services: OwnerServices,
  name: string,
  source: SourceConfig,
): Promise<string | undefined> {
  const refusal = editHome(services, {
    config: [{ path: ["sources", name], value: undefined }],
    env: dropSecrets(services.config.current().config, secretsOf(source)),
  });
  if (refusal) return refusal;
  await forgetSourceRuns(services.db, name);
  await services.db.writeShop((tx) => forgetSourceRecords(tx, name));
  return undefined;
}

/** For each field of a record that a source keeps, that source's name. */
export async function keptFields(
  services: OwnerServices,
  kind: RecordKind,
  record: ShopRecord,
): Promise<Record<string, string>> {
  const keepers = kind === "synonyms" ? [] : await findKeepers(services.db, kind, keptKey(kind, record));
  return Object.fromEntries(
    keepers
      .filter(({ source }) => findSource(services, source))
      .flatMap(({ source, fields }) => fields.map((field) => [field, source])),
  );
}
