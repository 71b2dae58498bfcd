import { Plus, Search } from "lucide-react";
import Form from "next/form";
import type { ReactNode } from "react";
import { Card, EmptyState, Notice, PageHeader } from "@/app/admin/_ui/page-parts";
import { findRecords, type RecordQuery } from "@/db/console/records";
import { findProducts } from "@/db/shop/products";
import { zoneClock } from "@/lib/config/time-zone";
import { loadPage } from "@/lib/owner/console/paging";
import { keyOf, nameOf } from "@/lib/owner/console/records/columns";
import { draftOf } from "@/lib/owner/console/records/drafts";
import { newPath, recordsPath } from "@/lib/owner/console/records/links";
import { summarize } from "@/lib/owner/console/records/summaries";
import { RECORD_KINDS, type RecordKind } from "@/lib/owner/console/records/types";
import { KIND_WORDING } from "@/lib/owner/console/records/wording";
import { Button, ButtonLink, TextLink } from "../../../_ui/button";
import { SelectField, TextField } from "../../../_ui/fields";
import { Paging } from "../../../_ui/paging";
import { Tabs } from "../../../_ui/tabs";
import { type KindPageProps, openKind } from "../_parts/open-kind";
import { RecordRow } from "../_parts/record-row";

export const metadata = { title: "店铺数据" };

/** The fields by which another page narrows a list. */
const NARROWING: Partial<Record<RecordKind, string[]>> = { products: ["styleCode"], fit: ["sku", "device"] };
const PRODUCT_VIEWS = new Map<string, RecordQuery["equal"]>([
  ["缺货", { stock: 0 }],
  ["已下架", { listed: false }],
]);
const LONGEST_SEARCH = 100;

export default async function RecordsPage(props: KindPageProps): Promise<ReactNode> {
  const { shop, kind, params } = await openKind(props);
  const { name, about, searchBy } = KIND_WORDING[kind];
  const only = Object.fromEntries(
    Object.entries(params).filter(([field]) => NARROWING[kind]?.includes(field)),
  );
  const text = params.q?.slice(0, LONGEST_SEARCH);
  const equal = { ...only, ...PRODUCT_VIEWS.get(params.view ?? "") };
  const page = await loadPage(params, (window) => findRecords(shop.db, kind, { text, equal, ...window }));
  const skus = page.rows.flatMap((record) => ("verdict" in record ? record.sku : []));
  const titles = new Map((await findProducts(shop.db, skus)).map(({ sku, title }) => [sku, title]));
  const clock = zoneClock(shop.settings.timeZone);

  return (
    <>
      <PageHeader title="店铺数据" description={about}>
        <ButtonLink variant="primary" href={newPath(kind, only)}>
          <Plus aria-hidden className="size-4" />
          添加{name}
        </ButtonLink>
      </PageHeader>
      <Tabs
        tabs={RECORD_KINDS.map((tab) => ({
          label: KIND_WORDING[tab].tab,
          href: recordsPath(tab),
          current: tab === kind,
        }))}
      />
      <Form key={JSON.stringify(params)} action={recordsPath(kind)} prefetch={false} className="flex gap-2">
        {Object.entries(only).map(([field, value]) => (
          <input key={field} type="hidden" name={field} value={value} />
        ))}
        <TextField
          label={`搜索${name}`}
          hideLabel
          type="search"
          name="q"
          defaultValue={text}
          maxLength={LONGEST_SEARCH}
          placeholder={searchBy}
          className="flex-1"
        />
        {kind === "products" && (
          <SelectField label="范围" hideLabel name="view" defaultValue={params.view}>
            <option value="">全部</option>
            {[...PRODUCT_VIEWS.keys()].map((view) => (
              <option key={view}>{view}</option>
            ))}
          </SelectField>
        )}
        <Button aria-label="搜索">
          <Search aria-hidden className="size-4" />
          <span className="max-md:hidden">搜索</span>
        </Button>
      </Form>
      {nameOf(only) && (
        <Notice>
          只显示 {nameOf(only)} 的{kind === "fit" ? name : "各个规格"}。
          <TextLink href={recordsPath(kind)}>显示全部</TextLink>
        </Notice>
      )}
      <Card flush>
        {page.rows.length === 0 &&
          (text || params.view || page.page > 1 ? (
            <EmptyState icon={Search} title={`没有找到${name}`}>
              换个词试试，或<TextLink href={recordsPath(kind)}>显示全部</TextLink>。
            </EmptyState>
          ) : (
            <EmptyState title={`还没有${name}`}>
              点上面的“添加{name}”逐条添加
              {kind !== "synonyms" && <TextLink href="/admin/import">，或从表格导入</TextLink>}。
            </EmptyState>
          ))}
        <ul aria-label={name} className="divide-y divide-stone-100">
          {page.rows.map((record) => {
            const key = keyOf(kind, record);
            const { 价格 = "", 库存 = "" } = kind === "products" ? draftOf(kind, record, clock) : {};
            return (
              <RecordRow
                key={JSON.stringify(key)}
                kind={kind}
                recordKey={key}
                summary={summarize(kind, record, { shop, titles })}
                shown={价格 ? { 价格, 库存 } : undefined}
              />
            );
          })}
        </ul>
      </Card>
      <Paging path={recordsPath(kind)} params={params} of={page} />
    </>
  );
}
