export type SearchParams = Record<string, string | string[] | undefined>;

export interface PageProps<Params = unknown> {
  params: Promise<Params>;
  searchParams: Promise<SearchParams>;
}

export interface PageOf<Row> {
  rows: Row[];
  /** Counted from 1. */
  page: number;
  hasMore: boolean;
}

/** Loads the page that `?page=` names. One row more than is shown tells whether another follows. */
export async function loadPage<Row>(
  params: SearchParams,
  load: (window: { limit: number; offset: number }) => Promise<Row[]>,
  size = 25,
): Promise<PageOf<Row>> {
  const page = /^[1-9]\d{0,5}$/.test(String(params.page)) ? Number(params.page) : 1;
  const rows = await load({ limit: size + 1, offset: (page - 1) * size });
  return { rows: rows.slice(0, size), page, hasMore: rows.length > size };
}

/** A link with the given parameters, leaving out empty ones. */
export function linkTo(path: string, params: Record<string, SearchParams[string] | number>): string {
  const entries = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return entries.length > 0 ? `${path}?${new URLSearchParams(entries)}` : path;
}
