import {
  type KeyboardEvent,
  type MouseEvent,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Bridge } from "../loader/bridge";

/** The same query as in frame.css. */
const PHONE = "(max-width: 520px), (max-height: 480px)";

export const coversPage = (): boolean => matchMedia(PHONE).matches;

/** Safari ends a composition before the keydown of the key that ended it, and marks that key 229. */
export function belongsToInputMethod({ nativeEvent }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || nativeEvent.keyCode === 229;
}

/** Fits the panel to what the keyboard leaves visible, and tells whether it covers the page. */
export function useViewport(panel: RefObject<HTMLElement | null>): boolean {
  const [covering, setCovering] = useState(coversPage);
  useLayoutEffect(() => {
    const viewport = window.visualViewport;
    const resize = () => {
      setCovering(coversPage());
      // A shopper who has pinched to zoom should be able to pan over the panel.
      if (!viewport || !panel.current || viewport.scale > 1.01) return;
      panel.current.style.setProperty("--dg-height", `${viewport.height}px`);
      panel.current.style.setProperty("--dg-top", `${viewport.offsetTop}px`);
      panel.current.toggleAttribute("data-keyboard", innerHeight - viewport.height > 120);
    };
    resize();
    for (const name of ["resize", "scroll"]) viewport?.addEventListener(name, resize);
    return () => {
      for (const name of ["resize", "scroll"]) viewport?.removeEventListener(name, resize);
    };
  }, [panel]);
  return covering;
}

/** Focus goes into the panel when the shopper opens it, and back to where it was when they close it. */
export function useFocusReturn(panel: RefObject<HTMLElement | null>, bridge: Bridge, open: boolean): void {
  useEffect(() => {
    if (!open) return;
    const { launcher, root } = bridge;
    const element = panel.current;
    // On a touch screen, focusing the field would raise the keyboard over the greeting.
    const target = matchMedia("(pointer: coarse)").matches
      ? element
      : element?.querySelector<HTMLElement>(".dg-input");
    if (bridge.opener || coversPage() || bridge.attributes.mode === "page")
      target?.focus({ preventScroll: true });
    launcher.hidden = true;
    return () => {
      launcher.hidden = false;
      const elsewhere = ![root.host, document.body, null].includes(document.activeElement);
      if (elsewhere) return;
      const { opener } = bridge;
      const onPage =
        opener instanceof HTMLElement && opener.isConnected && ![root.host, document.body].includes(opener);
      (onPage ? opener : launcher).focus({ preventScroll: true });
    };
  }, [panel, bridge, open]);
}

/** Drops the second click of a double click when the first has put another control under the pointer. */
export function useSteadyClicks(): (event: MouseEvent) => void {
  const first = useRef<Element | null>(null);
  return (event) => {
    const control = (event.target as Element).closest("a, button");
    if (event.detail < 2) first.current = control;
    else if (control && control !== first.current) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
}

/** Keeps Tab inside a panel that covers the page. */
export function wrapTab(event: KeyboardEvent<HTMLElement>): void {
  const stops = [
    ...event.currentTarget.querySelectorAll<HTMLElement>("a[href], :enabled, summary, [tabindex='0']"),
  ].filter((element) => element.offsetParent);
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops[stops.length - 1] && event.target !== event.currentTarget) return;
  event.preventDefault();
  stops[0]?.focus();
}
