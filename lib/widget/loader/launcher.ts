import type { LoaderSettings } from "./bridge";
import { inkOn } from "./colour";

const SVG = "http://www.w3.org/2000/svg";

/** Through the CSSOM, which a strict CSP allows; `important` outranks the host page's rules. */
function style<Target extends ElementCSSInlineStyle>(
  element: Target,
  rules: string,
  priority?: string,
): Target {
  for (const rule of rules.split(";"))
    element.style.setProperty(...(rule.split(":") as [string, string]), priority);
  return element;
}

export interface Launcher {
  host: HTMLElement;
  root: ShadowRoot;
  button: HTMLButtonElement;
  setUnread(count: number): void;
}

export function createLauncher({ title, color, position, offsetX, offsetY }: LoaderSettings): Launcher {
  // The host element is hidden so that a page's `*::before` draws nothing; its children show themselves.
  const host = style(
    document.createElement("daogou-widget"),
    "all:initial;position:fixed;z-index:2147483647;direction:ltr;visibility:hidden",
    "important",
  );
  host.lang = "zh-CN";
  const root = host.attachShadow({ mode: "open" });
  const button = style(
    document.createElement("button"),
    `position:fixed;${position}:${offsetX}px;bottom:calc(${offsetY}px + env(safe-area-inset-bottom));width:56px;height:56px;padding:14px;border:0;border-radius:50%;background:${color};box-shadow:0 4px 16px #0004;cursor:pointer;visibility:visible`,
  );
  button.setAttribute("aria-haspopup", "dialog");
  const icon = style(document.createElementNS(SVG, "svg"), `display:block;fill:${inkOn(color)}`);
  icon.setAttribute("viewBox", "0 0 24 24");
  icon
    .appendChild(document.createElementNS(SVG, "path"))
    .setAttribute(
      "d",
      "M12 2a10 10 0 0 0-9 14.4L2 22l5.6-1A10 10 0 1 0 12 2M8 12a4 4 0 0 0 8 0h2a6 6 0 0 1-12 0",
    );
  const badge = style(
    document.createElement("span"),
    "position:absolute;top:-4px;right:-4px;width:20px;border:2px solid #fff;border-radius:12px;background:#dc2626;color:#fff;font:12px/20px sans-serif",
  );
  button.append(icon, badge);
  root.append(button);

  const setUnread = (count: number) => {
    badge.hidden = !count;
    badge.textContent = count > 9 ? "9+" : `${count}`;
    button.setAttribute("aria-label", `打开${title}${count ? `，${count} 条未读消息` : ""}`);
  };
  setUnread(0);
  return { host, root, button, setUnread };
}
