import type { ReactNode } from "react";
import { Badge } from "@/app/admin/_ui/page-parts";
import { FLAG_LABELS } from "@/lib/owner/console/wording";
import type { Flag } from "@/lib/protocol/trace";

export function FlagBadges({ flags }: { flags: Flag[] }): ReactNode {
  return flags.map((flag) => (
    <Badge key={flag} tone={flag === "error" || flag === "thumbs_down" ? "bad" : "warning"}>
      {FLAG_LABELS[flag]}
    </Badge>
  ));
}
