import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button, ButtonLink } from "@/app/admin/_ui/button";
import { Card } from "@/app/admin/_ui/page-parts";
import type { PageProps } from "@/lib/owner/console/paging";
import { checkModels } from "@/lib/owner/console/settings/model-state";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { SectionCard } from "../_parts/section-card";
import { SettingsHeader } from "../_parts/settings-header";
import { switchDiscovery } from "./actions";
import { EncoderCard } from "./encoder-card";
import { ModelForm } from "./model-form";
import { ModelList } from "./model-list";
import { ModelNotice } from "./model-notice";
import { OllamaModels } from "./ollama-models";
import { RolesCard } from "./roles-card";

export const metadata = { title: "模型" };

export default async function ModelsPage({ searchParams }: PageProps): Promise<ReactNode> {
  await requireAccount("owner");
  const runtime = getRuntime();
  const snapshot = runtime.config.current();
  const { config } = snapshot;
  await checkModels(runtime);
  const count = Object.keys(config.models ?? {}).length;
  const automatic = !config.models;
  // Basic mode promises that nothing is contacted unasked.
  const showsOllama = automatic || "ollama" in (await searchParams);
  return (
    <>
      <SettingsHeader current="模型" />
      <ModelNotice place="settings" />
      <ModelList config={config} />
      {count > (config.roles.embedding ? 2 : 1) && <RolesCard config={config} />}
      <Card
        title="添加模型"
        description="选服务商，粘贴密钥，先测试再保存。使用云端模型时，顾客的提问会发给服务商，按用量收费。"
      >
        <ModelForm />
      </Card>
      <Card
        title="本机的 Ollama"
        description="在自己的电脑上运行模型：不按用量收费，对话不出本机，但比较占内存。"
      >
        {showsOllama ? (
          <OllamaModels snapshot={snapshot} />
        ) : (
          <ButtonLink href="/admin/settings/models?ollama" scroll={false}>
            查看和下载模型
          </ButtonLink>
        )}
        {count === 0 && (
          <ActionForm
            action={switchDiscovery}
            values={{ on: `${!automatic}` }}
            className="mt-4 flex flex-wrap items-center justify-between gap-2 border-t border-stone-100 pt-4"
          >
            <p className="text-stone-600">
              {automatic
                ? "正在自动查找：Ollama 里有合适的模型就会用上。"
                : "自动查找已关闭，不会连接任何模型。"}
            </p>
            <Button>{automatic ? "只用基础模式" : "开启自动查找"}</Button>
          </ActionForm>
        )}
      </Card>
      <EncoderCard config={config} status={runtime.meaning.status()} />
      <SectionCard id="thinking" />
    </>
  );
}
