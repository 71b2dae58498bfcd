import type { ReactNode } from "react";
import { Icon } from "../messages/icon";
import type { PanelProps } from "./panel-props";
import { Failure, Waiting } from "./waiting";

/** The top of every conversation: privacy notice, greeting and, until the shopper speaks, the starters. */
export function Welcome({ chat, state }: PanelProps): ReactNode {
  const { panel, panelFailure, messages, outbox, connection } = state;
  const fresh = connection === "ok" && messages.length + outbox.length === 0;
  if (!panel)
    return panelFailure ? <Failure message={panelFailure} retry={chat.loadPanel} /> : fresh && <Waiting />;

  const { attributes } = chat.bridge;
  const starters = (attributes.starters?.split("|") ?? panel.starters)
    .map((text) => text.trim())
    .filter(Boolean);
  return (
    <>
      <p className="dg-hint dg-privacy">{panel.privacyNotice}</p>
      <div className="dg-message">
        <p className="dg-bubble">{attributes.greeting ?? panel.greeting}</p>
        {fresh && starters.length > 0 && (
          <div className="dg-card dg-starters">
            <b>猜您想问</b>
            {starters.map((text) => (
              <button key={text} type="button" className="dg-line" onClick={() => chat.press(text)}>
                <span className="dg-grow">{text}</span>
                <Icon name="right" />
              </button>
            ))}
          </div>
        )}
      </div>
    </>
  );
}
