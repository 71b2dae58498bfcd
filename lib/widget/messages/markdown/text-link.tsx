import type { ReactNode } from "react";
import { useActions, webAddress } from "../actions";

export function TextLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  const href = webAddress(to, useActions()?.origin);
  if (!href) return children;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Plain text whose web addresses can be tapped. An address ends where Chinese or a full stop begins. */
export function linkify(text: string): ReactNode[] {
  return text.split(/(https?:\/\/[\w\-.~:/?#@!$&+,;=%]*[\w/=#])/).map((piece, index) =>
    index % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of a text never change places
      <TextLink key={index} to={piece}>
        {piece}
      </TextLink>
    ) : (
      piece
    ),
  );
}
