import { normalize } from "./normalize";

const TRACKING =
  /^(utm_.*|spm|scm|from|ref|source|share.*|.*clid|.*track.*|_.*|ns|abbucket|pvid|scene|isappinstalled|timestamp)$/i;
const MOST_PARAMETERS = 6;

/** A SKU without the case, width, dashes and brackets that people and models vary. */
export function skuKey(sku: string): string {
  return normalize(sku).replace(/[\s\p{Pd}−_[\]【】()「」“”"'`<>《》*#]/gu, "");
}

/** Reads an absolute or a site-relative link; a relative one gets the host `relative.invalid`. */
export function parseLink(link: string): URL | null {
  const base = "https://relative.invalid";
  return URL.canParse(link, base) ? new URL(link, base) : null;
}

/**
 * The forms under which a link may be stored, most exact first: its path with each subset of its
 * parameters. The first is the link's own key.
 */
export function linkKeys(link: string): string[] {
  const url = parseLink(link);
  if (!url) return [];
  // A single-page shop keeps its route in the fragment.
  const route = /^#!?\//.test(url.hash) ? parseLink(url.hash.replace(/^#!?/, "")) : null;
  const path = `${url.pathname}${route?.pathname ?? ""}`.replace(/\/+$/, "").toLowerCase();
  return [...url.searchParams, ...(route?.searchParams ?? [])]
    .filter(([name]) => !TRACKING.test(name))
    .slice(0, MOST_PARAMETERS)
    .map(([name, value]) => `${name}=${value}`)
    .sort()
    .reduce<string[][]>((subsets, one) => subsets.flatMap((subset) => [[...subset, one], subset]), [[]])
    .sort((a, b) => b.length - a.length)
    .map((subset) => `${path}?${subset.join("&")}`);
}
