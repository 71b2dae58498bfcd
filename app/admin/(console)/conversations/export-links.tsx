import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { linkTo } from "@/lib/owner/console/paging";
import type { ListParams } from "@/lib/owner/console/read-filter";
import { buttonClass } from "../../_ui/button";

export function ExportLinks({ of }: { of: ListParams | { conversation: string } }): ReactNode {
  return ["csv", "jsonl"].map((format) => (
    <a
      key={format}
      download
      href={linkTo("/admin/conversations/export", { ...of, format })}
      className={buttonClass("quiet")}
    >
      <Download aria-hidden className="size-4" />
      导出 {format.toUpperCase()}
    </a>
  ));
}
