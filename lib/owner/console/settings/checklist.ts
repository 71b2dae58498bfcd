import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ownContents, recentPageUrls } from "@/db/console/first-run";
import { hasDemoRows } from "@/db/shop/demo-rows";
import { CONFIG_FILE, parseConfig } from "@/lib/config/parse-config";
import type { OwnerServices } from "@/lib/owner/services";
import { readModelState } from "./model-state";

export interface Step {
  title: string;
  how: string;
  href: string;
  done: boolean;
  /** A shop can go live without it. */
  optional?: boolean;
}

const RECENT_MESSAGES = 500;

/** The default name, and the demo's. */
async function stockNames(packageRoot: string): Promise<string[]> {
  const texts = ["", await readFile(join(packageRoot, "db", "demo", CONFIG_FILE), "utf8")];
  return texts.map(parseConfig).flatMap((parsed) => ("config" in parsed ? parsed.config.shop.name : []));
}

/** The way from the demo to a live shop. No tick is stored: each is read from the shop as it stands. */
export async function readChecklist(services: OwnerServices): Promise<Step[]> {
  const { db } = services;
  const snapshot = services.config.current();
  const { shop, alerts } = snapshot.config;
  const own = await ownContents(db);
  const sites = shop.publicUrl ? [...shop.origins, new URL(shop.publicUrl).origin] : shop.origins;
  const pages = await recentPageUrls(db, RECENT_MESSAGES);
  const model = await readModelState(services);
  return [
    {
      title: "填上店名",
      how: "导购会用它向顾客介绍自己。",
      href: "/admin/settings",
      done: !(await stockNames(services.packageRoot)).includes(shop.name),
    },
    {
      title: "导入自己的商品",
      how: "上传 Excel 或 CSV 表格，确认之前可以先预览。",
      href: "/admin/import",
      done: own.products,
    },
    {
      title: "写好店铺政策",
      how: "回答下面的几个问题就行。",
      href: "/admin/start#questions",
      done: own.policies,
    },
    {
      title: "移除演示数据",
      how: "免得顾客看到虚构的商品和政策。",
      href: "/admin/import",
      done: !(await hasDemoRows(db)),
    },
    {
      title: "留下联系方式",
      how: "没人接待时，顾客还能找到您。",
      href: "/admin/settings#service",
      done: !!(shop.contact || shop.wechatQrUrl),
    },
    {
      title: "接入模型",
      how: model.mode === "basic" ? "不接也能用，接入后回答更自然。" : model.summary,
      href: "/admin/settings/models",
      done: model.mode === "answering",
      optional: true,
    },
    {
      title: "把通知发到群里",
      how: "顾客找人工时，手机上马上知道。",
      href: "/admin/settings/alerts",
      done: alerts.some(({ urlEnv }) => snapshot.env[urlEnv]),
      optional: true,
    },
    {
      title: "填上网址",
      how: "您的网站，以及导购服务的公开网址。",
      href: "/admin/settings#addresses",
      done: sites.length > 0,
    },
    {
      title: "放到网站上，问它一句",
      how: "粘贴嵌入代码；收到从上面的网址发来的消息，这一步就完成了。",
      href: "/admin/settings/widget#snippet",
      done: pages.some((url) => URL.canParse(url) && sites.includes(new URL(url).origin)),
    },
  ];
}

export const stepsLeft = (steps: Step[]): Step[] => steps.filter(({ done, optional }) => !done && !optional);
