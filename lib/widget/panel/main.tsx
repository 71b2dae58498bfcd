// The entry of the panel's bundle, which the loader imports.
import { createRoot } from "react-dom/client";
import { createChat } from "../client/chat";
import type { Bridge, Panel } from "../loader/bridge";
import { ChatPanel } from "./chat-panel";

/** panel.css, written in by the build. */
declare const PANEL_CSS: string;

/** A strict CSP allows both ways. Safari before 16.4 cannot construct a sheet, and fetches the same CSS. */
function addStyles({ root, origin, panelUrl }: Bridge, container: HTMLElement): void {
  if (root.adoptedStyleSheets) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(PANEL_CSS);
    root.adoptedStyleSheets = [sheet];
    return;
  }
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = `${panelUrl}.css`;
  link.onerror = () =>
    console.error(`[Daogou] Cannot load the styles. A CSP must list ${origin} in style-src.`);
  // Until the sheet arrives, the container inherits `visibility: hidden` from the host element.
  link.onload = () => container.querySelector<HTMLElement>(".dg-panel")?.focus();
  root.append(link);
}

export function mount(bridge: Bridge): Panel {
  const container = bridge.root.appendChild(document.createElement("div"));
  addStyles(bridge, container);
  // The host page cannot see that these keys go into a field, and would take them for its shortcuts.
  for (const name of ["keydown", "keypress", "keyup"])
    container.addEventListener(name, (event) => event.stopPropagation());

  const chat = createChat(bridge);
  const root = createRoot(container);
  // After the loader holds the panel, so that a host's handler may already call the API.
  queueMicrotask(() => {
    chat.refresh();
    root.render(<ChatPanel chat={chat} />);
  });
  return {
    refresh: chat.refresh,
    destroy() {
      chat.destroy();
      root.unmount();
    },
  };
}
