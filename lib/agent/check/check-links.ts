import type { Evidence } from "./evidence";
import type { Thread } from "./subjects";

export const LINK = new RegExp(
  [
    "(?<=\\]\\()(?:[^()]|\\([^()]*\\))*(?=\\))",
    '(?:[a-z]{2,12}://|www\\.|mailto:|javascript:)[^\\s\\p{Script=Han}。、,“”「」【】<>()"|]*[a-z\\d/=#_-]',
    "(?<![a-z\\d.+-])(?:[\\w.+-]{1,64}@)?(?:[a-z\\d-]{1,63}\\.){1,5}(?:com|cn|net|org|top|xyz|shop|store|vip|cc|io|co|me|ly|link|site|app|info|example|test|[a-z]{2,}(?=/))(?![a-z])(?:/[\\w./?=&%#-]*)?",
    "(?<![\\w/\\p{Script=Han}])/[a-z]{3,}/[\\w./?=&%#-]+",
  ].join("|"),
  "gu",
);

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
