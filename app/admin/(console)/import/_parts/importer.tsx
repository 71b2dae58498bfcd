"use client";
import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Card, Notice } from "@/app/admin/_ui/page-parts";
import { describeCounts } from "@/lib/importing/problems";
import { KIND_NAMES, KINDS, type Kind } from "@/lib/importing/types";
import { SelectField } from "../../../_ui/fields";
import { AddressForm } from "./address-form";
import { Review } from "./review";
import { useImport } from "./use-import";

const HINTS: Record<Kind, string> = {
  products: "Shopify、WooCommerce、淘宝助理导出的文件，或您自己的表格（要有名称和价格，最好有编码）。",
  orders: "淘宝、京东、拼多多、抖店、有赞、Shopify 导出的订单，或您自己的表格（要有订单号和状态）。",
  devices: "顾客手上需要适配的设备，一行一个机型，可以带品牌和别名。",
  fit: "哪件商品适配哪个机型。请先导入商品和机型。",
  policies: "“问题”和“答案”两列的表格，或每个标题一条政策的 Markdown 文件。",
  promotions: "满减、折扣、优惠券、赠品和包邮，一行一个活动。先在“导出”里下载一份，照着它的列填写。",
  knowledge: "说明书、保修条款、帮助页等文档，可以只用于某些商品；也可以是有“标题”和“内容”两列的表格。",
};

export function Importer({ targets }: { targets: Record<string, string[]> }): ReactNode {
  const [kind, setKind] = useState<Kind>("products");
  // A file chosen before the page's scripts have loaded would go unnoticed.
  const [ready, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  const flow = useImport();
  const { last, busy, error } = flow;
  const finished = last && !last.job.dryRun && last.report.outcome === "accepted";
  return (
    <Card title="导入">
      <fieldset disabled={!ready || Boolean(busy)} className="min-w-0 space-y-4">
        <SelectField
          label="要导入什么"
          value={kind}
          className="max-w-xl"
          onChange={({ target }) => {
            setKind(target.value as Kind);
            flow.reset();
          }}
          hint={
            <>
              {HINTS[kind]}
              <a
                href={`/admin/import/export?kind=${kind}&template`}
                download
                className="whitespace-nowrap text-accent underline"
              >
                下载空白模板
              </a>
            </>
          }
        >
          {KINDS.map((one) => (
            <option key={one} value={one}>
              {KIND_NAMES[one]}
            </option>
          ))}
        </SelectField>
        <label className="relative flex flex-col items-center gap-1 rounded-lg border border-dashed border-stone-300 px-4 py-6 text-center focus-within:border-accent hover:border-accent">
          <Upload aria-hidden className="size-6 text-stone-400" />
          <span className="font-medium break-all">
            {last && !finished ? `${last.job.name}（点这里换一个文件）` : "选择文件，或把它拖到这里"}
          </span>
          <span className="text-xs text-stone-500">
            {kind === "knowledge"
              ? "PDF、Word、网页、Markdown、文本（不超过 30 MB、10 万字）或表格"
              : "XLSX、CSV、TSV 或 JSON，不超过 100 MB、50 万行"}
          </span>
          <input
            type="file"
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            onChange={({ target }) => {
              if (target.files?.[0]) flow.start(target.files[0], kind);
              // So that the same file, once corrected, can be chosen again.
              target.value = "";
            }}
          />
        </label>
        {kind === "knowledge" && <AddressForm onSubmit={flow.startAddress} />}
        {last && !finished && <Review {...last} targets={targets[kind] ?? []} rerun={flow.rerun} />}
        <div role="status" className="empty:hidden">
          {busy && (
            <label className="block text-stone-600">
              {busy.label}
              <progress value={busy.share} className="mt-1 block h-2 w-full accent-accent" />
            </label>
          )}
          {finished && (
            <Notice tone="good">
              {`导入完成：${describeCounts(last.report)}${last.report.rejectedRows ? `，跳过 ${last.report.rejectedRows} 行` : ""}。已经生效。`}
            </Notice>
          )}
        </div>
        {error && <Notice tone="bad">{error}</Notice>}
      </fieldset>
    </Card>
  );
}
