import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { KeepFresh } from "@/app/admin/_ui/keep-fresh";
import { Badge, Card, Disclosure, Notice, type Tone } from "@/app/admin/_ui/page-parts";
import { listRuns } from "@/db/chat/sources";
import type { RunMode, RunOutcome } from "@/db/schema/chat/sources";
import type { SourceConfig } from "@/lib/config/source-schema";
import { formatTime } from "@/lib/config/time-zone";
import { OUTCOME_LABELS } from "@/lib/importing/sources/report";
import { stateOf } from "@/lib/importing/sources/runs";
import { nextRunAt } from "@/lib/importing/sources/schedule";
import type { Run } from "@/lib/importing/sources/types";
import { KIND_NAMES } from "@/lib/importing/types";
import { SOURCE_LABELS } from "@/lib/owner/console/sources";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { deleteSource, runSource, saveSource, toggleSource } from "./actions";
import { RunDetails } from "./run-details";
import { SourceFields } from "./source-fields";
import { WebhookAddress } from "./webhook-address";

const TONES: Partial<Record<RunOutcome, Tone>> = {
  done: "good",
  unchanged: "good",
  held: "warning",
  failed: "bad",
};
const MODES: Record<RunMode, string> = {
  changes: "同步",
  full: "全部重读",
  webhook: "平台通知",
  test: "测试",
};

const WEBHOOK_STEPS = {
  woocommerce:
    "在 WooCommerce → 设置 → 高级 → Webhooks 里，为产品和订单的“已创建”“已更新”“已删除”各添加一个。状态选启用（Active），网址填下面这个，密钥（Secret）填您的 Consumer secret。",
  shopify:
    "在 Shopify 后台的 设置 → 通知 → Webhook 里，为产品的创建、更新、删除，库存水平更新，订单的创建、更新各添加一个。格式选 JSON，网址填下面这个；再把那一页底部的签名密钥填到“修改”里。",
};

/** An address's query may hold a token. */
function placeOf(source: SourceConfig): string {
  return source.type === "file"
    ? `${KIND_NAMES[source.kind]} · ${source.url?.replace(/\?.*/, "?…") ?? source.path}`
    : source.baseUrl;
}

export async function SourceCard({
  name,
  source,
}: {
  name: string;
  source: SourceConfig;
}): Promise<ReactNode> {
  const runtime = getRuntime();
  const { timeZone, publicUrl } = runtime.config.current().config.shop;
  const runs = (await listRuns(runtime.db, name)) as Run[];
  const running = runs.find(({ outcome }) => outcome === "running");
  const [latest, ...earlier] = runs.filter((run) => run !== running);
  const mayDelist = !running && latest?.mode !== "test" && latest?.report?.delisting?.count;
  const next = nextRunAt(source, await stateOf(runtime, name, source));
  const heading = (run: Run): ReactNode => (
    <span className="flex flex-wrap items-center gap-2">
      <Badge tone={run.report?.skipped ? "warning" : TONES[run.outcome]}>{OUTCOME_LABELS[run.outcome]}</Badge>
      {`${formatTime(run.startedAt, timeZone)} ${MODES[run.mode]}，用时 ${Math.ceil((run.seenAt - run.startedAt) / 1000)} 秒`}
    </span>
  );
  const runButton = (mode: RunMode, label: string): ReactNode => (
    <ActionForm action={runSource} values={{ name, mode }}>
      <Button disabled={!!running}>{label}</Button>
    </ActionForm>
  );

  return (
    <Card
      title={name}
      description={
        <span className="wrap-anywhere">{`${SOURCE_LABELS[source.type]} · ${placeOf(source)}`}</span>
      }
      actions={
        <span className="shrink-0">
          <Badge tone={source.paused ? "neutral" : "good"}>{source.paused ? "未启用" : "已启用"}</Badge>
        </span>
      }
    >
      <div className="space-y-3">
        {running && (
          <Notice tone="accent">
            <KeepFresh />
            {`${MODES[running.mode]}进行中。${running.progress ?? ""}`}
          </Notice>
        )}
        {latest && heading(latest)}
        {latest && <RunDetails run={latest} />}
        {!source.paused && !running && (
          <p className="text-stone-600">{`下次同步：${next > runtime.now() ? formatTime(next, timeZone) : "马上"}`}</p>
        )}
        <div className="flex flex-wrap items-start gap-2">
          {mayDelist && (
            <ActionForm
              action={runSource}
              values={{ name, mode: "full", mayDelist }}
              confirm={`确定下架这 ${mayDelist} 件商品吗？`}
            >
              <Button variant="primary">{`确认下架 ${mayDelist} 件`}</Button>
            </ActionForm>
          )}
          <ActionForm action={toggleSource} values={{ name, paused: String(!source.paused) }}>
            <Button variant={source.paused && latest?.outcome === "done" ? "primary" : "secondary"}>
              {source.paused ? "启用" : "暂停"}
            </Button>
          </ActionForm>
          {runButton("test", "测试")}
          {!source.paused && runButton("changes", "立即同步")}
          {!source.paused && runButton("full", "全部重读")}
        </div>
        <div>
          {earlier[0] && (
            <Disclosure summary={`更早的记录（${earlier.length}）`}>
              <div className="pl-4">
                {earlier.map((run) => (
                  <Disclosure key={run.id} summary={heading(run)}>
                    <RunDetails run={run} />
                  </Disclosure>
                ))}
              </div>
            </Disclosure>
          )}
          {source.type !== "file" && (
            <Disclosure summary="让改动几秒内生效（选做）">
              <p className="mb-2 leading-6 text-stone-600">{WEBHOOK_STEPS[source.type]}</p>
              <WebhookAddress name={name} publicUrl={publicUrl} />
            </Disclosure>
          )}
          <Disclosure summary="修改">
            <div className="space-y-3">
              <ActionForm action={saveSource} values={{ name }} clearOnSuccess>
                <p className="text-stone-600">密钥留空就是不改。要换地址，请删除后重新添加。</p>
                <div className="grid gap-4 sm:grid-cols-2">
                  <SourceFields type={source.type} everyMinutes={source.everyMinutes} />
                </div>
                <Button>保存</Button>
              </ActionForm>
              <ActionForm
                action={deleteSource}
                values={{ name }}
                confirm="确定删除这个来源吗？已经同步的数据会留下，只是不再更新。"
              >
                <Button variant="danger">删除来源</Button>
              </ActionForm>
            </div>
          </Disclosure>
        </div>
      </div>
    </Card>
  );
}
