import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Badge, Card, Disclosure } from "@/app/admin/_ui/page-parts";
import type { Config } from "@/lib/config/schema";
import { presetOf } from "@/lib/models/presets";
import { defaultModelOf } from "@/lib/owner/console/settings/edit-models";
import { serviceIdOf } from "@/lib/owner/console/settings/model-services";
import { describeSecret } from "@/lib/owner/console/settings/secrets";
import { stampOf } from "@/lib/owner/console/settings/stamps";
import { publicAddress } from "@/lib/owner/doctor/examine-model";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { deleteModel } from "./actions";
import { ModelForm } from "./model-form";

export function ModelList({ config }: { config: Config }): ReactNode {
  const main = defaultModelOf(config);
  return Object.entries(config.models ?? {}).map(([name, entry]) => {
    const { model, contextWindow, toolCalls, price, vision, review, apiKeyEnv, baseUrl = "" } = entry;
    const keyState = apiKeyEnv && `密钥${describeSecret(getRuntime(), apiKeyEnv)}`;
    const stored = {
      name,
      model,
      keyState,
      stamp: stampOf(config, "模型", name),
      service: serviceIdOf(entry),
      address: publicAddress(baseUrl),
      advanced: { contextWindow, toolCalls, price, vision, review },
    };
    const remove = (
      <ActionForm action={deleteModel} values={{ name }} confirm={`确定删除模型“${name}”吗？`}>
        <Button variant="danger">删除</Button>
      </ActionForm>
    );
    return (
      <Card
        key={name}
        title={name}
        description={[presetOf(entry).label, name !== model && model, keyState].filter(Boolean).join(" · ")}
        actions={remove}
      >
        <Disclosure
          summary={
            <>
              测试或修改{name === main && <Badge tone="good">默认</Badge>}
              {config.roles.fallback.includes(name) && <Badge>备用</Badge>}
              {config.roles.embedding === name && <Badge>按意思查找</Badge>}
            </>
          }
        >
          <ModelForm stored={stored} />
        </Disclosure>
      </Card>
    );
  });
}
