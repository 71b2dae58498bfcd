import type { ReactNode } from "react";
import type { OwnRequestKind } from "@/db/schema/shop/records";
import { listRequestKinds } from "@/db/shop/request-kinds";
import { FIELD_TYPES } from "@/lib/owner/console/request-kinds";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { BUILT_IN_REQUESTS } from "@/lib/shop/requests/kinds";
import { READY_KINDS } from "@/lib/shop/requests/ready-kinds";
import { ActionForm } from "../../../_ui/action-form";
import { Button, ButtonLink } from "../../../_ui/button";
import { Checkbox, SelectField, TextArea, TextField } from "../../../_ui/fields";
import { Card, Disclosure, Notice, PageHeader } from "../../../_ui/page-parts";
import { addReadyKind, removeKind, saveKind } from "./actions";
import { FieldRows } from "./field-rows";

export const metadata = { title: "申请类型" };

function KindForm({ kind }: { kind?: OwnRequestKind }): ReactNode {
  const states: string[] = kind?.states ?? ["delivered", "completed"];
  return (
    <ActionForm action={saveKind} values={{ former: kind?.name }}>
      <div className="grid gap-3 md:grid-cols-2">
        <TextField
          label="名称"
          name="name"
          defaultValue={kind?.name}
          required
          hint="顾客会看到，如“上门测量”"
        />
        <TextField
          label="什么时候用"
          name="occasion"
          defaultValue={kind?.occasion}
          required
          hint="写给模型看，如“顾客想请人上门量尺寸”"
        />
        <TextArea
          label="顾客会怎么说"
          name="examples"
          rows={4}
          defaultValue={kind?.examples.join("\n")}
          hint="一行一句，写五句以上。没有模型时，助手靠这些句子认出它"
        />
        <TextArea
          label="给顾客的说明"
          name="terms"
          rows={4}
          defaultValue={kind?.terms}
          hint="显示在申请单上，可以不填"
        />
      </div>
      <FieldRows fields={kind?.fields ?? []} types={FIELD_TYPES} />
      <fieldset>
        <legend className="font-medium text-stone-700">哪些订单可以申请</legend>
        <div className="flex flex-wrap gap-x-4">
          {Object.entries(ORDER_STATUS).map(([state, label]) => (
            <Checkbox
              key={state}
              label={label}
              name="states"
              value={state}
              defaultChecked={states.includes(state)}
            />
          ))}
        </div>
      </fieldset>
      <div className="grid items-end gap-3 md:grid-cols-2">
        <SelectField label="图片" name="photos" defaultValue={kind?.photos ?? ""}>
          <option value="">不需要</option>
          <option value="optional">可以上传</option>
          <option value="required">必须上传</option>
        </SelectField>
        <div>
          <Checkbox label="让顾客选择是订单里的哪几件" name="byItem" defaultChecked={kind?.byItem} />
          <Checkbox label="办完后不能再次申请" name="once" defaultChecked={kind?.once} />
        </div>
      </div>
      <Button variant="primary">保存</Button>
    </ActionForm>
  );
}

export default async function RequestKindsPage(): Promise<ReactNode> {
  await requireAccount("owner", "/admin/requests/kinds");
  const kinds = await listRequestKinds(getRuntime().db);
  const ready = READY_KINDS.filter(({ name }) => !kinds.some((kind) => kind.name === name));
  const builtIn = Object.values(BUILT_IN_REQUESTS).map(({ title }) => title);
  return (
    <>
      <PageHeader
        title="申请类型"
        description={`已经内置：${builtIn.join("、")}。店里还有别的服务，就在这里添加。`}
      >
        <ButtonLink href="/admin/requests">返回申请列表</ButtonLink>
      </PageHeader>
      {kinds.map((kind) => (
        <Card
          key={kind.name}
          title={kind.name}
          description={kind.occasion}
          actions={
            <ActionForm
              action={removeKind}
              values={{ name: kind.name }}
              confirm={`删除“${kind.name}”？已经提交的申请会保留。`}
              className=""
            >
              <Button variant="danger">删除</Button>
            </ActionForm>
          }
        >
          {/返现/.test(kind.name) && (
            <Notice tone="warning">
              用返现、红包诱导顾客给指定的好评，违反《网络反不正当竞争暂行规定》，多数平台也禁止。请不要把好评当作返现的条件。
            </Notice>
          )}
          <Disclosure summary="修改">
            <KindForm kind={kind} />
          </Disclosure>
        </Card>
      ))}
      {ready[0] && (
        <Card title="现成的类型" description="点一下就能用，添加后可以修改。">
          <div className="flex flex-wrap gap-2">
            {ready.map(({ name }) => (
              <ActionForm key={name} action={addReadyKind} values={{ name }} className="">
                <Button>添加“{name}”</Button>
              </ActionForm>
            ))}
          </div>
        </Card>
      )}
      <Card title="新建一种申请">
        <KindForm key={kinds.length} />
      </Card>
    </>
  );
}
