import { matchesOf, plainText, spanOf } from "../plain-text";
import type { Check, Evidence, Span } from "../types";

interface Link extends Span {
  address: Span;
  /** Present for a Markdown link. */
  label?: Span;
}

const LINK = new RegExp(
  [
    "!?\\[(?<label>[^\\]]*)\\]\\((?<target>(?:[^()]|\\([^()]*\\))*)\\)",
    '(?:[a-z]{2,12}://|www\\.|mailto:|javascript:)[^\\s\\p{Script=Han}。、“”「」【】<>()"|]*[a-z\\d/=#_-]',
    "(?<![a-z\\d])(?:[\\w.+-]+@)?(?:[a-z\\d-]+\\.)+(?:com|cn|net|org|top|xyz|shop|store|vip|cc|io|co|me|ly|link|site|app|info|example|test|[a-z]{2,}(?=/))(?![a-z])(?:/[\\w./?=&%#-]*)?",
    "(?<![\\w/\\p{Script=Han}])/[a-z]{3,}/[\\w./?=&%#-]+",
  ].join("|"),
  "dgu",
);

export function findLinks(plain: string): Link[] {
  if (!/[./:(]/.test(plain)) return [];
  return matchesOf(plain, LINK).map((match) => {
    const [label, target] = [match.indices?.groups?.label, match.indices?.groups?.target].map(
      (range) => range && { start: range[0], end: range[1] },
    );
    return { ...spanOf(match), address: target ?? spanOf(match), label };
  });
}

const bare = (address: string): string => address.replace(/^https?:\/\/|\/$/g, "");

function isOwners(address: string, { ownerText, shopperText }: Evidence): boolean {
  // A shopper's e-mail address may be read back to them. A link that they pasted is not the shop's.
  const sources = /^[\w.+-]+@/.test(address) ? `${ownerText}\n${shopperText}` : ownerText;
  return findLinks(sources).some(
    (link) => bare(sources.slice(link.address.start, link.address.end)) === bare(address),
  );
}

/** A link passes when it is a known product's own, or the owner wrote it in a policy or a setting. */
export const checkLinks: Check = (clause, evidence) =>
  findLinks(clause.plain).flatMap(({ start, end, address, label }) => {
    const written = clause.plain.slice(address.start, address.end);
    const { products, others } = clause.subjectAt(address.start);
    const owners = evidence.products.filter(({ variants }) =>
      variants.some(({ links }) => links.some((link) => bare(plainText(link)) === bare(written))),
    );
    const inHand =
      clause.thread.named.length === 0 || owners.some((owner) => [...products, ...others].includes(owner));
    if (owners.length > 0 ? inHand : isOwners(written, evidence)) return [];
    const words = label ? clause.plain.slice(label.start, label.end) : "";
    const namesProduct = clause.mentions.some(
      (mention) => mention.role === "subject" && mention.start < address.start,
    );
    const [product] = products;
    if (!product || products.length > 1 || !namesProduct || !label)
      return [{ kind: "link" as const, replacement: "" }];
    return [
      {
        kind: "link" as const,
        span: { start, end },
        replacement: /链接|点击|购买|详情|这里|查看/.test(words) ? "" : product.title,
      },
    ];
  });
