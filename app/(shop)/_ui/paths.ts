import { linkTo } from "@/lib/owner/console/paging";

/** With a `device`, the page answers for that device. */
export function productPath(sku: string, device?: string): string {
  return linkTo(`/products/${encodeURIComponent(sku)}`, { device });
}

export function categoryPath(name: string): string {
  return `/category/${encodeURIComponent(name)}`;
}

export function devicePath(name: string): string {
  return `/devices/${encodeURIComponent(name)}`;
}

/** A parameter given twice counts as not given. */
export function textParam(value: string | string[] | undefined): string | undefined {
  return (typeof value === "string" && value.trim()) || undefined;
}

/** Next gives a page its path segments still escaped, and `generateMetadata` unescaped. */
export function unescapeSegment(segment: string): string {
  return decodeURIComponent(segment);
}
