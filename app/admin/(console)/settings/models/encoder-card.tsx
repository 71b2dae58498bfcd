import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { SelectField, TextField } from "@/app/admin/_ui/fields";
import { KeepFresh } from "@/app/admin/_ui/keep-fresh";
import { Card, Disclosure, Notice } from "@/app/admin/_ui/page-parts";
import type { MeaningStatus } from "@/lib/chat/live-meaning";
import { type Config, DEFAULT_ENCODER } from "@/lib/config/schema";
import { describeMeaning } from "@/lib/owner/console/meaning-status";
import { stampOf } from "@/lib/owner/console/settings/stamps";
import { submitEncoder } from "./actions";

const TONES = { off: "neutral", ready: "good", failed: "warning" } as const;

export function EncoderCard({ config, status }: { config: Config; status: MeaningStatus }): ReactNode {
  const { encoder, roles, models = {} } = config;
  const { model, mirror } = (encoder !== "off" && encoder) || {};
  const chosen = roles.embedding ? `model:${roles.embedding}` : status.stage === "off" ? "off" : "built-in";
  const { stage } = status;
  const isSettled = stage === "off" || stage === "ready" || stage === "failed";
  return (
    <Card title="按意思查找" description="顾客只描述情况、不说商品名，或者拐着弯问规定时，也能找到。">
      <ActionForm
        key={chosen}
        action={submitEncoder}
        values={{ stamp: stampOf(config, "按意思查找") }}
        className="space-y-4"
      >
        <Notice tone={isSettled ? TONES[stage] : "accent"}>{describeMeaning(status)}</Notice>
        {!isSettled && <KeepFresh />}
        <SelectField label="用什么理解意思" name="use" defaultValue={chosen} className="max-w-xl">
          <option value="built-in">内置的小模型（在本机运行，首次使用时下载）</option>
          {Object.keys(models).map((name) => (
            <option key={name} value={`model:${name}`}>{`${name}（必须是向量模型）`}</option>
          ))}
          <option value="off">不使用</option>
        </SelectField>
        <Disclosure summary="内置模型的来源" open={stage === "failed" && !roles.embedding}>
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField
              label="镜像地址"
              name="mirror"
              defaultValue={mirror}
              hint="连不上 huggingface.co 时填写，如 https://hf-mirror.com"
            />
            <TextField
              label="模型名或文件夹"
              name="model"
              defaultValue={model}
              placeholder={DEFAULT_ENCODER}
              hint="一般不用填"
            />
          </div>
        </Disclosure>
        <Button variant="primary">保存</Button>
      </ActionForm>
    </Card>
  );
}
