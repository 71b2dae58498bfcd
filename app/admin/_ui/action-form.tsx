"use client";
import { unstable_rethrow, useRouter } from "next/navigation";
import { type ReactNode, type SubmitEvent, useState, useTransition } from "react";
import type { ActionResult } from "@/lib/console/types";
import { Notice } from "./notice";
import { useToast } from "./toast";

interface ActionFormProps {
  action: (form: FormData) => Promise<ActionResult>;
  /** Sent as hidden fields. */
  values?: Record<string, string | number | undefined>;
  /** Asked before submitting. */
  confirm?: string;
  clearOnSuccess?: boolean;
  className?: string;
  children: ReactNode;
}

/** A form for a server action. Success shows a toast and reloads the page's data; failure keeps what was typed. */
export function ActionForm(props: ActionFormProps): ReactNode {
  const { action, values = {}, className = "space-y-3" } = props;
  const [error, setError] = useState("");
  const [pending, startTransition] = useTransition();
  const router = useRouter();
  const toast = useToast();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (pending || (props.confirm && !window.confirm(props.confirm))) return;
    const form = event.currentTarget;
    const fields = new FormData(form, event.nativeEvent.submitter);
    setError("");
    startTransition(async () => {
      const { ok, message } = await action(fields).catch((cause): ActionResult => {
        unstable_rethrow(cause);
        return { ok: false, message: "没有提交成功，填写的内容还在。请检查网络后再试一次。" };
      });
      if (!ok) return setError(message);
      if (props.clearOnSuccess) form.reset();
      toast({ text: message });
      router.refresh();
    });
  }

  return (
    // `action` serves a form submitted before the scripts have loaded.
    <form
      action={action as (form: FormData) => Promise<never>}
      onSubmit={submit}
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
