import type { ReactNode } from "react";
import { PageHeader } from "@/app/admin/_ui/page-parts";
import { zoneClock } from "@/lib/config/time-zone";
import { COLUMNS, findRecord } from "@/lib/owner/console/records/columns";
import { draftOf } from "@/lib/owner/console/records/drafts";
import { KIND_WORDING } from "@/lib/owner/console/records/wording";
import { type KindPageProps, openKind } from "../../_parts/open-kind";
import { RecordForm } from "../../_parts/record-form";

export const metadata = { title: "添加" };

/** What two variants never share. */
const OWN_CELLS = { 商品编码: "", 规格: "", 库存: "", 平台商品ID: "" };

/** Parameters named for fields fill them in; `copy` names a product to start from. */
export default async function NewRecordPage(props: KindPageProps): Promise<ReactNode> {
  const { shop, kind, params } = await openKind(props);
  const { name, about } = KIND_WORDING[kind];
  const original = kind === "products" && (await findRecord(shop.db, kind, { sku: params.copy ?? "" }));
  const draft = original
    ? { ...draftOf(kind, original, zoneClock(shop.settings.timeZone)), ...OWN_CELLS }
    : Object.fromEntries(COLUMNS[kind].map(({ header, field }) => [header, params[field] ?? ""]));
  const copied = original && `内容来自“${original.title}”。它的适配关系不会带过来，保存后请另行添加。`;
  return (
    <>
      <PageHeader title={`添加${name}`} description={kind === "products" ? copied : about} />
      <RecordForm shop={shop} kind={kind} draft={draft} />
    </>
  );
}
