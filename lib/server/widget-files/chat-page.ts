import type { Runtime } from "../runtime/runtime";
import { loaderSettings } from "./serve-widget-file";

const POLICY = "default-src 'self'; img-src * data:; base-uri 'none'; form-action 'none'";

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The widget as a page of its own, for a WeChat menu or a QR code. It loads nothing of Next's. */
export function serveChatPage(runtime: Runtime, request: Request): Response {
  const { title } = loaderSettings(runtime.config.current().config);
  const sku = new URL(request.url).searchParams.get("sku")?.slice(0, 200) ?? "";
  const html = `<!doctype html>
<html lang="zh-CN">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<meta name="format-detection" content="telephone=no">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
</head>
<body>
<noscript>请开启 JavaScript 后再来咨询。</noscript>
<script src="/widget.js" data-mode="page" data-sku="${escapeHtml(sku)}" async></script>
</body>
</html>`;
  return new Response(html, {
    headers: {
      "content-type": "text/html; charset=utf-8",
      "cache-control": "no-cache",
      "content-security-policy": `${POLICY}; frame-ancestors 'self'`,
    },
  });
}
