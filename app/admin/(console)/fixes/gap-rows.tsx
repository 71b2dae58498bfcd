import type { ReactNode } from "react";
import type { GapGroup } from "@/db/console/gap-groups";
import { listFit } from "@/db/shop/fit";
import { findProducts } from "@/db/shop/products";
import { conversationPath } from "@/lib/owner/console/links";
import { maskText } from "@/lib/owner/console/masking";
import { VERDICT_LABELS } from "@/lib/owner/console/wording";
import { resolveDevice } from "@/lib/shop/fit/devices";
import type { Shop } from "@/lib/shop/shop";
import { ActionForm } from "../../_ui/action-form";
import { Button, TextLink } from "../../_ui/button";
import { TextField } from "../../_ui/fields";
import { answerFit, answerWithAlias, answerWithSynonym, dismissGap } from "./actions";

type RowProps = { shop: Shop; gap: GapGroup };

export const DEVICE_LIST_ID = "device-names";
const FORM = "flex flex-wrap items-end gap-2";

function GapRow(props: { gap: GapGroup; title: string; aside?: string; children?: ReactNode }): ReactNode {
  const { gap, title, aside, children } = props;
  return (
    <li className="space-y-2 p-4">
      <div className="flex items-start justify-between gap-2">
        <div className="min-w-0">
          <p className="font-medium">{maskText(title)}</p>
          <p className="mt-1 text-xs leading-5 text-stone-500">
            {gap.asked} 段对话问过 · {aside && `${aside} · `}
            <TextLink href={conversationPath(gap.conversationId)}>最近一段</TextLink>
          </p>
        </div>
        <ActionForm action={dismissGap} values={{ gap: gap.id }} className="">
          <Button variant="quiet">忽略</Button>
        </ActionForm>
      </div>
      {children}
    </li>
  );
}

export async function UnknownFitRow({ shop, gap }: RowProps): Promise<ReactNode> {
  const [sku, device] = [gap.sku ?? "", gap.device ?? ""];
  const [product] = await findProducts(shop.db, [sku]);
  const [known] = await listFit(shop.db, { skus: [sku], device });
  const aside = known ? `${sku} · 适配表里现在是“${VERDICT_LABELS[known.verdict]}”` : sku;
  return (
    <GapRow gap={gap} title={`${product?.title ?? "已删除的商品"} 能配 ${device} 吗？`} aside={aside}>
      <ActionForm action={answerFit} values={{ gap: gap.id }} className={FORM}>
        {/* A disabled first button stops Enter in the note from choosing a verdict. */}
        <button type="submit" disabled hidden />
        <TextField
          label="说明"
          hideLabel
          name="note"
          maxLength={200}
          placeholder="给顾客的说明（有条件时必填）"
          className="grow basis-64"
        />
        {Object.entries(VERDICT_LABELS).map(([verdict, label]) => (
          <Button key={verdict} name="verdict" value={verdict} className="max-sm:flex-1">
            {label}
          </Button>
        ))}
      </ActionForm>
    </GapRow>
  );
}

export function NoResultRow({ gap }: RowProps): ReactNode {
  const { query, unmet } = gap;
  const title = unmet ? `没有符合“${unmet}”的${query}` : (query ?? "");
  // No other word mends a budget, a figure or a fit.
  if (unmet && !/^\p{L}+$/u.test(unmet)) return <GapRow gap={gap} title={title} />;
  return (
    <GapRow gap={gap} title={title}>
      <ActionForm action={answerWithSynonym} values={{ gap: gap.id }} className={FORM}>
        <TextField
          label="顾客的说法"
          name="word"
          defaultValue={maskText(unmet ?? query ?? "")}
          className="flex-1 basis-32"
          required
        />
        <TextField label="店里的叫法" name="meaning" className="flex-1 basis-32" required />
        <Button>添加同义词</Button>
      </ActionForm>
    </GapRow>
  );
}

export async function UnservedDeviceRow({ shop, gap }: RowProps): Promise<ReactNode> {
  const said = gap.device ?? "";
  if ((await resolveDevice(shop, said)).status === "found") {
    return <GapRow gap={gap} title={said} aside="机型表里有它，但顾客要的商品都不适配" />;
  }
  return (
    <GapRow gap={gap} title={said} aside="机型表里没有这个名字">
      <ActionForm action={answerWithAlias} values={{ gap: gap.id }} className={FORM}>
        <TextField
          label="它其实是"
          name="device"
          list={DEVICE_LIST_ID}
          placeholder="选一个已有的机型"
          className="flex-1"
          required
        />
        <Button>添加别名</Button>
      </ActionForm>
    </GapRow>
  );
}
