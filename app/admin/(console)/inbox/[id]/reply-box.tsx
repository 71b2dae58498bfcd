"use client";
import { type KeyboardEvent, type ReactNode, useRef, useState, useTransition } from "react";
import type { SavedReply } from "@/db/console/saved-replies";
import type { ActionResult } from "@/lib/owner/console/forms";
import { PickButton, Picked, usePicking } from "@/lib/widget/messages/photos";
import { ActionForm } from "../../../_ui/action-form";
import { Button } from "../../../_ui/button";
import { TextArea } from "../../../_ui/fields";
import { draftForStaff, replyToShopper } from "../actions";
import { CardPicker, SavedReplies } from "./pickers";

const IME_KEY_CODE = 229;

/** Enter sends, except with Shift or when it picks an input method's candidate. */
function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const composing = event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;
  if (event.key !== "Enter" || event.shiftKey || composing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

const DRAFT_NOTES = {
  model: "这是模型起草的，请核对、修改后再发送。",
  data: "模型没有起草，这是店铺资料里的原文，请修改后再发送。",
  none: "没有可用的草稿：模型没有回答，店铺资料里也没有找到相关的内容。",
};

export function ReplyBox({ id, replies }: { id: string; replies: SavedReply[] }): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const [picker, setPicker] = useState<"replies" | "cards">();
  const [note, setNote] = useState("");
  const [drafting, startDrafting] = useTransition();
  const picking = usePicking(async (body) => {
    const response = await fetch(`/admin/attachments?${new URLSearchParams({ conversation: id })}`, {
      method: "POST",
      body,
    });
    const { url, error } = await response.json();
    return url ?? error;
  });

  /** Whatever has been typed stays. */
  const insert = (text: string): void => {
    if (!box.current) return;
    box.current.value = [box.current.value.trimEnd(), text].filter(Boolean).join("\n");
    box.current.focus();
    setPicker(undefined);
  };
  const draft = (): void =>
    startDrafting(async () => {
      const drafted = await draftForStaff(id).catch(() => undefined);
      setNote(drafted ? DRAFT_NOTES[drafted.text ? drafted.by : "none"] : "没能起草，请检查网络后再试。");
      if (drafted?.text) insert(drafted.text);
    });
  const send = async (form: FormData): Promise<ActionResult> => {
    if (picking.uploading > 0) return { ok: false, message: "图片还在上传，请稍等再发送。" };
    for (const url of picking.urls) form.append("photo", url);
    const result = await replyToShopper(form);
    if (result.ok) {
      picking.keep([]);
      setNote("");
    }
    return result;
  };
  const toggle = (name: typeof picker, label: string): ReactNode => (
    <button
      type="button"
      className="dg-chip"
      aria-expanded={picker === name}
      onClick={() => setPicker(picker === name ? undefined : name)}
    >
      {label}
    </button>
  );

  return (
    <div className="space-y-2">
      {picker && (
        <div className="space-y-2 rounded-xl border border-stone-200 bg-white p-3">
          {picker === "cards" ? <CardPicker id={id} /> : <SavedReplies replies={replies} onPick={insert} />}
        </div>
      )}
      <div className="dg-chips">
        {toggle("replies", "常用语")}
        {toggle("cards", "商品卡片")}
        <PickButton picking={picking} label="图片" />
        <button type="button" className="dg-chip" disabled={drafting} onClick={draft}>
          {drafting ? "正在起草…" : "起草回复"}
        </button>
      </div>
      <Picked picking={picking} />
      <p role="status" className="text-xs text-stone-600 empty:hidden">
        {note}
      </p>
      <ActionForm action={send} values={{ id }} sends="text" className="flex flex-wrap items-end gap-2">
        <TextArea
          ref={box}
          label="回复顾客"
          hideLabel
          name="text"
          rows={2}
          maxLength={2000}
          placeholder="回复顾客…"
          enterKeyHint="send"
          onKeyDown={sendOnEnter}
          onPaste={picking.onPaste}
          className="flex flex-1"
        />
        <Button variant="primary">发送</Button>
      </ActionForm>
    </div>
  );
}
