"use client";
import { MessageCircle } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { DaogouCall } from "@/lib/widget/host-api";

/** Calls the widget as any other site would, whether or not its script has loaded yet. */
export function callAssistant(...call: DaogouCall): void {
  window.DaogouQueue ||= [];
  window.DaogouQueue.push(call);
}

interface AskButtonProps {
  /** Sent as the shopper's message. Without it the panel only opens. */
  text?: string;
  className?: string;
  children: ReactNode;
}

export function AskButton({ text, className = "button-plain", children }: AskButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={className}
      onClick={() => (text ? callAssistant("ask", text) : callAssistant("open"))}
    >
      <MessageCircle aria-hidden size={17} className="shrink-0" />
      {children}
    </button>
  );
}

/** Tells the widget which product is on screen, for as long as it is. */
export function ProductInView({ sku }: { sku: string }): ReactNode {
  useEffect(() => {
    callAssistant("setPage", { sku });
    return () => callAssistant("setPage", {});
  }, [sku]);
  return null;
}
