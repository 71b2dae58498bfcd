import { type ReactNode, useState } from "react";
import type { FormField, ProposalCard, RequestItem } from "@/lib/protocol/parts";
import { type Refusal, useActions } from "../actions";
import { PickButton, Picked, usePicking } from "../photos";
import { Field, formValues } from "./field";

const MOST_LISTED = 99;

interface FormProps {
  label: string;
  fields: FormField[];
  button: string;
  busy?: boolean;
  submit(values: Record<string, string>): Promise<Refusal | null> | undefined;
  before?: ReactNode;
  children?: ReactNode;
}

/** A form that only its button sends, and that shows a refusal beside the field at fault. */
export function CardForm({ label, fields, button, busy, submit, before, children }: FormProps): ReactNode {
  const actions = useActions();
  const [sending, setSending] = useState(false);
  const [refusal, setRefusal] = useState<Refusal | null>();

  const send = async (form: HTMLFormElement) => {
    if (sending || busy) return;
    setSending(true);
    const refused = await submit(formValues(form));
    setRefusal(refused);
    setSending(false);
    if (refused?.field) (form.elements.namedItem(refused.field) as HTMLElement | null)?.focus();
  };

  return (
    <form
      className="dg-form"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        send(event.currentTarget);
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
      }}
    >
      {before}
      {fields.map((field) => (
        <Field
          key={field.name}
          {...field}
          error={refusal?.field === field.name ? refusal.message : undefined}
        />
      ))}
      {children}
      {refusal && !fields.some(({ name }) => name === refusal.field) && (
        <p className="dg-error" role="alert">
          {refusal.message}
        </p>
      )}
      <button type="submit" className="dg-button dg-primary" disabled={!actions || sending || busy}>
        {sending ? "正在提交…" : button}
      </button>
    </form>
  );
}

function Items({
  items,
  onChange,
}: {
  items: RequestItem[];
  onChange(items: RequestItem[]): void;
}): ReactNode {
  const disabled = !useActions();
  const set = (id: string, quantity: number) =>
    onChange(items.map((item) => (item.id === id ? { ...item, quantity } : item)));
  return (
    <fieldset className="dg-field dg-items" disabled={disabled}>
      <legend>商品</legend>
      {items.map(({ id, title, quantity, most }) => (
        <div key={id} className="dg-line">
          <label>
            <input type="checkbox" checked={quantity > 0} onChange={() => set(id, quantity > 0 ? 0 : most)} />
            {title}
          </label>
          {most > 1 && quantity > 0 && (
            <select
              aria-label={`${title}的数量`}
              value={quantity}
              onChange={(event) => set(id, Number(event.currentTarget.value))}
            >
              {[...new Set([...Array(Math.min(most, MOST_LISTED)).keys(), quantity - 1, most - 1])].map(
                (below) => (
                  <option key={below} value={below + 1}>
                    {below + 1} 件
                  </option>
                ),
              )}
            </select>
          )}
        </div>
      ))}
    </fieldset>
  );
}

export function RequestForm({ id, title, fields, items: offered, photos }: ProposalCard): ReactNode {
  const actions = useActions();
  const [items, setItems] = useState(offered);
  const picking = usePicking(actions?.uploadPhoto, photos && actions?.lastPhotos());
  return (
    <div onPaste={photos && picking.onPaste}>
      <CardForm
        label={title}
        fields={fields.filter(({ name }) => !items || name !== "item")}
        button="确认提交"
        busy={picking.uploading > 0}
        submit={(values) => actions?.changeProposal(id, "POST", { values, items, photos: picking.urls })}
        before={items && <Items items={items} onChange={setItems} />}
      >
        {photos && actions && (
          <>
            <PickButton
              picking={picking}
              label={photos === "required" ? "添加图片（必填）" : "添加图片（选填）"}
            />
            <Picked picking={picking} actions={actions} />
          </>
        )}
      </CardForm>
    </div>
  );
}
