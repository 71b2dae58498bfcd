"use client";
import { type ReactNode, useState } from "react";
import type { ModelChoice } from "@/lib/owner/evaluation/playground";
import { SelectField, TextField } from "../../_ui/fields";
import { CheckRuns } from "./check-runs";
import { Conversation } from "./conversation";

export function Playground(props: {
  models: ModelChoice[];
  checks: string[];
  starters: string[];
}): ReactNode {
  const [model, setModel] = useState(props.models.find(({ usable }) => usable)?.name ?? null);
  const [sku, setSku] = useState("");
  const [restarts, setRestarts] = useState(0);
  return (
    <>
      <div className="grid max-w-xl grid-cols-2 gap-3">
        <SelectField
          label="由谁回答"
          hint="切换后会重新开始"
          value={model ?? ""}
          onChange={({ target }) => setModel(target.value || null)}
        >
          {props.models.map(({ name, usable }) => (
            <option key={name} value={name} disabled={!usable}>
              {usable ? name : `${name}（缺少密钥或地址）`}
            </option>
          ))}
          <option value="">基础模式</option>
        </SelectField>
        <TextField
          label="顾客正在看的商品"
          placeholder="商品编码，可不填"
          maxLength={200}
          value={sku}
          onChange={({ target }) => setSku(target.value)}
        />
      </div>
      <Conversation
        key={`${restarts}:${model}`}
        model={model}
        sku={sku}
        starters={props.starters}
        onRestart={() => setRestarts(restarts + 1)}
      />
      <CheckRuns key={`checks:${model}`} model={model} checks={props.checks} />
    </>
  );
}
