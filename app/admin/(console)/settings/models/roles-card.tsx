import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { SelectField } from "@/app/admin/_ui/fields";
import { Card } from "@/app/admin/_ui/page-parts";
import type { Config } from "@/lib/config/schema";
import { defaultModelOf } from "@/lib/owner/console/settings/edit-models";
import { stampOf } from "@/lib/owner/console/settings/stamps";
import { submitRoles } from "./actions";

export function RolesCard({ config }: { config: Config }): ReactNode {
  const { models = {}, roles } = config;
  const names = Object.keys(models).filter((name) => name !== roles.embedding);
  const fallback = roles.fallback.filter((name) => name !== roles.default);
  const places = [
    { name: "default", label: "默认模型", value: defaultModelOf(config), blank: "请选择" },
    ...names.slice(1).map((_name, index) => ({
      name: "fallback",
      label: `第 ${index + 1} 备用`,
      value: fallback[index],
      blank: "不用",
    })),
    { name: "compression", label: "压缩长对话的模型", value: roles.compression, blank: "不指定" },
  ];
  return (
    <Card title="模型分工" description="默认模型出故障时，按顺序换备用模型；都不行就用基础模式。">
      <ActionForm
        key={JSON.stringify([names, roles])}
        action={submitRoles}
        values={{ stamp: stampOf(config, "模型分工") }}
        className="space-y-4"
      >
        <div className="grid gap-4 sm:grid-cols-2">
          {places.map(({ name, label, value, blank }) => (
            <SelectField
              key={label}
              name={name}
              label={label}
              defaultValue={value}
              required={name === "default"}
            >
              <option value="">{blank}</option>
              {names.map((option) => (
                <option key={option}>{option}</option>
              ))}
            </SelectField>
          ))}
        </div>
        <Button variant="primary">保存</Button>
      </ActionForm>
    </Card>
  );
}
