import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Badge, Notice } from "@/app/admin/_ui/page-parts";
import type { ConfigSnapshot } from "@/lib/config/types";
import { listInstalledModels, SUGGESTED_MODEL } from "@/lib/models/ollama/discover";
import { ollamaServerOf } from "@/lib/owner/console/settings/ollama-server";
import { publicAddress } from "@/lib/owner/doctor/examine-model";
import { ItemRow } from "../_parts/item-row";
import { adoptOllamaModel } from "./actions";
import { PullForm } from "./pull-form";

export async function OllamaModels({ snapshot }: { snapshot: ConfigSnapshot }): Promise<ReactNode> {
  const server = ollamaServerOf(snapshot);
  const installed = await listInstalledModels(server).catch(() => undefined);
  if (!installed) {
    return (
      <Notice tone="warning">
        在 {publicAddress(server.baseUrl)} 没有找到 Ollama。请在运行导购的那台电脑上，从 ollama.com
        安装并启动它，再刷新本页。
      </Notice>
    );
  }
  const added = Object.values(snapshot.config.models ?? {}).filter(({ provider }) => provider === "ollama");
  return (
    <>
      <ul className="-mx-4 -mt-3 mb-2">
        {installed.map(({ name, bytes, capabilities, remote }) => (
          <ItemRow
            key={name}
            title={name}
            actions={
              added.some(({ model }) => model === name) ? (
                <Badge tone="good">已添加</Badge>
              ) : (
                <ActionForm action={adoptOllamaModel} values={{ name }}>
                  <Button>用它回答</Button>
                </ActionForm>
              )
            }
          >
            {remote ? "在 Ollama 的云端运行" : `${(bytes / 1e9).toFixed(1)} GB`}
            {capabilities?.includes("tools") === false && "，不会调用工具，不建议使用"}
          </ItemRow>
        ))}
      </ul>
      <PullForm suggested={SUGGESTED_MODEL} />
    </>
  );
}
