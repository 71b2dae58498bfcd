import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface HostPage {
  /** The origin that the script tag names; without one the page has no tag. */
  widget?: string;
  attributes?: string;
  css?: string;
  /** Runs before the widget's script. Like `css`, it is served as a file, which a strict CSP allows. */
  script?: string;
  body?: string;
  csp?: string;
}

/** Somebody's web shop, on an origin of its own. */
export async function startHostSite() {
  const files = new Map<string, { type: string; text: string; csp?: string }>();
  const server = createServer((request, response) => {
    const file = files.get(request.url);
    if (!file) return void response.writeHead(204).end();
    if (file.csp) response.setHeader("content-security-policy", file.csp);
    response.writeHead(200, { "content-type": `${file.type}; charset=utf-8` }).end(file.text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    origin,
    /** Publishes a page and gives its address. */
    publish({ widget, attributes = "", css = "", script = "", body = "", csp }: HostPage) {
      const path = `/page-${files.size}`;
      files.set(`${path}.css`, { type: "text/css", text: css });
      files.set(`${path}.js`, { type: "text/javascript", text: script });
      const text = `<!doctype html><html lang="zh-CN"><head><title>某某商城</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="${path}.css"><script src="${path}.js"></script></head>
<body><main><h1>某某商城</h1>${body}</main>
${widget ? `<script src="${widget}/widget.js" async ${attributes}></script>` : ""}</body></html>`;
      files.set(path, { type: "text/html", text, csp });
      return origin + path;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
