"use client";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Checkbox, SelectField, TextField } from "@/app/admin/_ui/fields";
import { Disclosure, Notice } from "@/app/admin/_ui/page-parts";
import type { ActionResult } from "@/lib/owner/console/forms";
import { ADVANCED_FIELDS, SERVICES } from "@/lib/owner/console/settings/model-services";
import { FieldGrid } from "../_parts/field-grid";
import { SecretField } from "../_parts/secret-field";
import { submitModel, testModel } from "./actions";

/** As much of a saved model as a browser may know. */
export interface ShownModel {
  name: string;
  service: string;
  address: string;
  model: string;
  /** Whether its key is set; absent when it uses none. */
  keyState?: string;
  advanced: object;
  stamp: string;
}

export function ModelForm({ stored }: { stored?: ShownModel }): ReactNode {
  const [serviceId, setServiceId] = useState(stored?.service ?? SERVICES[0]?.id);
  const [passed, setPassed] = useState("");
  const [saves, setSaves] = useState(0);
  const [key, setKey] = useState("");
  const service = SERVICES.find(({ id }) => id === serviceId);
  const usual = service?.provider === "ollama" ? "本机的 Ollama" : service?.baseUrl;

  async function submit(form: FormData): Promise<ActionResult> {
    const testing = form.has("test");
    const result = await (testing ? testModel : submitModel)(form);
    setPassed(testing && result.ok ? result.message : "");
    if (testing) return result.ok ? { ok: true, message: "" } : result;
    if (result.ok) {
      setKey("");
      if (!stored) setSaves(saves + 1);
    }
    return result;
  }

  return (
    <ActionForm
      key={saves}
      action={submit}
      values={{ name: stored?.name, stamp: stored?.stamp }}
      className="group space-y-3"
    >
      <div className="grid gap-4 sm:grid-cols-2" onInput={() => setPassed("")}>
        <SelectField
          label="服务商"
          name="service"
          value={serviceId}
          onChange={({ target }) => setServiceId(target.value)}
        >
          {SERVICES.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </SelectField>
        <TextField
          label="模型名称"
          name="model"
          defaultValue={stored?.model}
          hint="从服务商的模型列表里原样复制"
          autoCapitalize="none"
          autoComplete="off"
          required
        />
        {/* One service's address must not linger under another's name. */}
        <TextField
          key={serviceId}
          label="接口地址"
          name="address"
          defaultValue={serviceId === stored?.service ? stored?.address : ""}
          placeholder={usual ?? "https://llm.example.com/v1"}
          hint={usual ? "一般不用填" : "通常以 /v1 结尾"}
          inputMode="url"
          autoCapitalize="none"
          autoComplete="off"
        />
        <SecretField
          label="密钥"
          name="key"
          value={key}
          onChange={({ target }) => setKey(target.value)}
          placeholder={
            stored?.keyState ? "不更换就留空" : service?.needsKey ? "粘贴 API Key" : "不需要就留空"
          }
          hint={stored?.keyState ?? "在服务商的网站上创建。保存后不会再显示。"}
        />
      </div>
      {stored?.keyState && <Checkbox name="dropKey" label="不再使用密钥" />}
      {!stored && <Checkbox name="makeDefault" label="保存后就用它回答顾客" defaultChecked />}
      <Disclosure summary="高级选项">
        <FieldGrid fields={ADVANCED_FIELDS} values={stored?.advanced ?? { toolCalls: "native" }} />
      </Disclosure>
      <div className="flex flex-wrap items-center gap-2">
        <Button name="test" value="1">
          测试
        </Button>
        <Button variant="primary">保存</Button>
        <span className="hidden text-stone-700 group-aria-busy:inline">请稍候，本机模型可能要一两分钟…</span>
      </div>
      <div role="status">{passed && <Notice tone="good">{passed}</Notice>}</div>
    </ActionForm>
  );
}
