import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Card } from "@/app/admin/_ui/page-parts";
import type { Section } from "@/lib/owner/console/settings/fields";
import { SECTIONS, type SectionId } from "@/lib/owner/console/settings/sections";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { saveSection } from "../actions";
import { FieldGrid } from "./field-grid";

/** `children` follow the form. */
export function SectionCard(props: { id: SectionId; confirm?: string; children?: ReactNode }): ReactNode {
  const { title, description, fields }: Section = SECTIONS[props.id];
  return (
    <div id={props.id} className="min-w-0 scroll-mt-16">
      <Card title={title} description={description}>
        <ActionForm
          action={saveSection}
          values={{ section: props.id }}
          confirm={props.confirm}
          className="space-y-4"
        >
          <FieldGrid fields={fields} values={getRuntime().config.current().config} />
          <Button variant="primary">保存</Button>
        </ActionForm>
        {props.children && (
          <div className="mt-4 space-y-3 border-t border-stone-100 pt-4">{props.children}</div>
        )}
      </Card>
    </div>
  );
}
