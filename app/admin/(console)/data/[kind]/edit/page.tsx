import type { ReactNode } from "react";
import { EmptyState, PageHeader } from "@/app/admin/_ui/page-parts";
import { zoneClock } from "@/lib/config/time-zone";
import { findRecord, keyOf, nameOf } from "@/lib/owner/console/records/columns";
import { draftOf, withholdDetails } from "@/lib/owner/console/records/drafts";
import { editPath, newPath, recordsPath } from "@/lib/owner/console/records/links";
import type { ShopRecord } from "@/lib/owner/console/records/types";
import { KIND_WORDING } from "@/lib/owner/console/records/wording";
import { keptFields } from "@/lib/owner/console/sources";
import { isRevealed } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { Button, ButtonLink, TextLink } from "../../../../_ui/button";
import { LeavingForm } from "../../../../_ui/leaving-form";
import { RevealButton } from "../../../_transcript/reveal-button";
import { type KindPageProps, openKind } from "../../_parts/open-kind";
import { RecordForm } from "../../_parts/record-form";
import { deleteRecord } from "../../actions";

export const metadata = { title: "修改" };

function relatedPages(record: ShopRecord): Record<string, string> {
  if ("aliases" in record) return { 适配关系: recordsPath("fit", { device: record.name }) };
  if ("verdict" in record) {
    return {
      查看商品: editPath("products", { sku: record.sku }),
      查看机型: editPath("devices", { name: record.device }),
    };
  }
  if (!("styleCode" in record)) return {};
  const { sku, styleCode } = record;
  const copy = newPath("products", { copy: sku });
  return {
    适配关系: recordsPath("fit", { sku }),
    知识: recordsPath("knowledge", { q: sku }),
    ...(styleCode ? { 同款规格: recordsPath("products", { styleCode }), 添加规格: copy } : { 复制: copy }),
  };
}

export default async function EditRecordPage(props: KindPageProps): Promise<ReactNode> {
  const { account, shop, kind, params } = await openKind(props);
  const { name, deleting } = KIND_WORDING[kind];
  const key = keyOf(kind, params);
  const record = await findRecord(shop.db, kind, key);
  if (!record) {
    return (
      <EmptyState title={`没有找到这条${name}记录`}>
        它可能已经被删除。<TextLink href={recordsPath(kind)}>返回列表</TextLink>
      </EmptyState>
    );
  }
  const whole = draftOf(kind, record, zoneClock(shop.settings.timeZone));
  const subject = `${name} ${nameOf(key)}`;
  const revealed = await isRevealed(account, subject);
  const { draft, masks } = revealed ? { draft: whole, masks: {} } : withholdDetails(whole);
  const title = "title" in record ? record.title : nameOf(key);
  return (
    <>
      <PageHeader title={`修改${name}`} description={<span className="wrap-anywhere">{title}</span>}>
        {Object.keys(masks).length > 0 && <RevealButton subject={subject} />}
        {Object.entries(relatedPages(record)).map(([label, href]) => (
          <ButtonLink key={label} href={href}>
            {label}
          </ButtonLink>
        ))}
        <LeavingForm
          action={deleteRecord}
          values={{ kind, key: JSON.stringify(key) }}
          confirm={`确定删除“${title}”吗？删除后无法恢复。${deleting}`}
          className=""
        >
          <Button variant="danger">删除</Button>
        </LeavingForm>
      </PageHeader>
      <RecordForm
        shop={shop}
        kind={kind}
        recordKey={key}
        draft={draft}
        masks={masks}
        kept={await keptFields(getRuntime(), kind, record)}
      />
    </>
  );
}
