import type { LayoutContext } from "./types";

/** Makes product links from the shop's site, and tells the owner that it did, or could not. */
export function linkOnSite({ site, warn }: LayoutContext): (path: string) => string | undefined {
  warn(
    site
      ? `文件里没有商品链接，已按 ${site} 生成，请在预览里核对。`
      : "文件里没有商品链接。在设置里填上网站地址（shop.origins）后再导入一次，就会自动生成。",
  );
  return (path) => site && site + path;
}
