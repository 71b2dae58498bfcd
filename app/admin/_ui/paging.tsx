import type { ReactNode } from "react";
import { linkTo, type PageOf, type SearchParams } from "@/lib/owner/console/paging";
import { ButtonLink } from "./button";

/** Previous and next for a result of `loadPage`, keeping the other parameters. */
export function Paging(props: { path: string; params: SearchParams; of: PageOf<unknown> }): ReactNode {
  const { page, hasMore } = props.of;
  if (page === 1 && !hasMore) return null;
  const to = (other: number): string => linkTo(props.path, { ...props.params, page: other });
  return (
    <nav aria-label="翻页" className="flex items-center justify-center gap-4">
      {page > 1 && <ButtonLink href={to(page - 1)}>上一页</ButtonLink>}
      <span className="text-stone-600">第 {page} 页</span>
      {hasMore && <ButtonLink href={to(page + 1)}>下一页</ButtonLink>}
    </nav>
  );
}
