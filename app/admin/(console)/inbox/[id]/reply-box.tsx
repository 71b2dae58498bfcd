"use client";
import type { KeyboardEvent, ReactNode } from "react";
import { TextArea } from "../../../_ui/fields";

const IME_KEY_CODE = 229;

/** Enter sends, except with Shift or when it picks an input method's candidate. */
function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const composing = event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
  if (event.key !== "Enter" || event.shiftKey || composing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function ReplyBox(): ReactNode {
  return (
    <TextArea
      label="回复顾客"
      hideLabel
      name="text"
      rows={2}
      maxLength={2000}
      placeholder="回复顾客…"
      enterKeyHint="send"
      onKeyDown={sendOnEnter}
      className="flex flex-1"
      required
    />
  );
}
