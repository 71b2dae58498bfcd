// A panel that covers the page has an entry in the browser's history, so that Back closes it.
import { useEffect } from "react";
import type { Bridge } from "../loader/bridge";

const onOwnEntry = (): boolean => Boolean(history.state?.daogou);

/** Closes the panel as Back would. Only for the shopper: going back could cancel a navigation of the host's. */
export function dismiss(bridge: Bridge): void {
  if (onOwnEntry()) history.back();
  bridge.setOpen(false);
}

/** `covering`: the panel would fill the screen. An entry left behind by a product link reopens the panel. */
export function useBackButton(bridge: Bridge, open: boolean, covering: boolean): void {
  const wanted = covering && bridge.attributes.mode !== "page";
  useEffect(() => {
    if (!wanted || !open || onOwnEntry()) return;
    // The host's router keeps its own state in each entry. One that the host's `close` left is used again.
    const { state } = history;
    history[state?.daogou === false ? "replaceState" : "pushState"]({ ...state, daogou: true }, "");
  }, [wanted, open]);
  useEffect(() => {
    if (!wanted) return;
    const follow = () => bridge.setOpen(onOwnEntry());
    const restore = ({ persisted }: PageTransitionEvent) => persisted && follow();
    addEventListener("popstate", follow);
    addEventListener("pageshow", restore);
    return () => {
      removeEventListener("popstate", follow);
      removeEventListener("pageshow", restore);
    };
  }, [wanted, bridge]);
}
