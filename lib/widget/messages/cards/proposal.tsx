import { type ReactNode, useState } from "react";
import type { ProposalCard } from "@/lib/protocol/parts";
import { type Refusal, useActions } from "../actions";
import { Field, formValues } from "./field";
import { REQUEST_TONES } from "./order";

export function ProposalView({
  id,
  title,
  orderNo,
  terms,
  fields,
  state,
  status,
  outcome,
}: ProposalCard): ReactNode {
  const actions = useActions();
  const [filing, setFiling] = useState(false);
  const [refusal, setRefusal] = useState<Refusal | null>(null);

  const file = async (form: HTMLFormElement) => {
    if (!actions || filing) return;
    setFiling(true);
    const refused = await actions.fileProposal(id, formValues(form));
    setRefusal(refused);
    setFiling(false);
    if (refused?.field) (form.elements.namedItem(refused.field) as HTMLElement | null)?.focus();
  };

  return (
    <div className="dg-card dg-proposal">
      <div className="dg-card-head">
        <b>{title}</b>
        <span className="dg-badge" data-tone={REQUEST_TONES[state]} aria-live="polite">
          {status}
        </span>
      </div>
      <p className="dg-hint">订单 {orderNo}</p>
      <ul className="dg-terms">
        {terms.map((term) => (
          <li key={term}>{term}</li>
        ))}
      </ul>
      {outcome && <p className="dg-outcome">{outcome}</p>}
      {state === "proposed" && (
        <form
          className="dg-form"
          aria-label={title}
          onSubmit={(event) => {
            event.preventDefault();
            file(event.currentTarget);
          }}
          // Enter in a field must not file a request: only the button does.
          onKeyDown={(event) => {
            if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
          }}
        >
          {fields.map((field) => (
            <Field
              key={field.name}
              {...field}
              error={refusal?.field === field.name ? refusal.message : undefined}
            />
          ))}
          {refusal && !fields.some(({ name }) => name === refusal.field) && (
            <p className="dg-error" role="alert">
              {refusal.message}
            </p>
          )}
          <button type="submit" className="dg-button dg-primary" disabled={!actions || filing}>
            {filing ? "正在提交…" : "确认提交"}
          </button>
        </form>
      )}
    </div>
  );
}
