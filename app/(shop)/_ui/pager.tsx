import type { ReactNode } from "react";
import { linkTo, type PageOf, type SearchParams } from "@/lib/owner/console/paging";
import { Link } from "./link";

export const PAGE_SIZE = 24;

interface PagerProps {
  path: string;
  params: SearchParams;
  of: PageOf<unknown>;
  /** The number of rows on all pages, where it is known. */
  total?: number;
}

export function Pager({ path, params, of: { page, hasMore }, total }: PagerProps): ReactNode {
  if (page === 1 && !hasMore) return null;
  const step = (text: string, to: number, possible: boolean): ReactNode =>
    possible ? (
      <Link href={linkTo(path, { ...params, page: to })} className="button-plain">
        {text}
      </Link>
    ) : (
      <button type="button" disabled className="button-plain">
        {text}
      </button>
    );
  return (
    <nav aria-label="翻页" className="mt-8 flex items-center justify-center gap-4 text-sm">
      {step("上一页", page - 1, page > 1)}
      <span className="text-stone-600">
        第 {total ? `${page} / ${Math.ceil(total / PAGE_SIZE)}` : page} 页
      </span>
      {step("下一页", page + 1, hasMore)}
    </nav>
  );
}
