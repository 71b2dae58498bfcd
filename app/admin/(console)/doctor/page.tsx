import type { ReactNode } from "react";
import { ButtonLink } from "@/app/admin/_ui/button";
import { PageHeader } from "@/app/admin/_ui/page-parts";
import { runDoctor } from "@/lib/owner/doctor/run-doctor";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { ModelNotice } from "../settings/models/model-notice";
import { ProbeOnClick } from "./probe-on-click";
import { Report } from "./report";

export const metadata = { title: "体检" };

export default async function DoctorPage(): Promise<ReactNode> {
  await requireAccount("owner");
  const report = await runDoctor(getRuntime(), { asks: false });
  const shown = <Report report={report} />;
  return (
    <>
      <PageHeader title="体检" description="导购回答得不对劲时，先来这里看看。">
        <ButtonLink href="/admin/settings/models">设置模型</ButtonLink>
      </PageHeader>
      <ModelNotice place="elsewhere" />
      {report.models.length > 0 ? <ProbeOnClick>{shown}</ProbeOnClick> : shown}
    </>
  );
}
