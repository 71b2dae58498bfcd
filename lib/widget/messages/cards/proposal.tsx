import { Fragment, type ReactNode, useState } from "react";
import type { ProposalCard } from "@/lib/protocol/parts";
import { useActions } from "../actions";
import { Icon } from "../icon";
import { Photos } from "../photos";
import { REQUEST_TONES } from "./order";
import { CardForm, RequestForm } from "./request-form";

function ParcelForm({ id, state, parcel, typedParcel }: ProposalCard): ReactNode {
  const actions = useActions();
  const { carrier, trackingNo } = typedParcel ?? parcel ?? {};
  const isDue = parcel?.trackingNo
    ? trackingNo?.toUpperCase() !== parcel.trackingNo
    : state === "approved" || !!trackingNo;
  return (
    <details key={parcel?.trackingNo} className="dg-fold" open={isDue}>
      <summary className="dg-fold-label">
        {parcel?.trackingNo ? "修改寄回单号" : "已寄回？填写快递单号"}
        <Icon name="down" />
      </summary>
      <CardForm
        label="寄回的快递"
        fields={[
          {
            name: "trackingNo",
            label: "快递单号",
            type: "text",
            required: true,
            maxLength: 40,
            initial: trackingNo,
          },
          {
            name: "carrier",
            label: "快递公司",
            type: "text",
            required: false,
            maxLength: 20,
            initial: carrier,
          },
        ]}
        button="登记单号"
        submit={(values) => actions?.changeProposal(id, "PATCH", values)}
      />
    </details>
  );
}

/** It takes two taps, since a withdrawn request must be filed anew. */
function Withdraw({ id }: ProposalCard): ReactNode {
  const actions = useActions();
  const [asked, setAsked] = useState(false);
  const [failure, setFailure] = useState<string>();
  const withdraw = async () => setFailure((await actions?.changeProposal(id, "DELETE"))?.message);
  return (
    <div className="dg-chips">
      <button type="button" className="dg-chip" onClick={() => setAsked(!asked)}>
        {asked ? "先不撤回" : "撤回申请"}
      </button>
      {asked && (
        <button type="button" className="dg-button" onClick={withdraw}>
          确定撤回
        </button>
      )}
      {failure && (
        <p className="dg-error" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}

export function ProposalView(card: ProposalCard): ReactNode {
  const { title, orderNo, terms, state, status, outcome, filed, parcel } = card;
  const actions = useActions();
  const isOpen = state === "filed" || state === "approved";
  const sent = parcel?.trackingNo
    ? [{ label: "寄回单号", value: `${parcel.carrier ?? ""} ${parcel.trackingNo}`.trim() }]
    : [];
  const answers = [...(filed?.answers ?? []), ...sent];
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
      {answers[0] && (
        <dl className="dg-facts dg-ruled">
          {answers.map(({ label, value }) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {filed?.photos[0] && <Photos urls={filed.photos} />}
      {outcome && <p className="dg-outcome">{outcome}</p>}
      {/* Proposing again changes what is filled in, and the form then starts from that. */}
      {state === "proposed" && <RequestForm key={JSON.stringify([card.items, card.fields])} {...card} />}
      {actions && isOpen && parcel && <ParcelForm {...card} />}
      {actions && state === "filed" && <Withdraw {...card} />}
    </div>
  );
}
