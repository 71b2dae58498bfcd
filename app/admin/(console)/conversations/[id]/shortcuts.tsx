"use client";
import { type ReactNode, useEffect } from "react";

/** A key clicks the element whose `aria-keyshortcuts` names it, unless the user is typing. */
export function Shortcuts(): ReactNode {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
      if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = CSS.escape(event.key);
      document.querySelector<HTMLElement>(`[aria-keyshortcuts~="${key}" i]`)?.click();
    }
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  }, []);
  return null;
}
