import type { ReactNode } from "react";
import type { DataPart, DataParts } from "@/lib/protocol/parts";
import { useActions } from "./actions";
import { CompareTable } from "./cards/compare-table";
import { FitView } from "./cards/fit";
import { HandoffView } from "./cards/handoff";
import { KitView } from "./cards/kit";
import { OrderView } from "./cards/order";
import { OrderForm, OrderList } from "./cards/order-lookup";
import { ProductRowView } from "./cards/product-row";
import { ProposalView } from "./cards/proposal";
import { QuoteView } from "./cards/quote";
import { Icon } from "./icon";

function Sources({ sources }: DataParts["source"]): ReactNode {
  return sources.map(({ question, answer, section }) => (
    <details key={question + answer} className="dg-fold dg-source">
      <summary className="dg-fold-label">
        <Icon name="book" />
        来源：{section ? `${question} · ${section}` : question}
        <Icon name="down" />
      </summary>
      <p className="dg-fold-body">{answer}</p>
    </details>
  ));
}

/** `latest`: the message is the conversation's last, so its questions can still be answered. */
export function DataPartView({ part, latest }: { part: DataPart; latest: boolean }): ReactNode {
  const actions = useActions();
  switch (part.type) {
    case "data-products":
      return <ProductRowView {...part.data} latest={latest} />;
    case "data-fit":
      return <FitView {...part.data} />;
    case "data-compare":
      return <CompareTable {...part.data} />;
    case "data-kit":
      return <KitView {...part.data} />;
    case "data-quote":
      return <QuoteView {...part.data} />;
    case "data-order":
      return <OrderView {...part.data} />;
    case "data-order-list":
      return <OrderList {...part.data} />;
    case "data-order-form":
      return (latest || !actions) && <OrderForm {...part.data} />;
    case "data-proposal":
      return <ProposalView {...part.data} />;
    case "data-source":
      return <Sources {...part.data} />;
    case "data-handoff":
      return <HandoffView {...part.data} />;
    case "data-choices":
      return (
        (latest || !actions) && (
          <div className="dg-chips dg-choices">
            {part.data.options.map(({ label, text }) => (
              <button
                key={label + text}
                type="button"
                className="dg-chip"
                disabled={!actions}
                onClick={() => actions?.send(text)}
              >
                {label}
              </button>
            ))}
          </div>
        )
      );
    case "data-notice":
      return (
        <p className="dg-notice">
          {part.data.text}
          {part.data.kind === "fresh-start" && actions && (
            <button type="button" className="dg-text-button" onClick={actions.newConversation}>
              开始新对话
            </button>
          )}
        </p>
      );
    case "data-status":
    case "data-reset":
      return null;
  }
}
