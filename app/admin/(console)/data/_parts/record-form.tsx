import type { ReactNode } from "react";
import { Card, Notice } from "@/app/admin/_ui/page-parts";
import { listDevices } from "@/db/shop/fit";
import { zoneClock } from "@/lib/config/time-zone";
import { ATTRIBUTE_PREFIX } from "@/lib/importing/records/native-columns";
import { COLUMNS, canRename } from "@/lib/owner/console/records/columns";
import { ROW_HEADERS, rowsIn } from "@/lib/owner/console/records/drafts";
import { recordsPath } from "@/lib/owner/console/records/links";
import type { Draft, RecordKey, RecordKind } from "@/lib/owner/console/records/types";
import { KIND_WORDING } from "@/lib/owner/console/records/wording";
import type { Shop } from "@/lib/shop/shop";
import { Button, ButtonLink } from "../../../_ui/button";
import { LeavingForm } from "../../../_ui/leaving-form";
import { createRecord, updateRecord } from "../actions";
import { RecordField } from "./record-field";
import { RepeatingRows } from "./repeating-rows";

interface RecordFormProps {
  shop: Shop;
  kind: RecordKind;
  /** Absent for a new record. */
  recordKey?: RecordKey;
  draft: Draft;
  masks?: Draft;
  /** The source that keeps each field, by header. */
  kept?: Record<string, string>;
}

// An error floats above the save bar, or on a long form it would appear out of sight.
const FORM =
  "space-y-4 *:[[role=alert]]:sticky *:[[role=alert]]:bottom-32 *:[[role=alert]]:whitespace-pre-line *:[[role=alert]]:shadow-lg md:*:[[role=alert]]:bottom-20";

export async function RecordForm({
  shop,
  kind,
  recordKey,
  draft,
  masks = {},
  kept = {},
}: RecordFormProps): Promise<ReactNode> {
  const { hints, sections = {}, rows } = KIND_WORDING[kind];
  const clock = zoneClock(shop.settings.timeZone);
  const sectionOf = (header: string): string =>
    Object.keys(sections).find((title) => sections[title]?.includes(header)) ?? "";
  const devices = kind === "fit" && !recordKey ? await listDevices(shop.db) : [];
  const sources = [...new Set(Object.values(kept))];
  const attributes = Object.keys(kept).flatMap((field) => field.split(ATTRIBUTE_PREFIX)[1] ?? []);
  return (
    <LeavingForm
      key={JSON.stringify(recordKey)}
      action={recordKey ? updateRecord : createRecord}
      values={{ kind, key: JSON.stringify(recordKey), shown: JSON.stringify(draft) }}
      className={FORM}
    >
      {sources[0] && (
        <Notice tone="accent">
          {`这条记录来自「${sources.join("」「")}」。标着“同步”的内容${attributes[0] ? `（还有属性：${attributes.join("、")}）` : ""}请到那边修改，在这里改会被覆盖；您自己补充的其他内容会保留。`}
        </Notice>
      )}
      {["", ...Object.keys(sections)].map((title) => (
        <Card key={title} title={title || undefined}>
          <div className="grid grid-cols-1 gap-4 lg:grid-cols-3">
            {COLUMNS[kind]
              .filter(({ header }) => sectionOf(header) === title)
              .map((column) => {
                const { header, role, field } = column;
                const masked = header in masks;
                return (
                  <RecordField
                    // An input must follow `shown` when the page reloads its data, or its old text would count as typed.
                    key={`${header}:${draft[header]}`}
                    column={column}
                    text={masks[header] ?? draft[header]}
                    hint={
                      masked
                        ? "点页面顶部的“显示个人信息”后可以修改"
                        : kept[header]
                          ? `由「${kept[header]}」同步`
                          : hints[header]
                    }
                    locked={masked || (role === "key" && recordKey !== undefined && !canRename(kind))}
                    clock={clock}
                    suggestions={field === "device" ? "devices" : undefined}
                  />
                );
              })}
          </div>
        </Card>
      ))}
      {rows && (
        <Card title={rows.title} description={rows.about}>
          <RepeatingRows
            key={JSON.stringify(rowsIn(draft))}
            headers={ROW_HEADERS[kind] ?? []}
            rows={rowsIn(draft)}
            add={rows.add}
          />
        </Card>
      )}
      <datalist id="devices">
        {devices.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <div className="sticky bottom-16 z-10 flex gap-2 rounded-xl border border-stone-200 bg-white p-2 shadow-lg md:bottom-4">
        <Button variant="primary" className="max-md:grow md:min-w-28">
          保存
        </Button>
        <ButtonLink href={recordsPath(kind)}>返回列表</ButtonLink>
      </div>
    </LeavingForm>
  );
}
