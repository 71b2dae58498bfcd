"use client";
import { type ReactNode, type SyntheticEvent, useRef, useState } from "react";
import { Button } from "@/app/admin/_ui/button";
import { Card } from "@/app/admin/_ui/page-parts";

const TYPING_PAUSE_MS = 400;

// Without storage the widget starts afresh, and leaves the owner's own chat in the shop alone.
// Without `focus` it cannot take the cursor from the field being typed in.
const PAGE = `<!doctype html><html lang="zh-CN"><body style="background:#f5f5f4"><script>
for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { value: null });
HTMLElement.prototype.focus = () => {};
</script>`;

/** Shows the real widget with what is typed in the form in `children`, saved or not. */
export function WidgetPreview({ version, children }: { version: string; children: ReactNode }): ReactNode {
  const [attributes, setAttributes] = useState<Record<string, string>>({});
  const [open, setOpen] = useState(true);
  const timer = useRef<number>(undefined);

  function follow({ target }: SyntheticEvent): void {
    const { form } = target as HTMLInputElement;
    if (!form) return;
    const entries = [...new FormData(form)]
      .filter(([name, value]) => name.startsWith("widget.") && `${value}`.trim())
      .map(([name, value]) => [
        name.slice("widget.".length),
        name === "widget.starters" ? `${value}`.trim().replace(/\s*\n\s*/g, "|") : value,
      ]);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => setAttributes(Object.fromEntries(entries)), TYPING_PAUSE_MS);
  }

  function mount(frame: HTMLIFrameElement | null): void {
    const page = frame?.contentDocument;
    if (!page || page.body?.childElementCount) return;
    page.write(PAGE);
    page.close();
    Object.assign(frame.contentWindow ?? {}, { DaogouQueue: open ? [["open"]] : [] });
    const script = Object.assign(page.createElement("script"), { src: "/widget.js" });
    Object.assign(script.dataset, attributes);
    page.body.append(script);
  }

  return (
    <div className="grid items-start gap-4 xl:grid-cols-[1fr_24rem]">
      <div onInput={follow} className="min-w-0">
        {children}
      </div>
      <Card
        title="预览"
        description="顾客在手机上看到的样子"
        actions={
          <Button type="button" onClick={() => setOpen(!open)}>
            {open ? "看按钮" : "看窗口"}
          </Button>
        }
        flush
      >
        {/* Only to look at: a chat here would count as a shopper's. */}
        <iframe
          key={JSON.stringify([attributes, open, version])}
          ref={mount}
          title="导购窗口预览"
          inert
          className="mx-auto block h-136 w-full max-w-96"
        />
      </Card>
    </div>
  );
}
