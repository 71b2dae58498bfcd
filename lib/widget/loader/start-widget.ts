import type { DaogouApi, DaogouCall } from "../host-api";
import type { Bridge, Embedding, Panel, PanelModule } from "./bridge";
import { claimsOf, withSignIn } from "./identity";
import { createLauncher } from "./launcher";
import { openSlot, type Saved } from "./saved-state";

type Handler = (detail: never) => unknown;

/** A fault in the host's code is shown to its developer and stops nothing else. */
function attempt(call: () => unknown): unknown {
  try {
    return call();
  } catch (error) {
    return console.error("[Daogou]", error);
  }
}

export function startWidget(embedding: Embedding): void {
  const { origin, panelUrl, settings, attributes } = embedding;
  const { host, root, button, setUnread } = createLauncher(settings);
  const saved = openSlot<Saved>("localStorage", `daogou:${origin}`);
  const tab = openSlot<{ open?: boolean }>("sessionStorage", `daogou:${origin}`);
  const fullPage = attributes.mode === "page";
  let handlers: [string, Handler][] = [];
  let panel: Panel | undefined;
  let loading: Promise<PanelModule> | undefined;
  let failures = 0;
  let ready = false;
  let destroyed = false;

  // A browser remembers a failed import, so each new try has an address of its own.
  const load = () =>
    (loading ??= import(`${panelUrl}.js${failures ? `?${failures}` : ""}`).catch((error) => {
      failures++;
      loading = undefined;
      throw error;
    }));
  const showPanel = () =>
    load()
      .then(({ mount }) => {
        if (!destroyed) panel ??= mount(bridge);
      })
      .catch((error) => {
        console.error(`[Daogou] Cannot load the panel. A CSP must list ${origin} in script-src.`, error);
        bridge.setOpen(false);
      });

  const bridge: Bridge = {
    ...embedding,
    root,
    launcher: button,
    saved,
    open: fullPage || !!(tab.read().open || history.state?.daogou),
    page: { sku: attributes.sku, orderNo: attributes.orderNo },
    questions: [],
    orders: [],
    setUnread,
    setOpen(open) {
      if (open === bridge.open || fullPage || destroyed) return;
      bridge.open = open;
      tab.replace({ open });
      button.style.opacity = open ? ".6" : "";
      if (open) bridge.opener = document.activeElement;
      if (open && ready) showPanel();
      panel?.refresh();
      bridge.emit(open ? "open" : "close");
    },
    handles: (name) => handlers.some(([event]) => event === name),
    emit: (name, detail) =>
      handlers
        .filter(([event]) => event === name)
        .map(([, handler]) => attempt(() => handler(detail as never))),
  };

  const api: DaogouApi = {
    open: () => bridge.setOpen(true),
    close() {
      // Otherwise a reload would take the panel's entry in the history for a return to it.
      if (history.state?.daogou) history.replaceState({ ...history.state, daogou: false }, "");
      bridge.setOpen(false);
    },
    ask(text) {
      bridge.questions.push(`${text ?? ""}`);
      api.open();
    },
    identify(jwt) {
      const before = saved.read();
      const claims = jwt ? claimsOf(jwt) : undefined;
      const customer = claims?.sub;
      const newer = claims && withSignIn(claims, before.signIns);
      const same = customer === before.customer;
      // Back and the cache bring pages that still hold the identity of a customer who has left.
      if (claims && !newer && !same) return console.warn("[Daogou] Ignoring a signed-out JWT");
      saved.replace({ ...(same && before), customer, signIns: newer ?? before.signIns });
      bridge.identity = jwt || undefined;
    },
    logout() {
      saved.replace({ signIns: saved.read().signIns });
      bridge.identity = undefined;
      bridge.questions = [];
    },
    setPage(page) {
      bridge.page = { ...page };
    },
    purchased(order) {
      // Without a token, this browser has never talked to the assistant.
      if (saved.read().token) bridge.orders.push(order) && showPanel();
    },
    destroy() {
      api.close();
      destroyed = true;
      watcher.disconnect();
      panel?.destroy();
      panel = undefined;
      host.remove();
      delete window.Daogou;
      window.DaogouQueue = [];
    },
    on(name, handler) {
      api.off(name, handler);
      handlers.push([name, handler]);
      if (name === "ready" && ready) attempt(handler as () => unknown);
    },
    off(name, handler) {
      handlers = handlers.filter(([event, other]) => event !== name || other !== handler);
    },
  };
  const call = ([method, ...args]: DaogouCall) => {
    if (destroyed) return;
    attempt(() => (api[method] as (...args: unknown[]) => void)(...args));
    panel?.refresh();
  };

  // Beside <body>, the widget outlives a swap of it, escapes its transforms and wins a tie of z-index.
  const attach = () => {
    if (destroyed || !document.body) return;
    if (document.body.compareDocumentPosition(host) !== Node.DOCUMENT_POSITION_FOLLOWING)
      document.body.after(host);
    if (ready) return;
    ready = true;
    if (bridge.open || saved.read().waiting) showPanel();
    bridge.emit("ready");
  };
  const watcher = new MutationObserver(attach);
  watcher.observe(document.documentElement, { childList: true });

  button.onclick = api.open;
  button.onpointerenter = button.onfocus = () => load().catch(() => {});
  window.Daogou = Object.fromEntries(
    Object.keys(api).map((method) => [method, (...args: unknown[]) => call([method, ...args] as DaogouCall)]),
  ) as unknown as DaogouApi;
  window.DaogouQueue ??= [];
  const queue = window.DaogouQueue;
  queue.push = (...calls) => calls.map(call).length;
  queue.push(...queue.splice(0));
  attach();
}
