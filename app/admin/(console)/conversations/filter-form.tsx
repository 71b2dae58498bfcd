import { Search } from "lucide-react";
import Form from "next/form";
import type { ReactNode } from "react";
import { Disclosure } from "@/app/admin/_ui/page-parts";
import { type ListParams, NO_MODEL } from "@/lib/owner/console/read-filter";
import { FLAG_LABELS, NO_MODEL_LABEL, RATING_LABELS } from "@/lib/owner/console/wording";
import { Button, ButtonLink } from "../../_ui/button";
import { SelectField, TextField } from "../../_ui/fields";

const OUTCOMES = { resolved: "确认解决", product_click: "点击了商品", cart_add: "加入了购物车" };

export function FilterForm({ params, models }: { params: ListParams; models: string[] }): ReactNode {
  const { q, view, from, to, flag, rating, outcome, model } = params;
  const chosen = [
    (from || to) && `${from ?? "最早"} 至 ${to ?? "今天"}`,
    flag && FLAG_LABELS[flag],
    rating && RATING_LABELS[rating],
    outcome && OUTCOMES[outcome],
    model === NO_MODEL ? NO_MODEL_LABEL : model,
  ].filter(Boolean);
  const select = (name: keyof ListParams, label: string, options: string[][]): ReactNode => (
    <SelectField label={label} name={name} defaultValue={params[name] ?? ""}>
      <option value="">不限</option>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </SelectField>
  );
  return (
    <Form key={JSON.stringify(params)} action="/admin/conversations" prefetch={false} className="space-y-1">
      {view && <input type="hidden" name="view" value={view} />}
      <div className="flex gap-2">
        <TextField
          label="搜索对话"
          hideLabel
          type="search"
          name="q"
          defaultValue={q}
          maxLength={100}
          placeholder="对话内容、订单号或商品编码"
          className="flex-1"
        />
        <Button variant="primary">
          <Search aria-hidden className="size-4" />
          搜索
        </Button>
      </div>
      <Disclosure summary={chosen.length > 0 ? `筛选：${chosen.join("，")}` : "筛选"}>
        <div className="grid grid-cols-2 gap-3 lg:grid-cols-6">
          <TextField label="从" type="date" name="from" defaultValue={from} />
          <TextField label="到" type="date" name="to" defaultValue={to} />
          {select("flag", "标记", Object.entries(FLAG_LABELS))}
          {select("rating", "评价", Object.entries(RATING_LABELS))}
          {select("outcome", "结果", Object.entries(OUTCOMES))}
          {select("model", "模型", [...models.map((model) => [model, model]), [NO_MODEL, NO_MODEL_LABEL]])}
        </div>
        <div className="mt-3 flex gap-2">
          <Button>应用筛选</Button>
          <ButtonLink variant="quiet" href={view ? "?view=queue" : "/admin/conversations"}>
            清除
          </ButtonLink>
        </div>
      </Disclosure>
    </Form>
  );
}
