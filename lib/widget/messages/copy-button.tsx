import { type ReactNode, useState } from "react";
import { Icon } from "./icon";

/** For pages on plain http and in-app browsers, which have no clipboard API or refuse it. */
function copyBySelection(text: string, button: HTMLElement): boolean {
  const field = document.createElement("textarea");
  field.value = text;
  field.readOnly = true;
  field.className = "dg-unseen";
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (button: HTMLElement) => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      setCopied(copyBySelection(text, button));
    }
    setTimeout(() => setCopied(false), 2000);
  };
  return (
    <button
      type="button"
      className="dg-icon-button"
      aria-label={copied ? "已复制" : label}
      title={label}
      onClick={(event) => copy(event.currentTarget)}
    >
      {copied ? <Icon name="check" /> : <Icon name="copy" />}
    </button>
  );
}
