"use client";
import { unstable_rethrow, useRouter } from "next/navigation";
import { type ReactNode, type SubmitEvent, useRef, useState, useTransition } from "react";
import type { ActionResult } from "@/lib/owner/console/forms";
import { Notice } from "./page-parts";
import { useToast } from "./toast";

interface ActionFormProps {
  action: (form: FormData) => Promise<ActionResult>;
  /** Sent as hidden fields. */
  values?: Record<string, string | number | undefined>;
  /** Asked before submitting. */
  confirm?: string;
  /** Unless more has been typed meanwhile. */
  clearOnSuccess?: boolean;
  /** The name of a box that is emptied at once, for the next message, and gets its text back if sending fails. */
  sends?: string;
  className?: string;
  children: ReactNode;
}

/** A form for a server action. Success shows a toast and reloads the page's data; failure keeps what was typed. */
export function ActionForm(props: ActionFormProps): ReactNode {
  const { action, values = {}, className = "space-y-3" } = props;
  const [error, setError] = useState("");
  const [pending, startTransition] = useTransition();
  const typedSince = useRef(false);
  const router = useRouter();
  const toast = useToast();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (pending || (props.confirm && !window.confirm(props.confirm))) return;
    const form = event.currentTarget;
    const fields = new FormData(form, event.nativeEvent.submitter);
    const box = props.sends ? (form.elements.namedItem(props.sends) as HTMLTextAreaElement) : undefined;
    const sent = box?.value;
    if (box) box.value = "";
    typedSince.current = false;
    setError("");
    startTransition(async () => {
      const { ok, message } = await action(fields).catch((cause): ActionResult => {
        unstable_rethrow(cause);
        return { ok: false, message: "没有提交成功，填写的内容还在。请检查网络后再试一次。" };
      });
      if (!ok && box) box.value = [sent, box.value].filter(Boolean).join("\n");
      if (!ok) return setError(message);
      if (props.clearOnSuccess && !typedSince.current) form.reset();
      toast({ text: message });
      router.refresh();
    });
  }

  return (
    // `action` serves a form submitted before the scripts have loaded.
    <form
      action={action as (form: FormData) => Promise<never>}
      onSubmit={submit}
      onInput={() => {
        typedSince.current = true;
      }}
      aria-busy={pending}
      className={`aria-busy:cursor-progress aria-busy:opacity-60 aria-busy:[&_button]:pointer-events-none ${className}`}
    >
      {Object.entries(values).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value ?? ""} />
      ))}
      {props.children}
      {error && <Notice tone="bad">{error}</Notice>}
    </form>
  );
}
