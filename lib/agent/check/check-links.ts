import type { Evidence } from "./evidence";
import { LINK } from "./plain-text";
import type { Thread } from "./subjects";

const bare = (address: string): string => address.replace(/^https?:\/\/|\/$/g, "");

/** The first link that is neither its subject's own nor one that the owner wrote in a policy or a setting. */
export function falseLink(
  sentence: string,
  { items, rules, typed }: Evidence,
  { subject, named }: Thread,
): string | undefined {
  return sentence.match(LINK)?.find((link) => {
    // A shopper's e-mail address may be read back to them. A link that they pasted is not the shop's.
    const written = [...rules, ...(/^[\w.+-]+@/.test(link) ? typed : [])].flatMap(
      ({ text }) => text.match(LINK) ?? [],
    );
    const own = (named[0] ? subject : items).flatMap(({ links }) => links);
    return ![...own, ...written].some((address) => bare(address) === bare(link));
  });
}
