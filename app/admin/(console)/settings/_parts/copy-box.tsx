"use client";
import { type ReactNode, useRef } from "react";
import { Button } from "@/app/admin/_ui/button";
import { TextArea } from "@/app/admin/_ui/fields";
import { useToast } from "@/app/admin/_ui/toast";

export function CopyBox({ label, text, hint }: { label: string; text: string; hint?: string }): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const toast = useToast();
  function copy(): void {
    box.current?.select();
    // The Clipboard API is missing over plain HTTP, where many consoles are first opened.
    toast({ text: document.execCommand("copy") ? "已复制。" : "已选中，请手动复制。" });
  }
  return (
    <div className="space-y-2">
      <TextArea
        ref={box}
        label={label}
        hint={hint}
        value={text}
        rows={2}
        readOnly
        className="[&_textarea]:field-sizing-content [&_textarea]:font-mono"
      />
      <Button type="button" onClick={copy} aria-label={`复制${label}`}>
        复制
      </Button>
    </div>
  );
}
