import { findLinks } from "./checks/links";
import { findMentions } from "./find-mentions";
import { isQuestion } from "./mood";
import { blank, holdsToken, plainText } from "./plain-text";
import type { Clause, Evidence, KnownProduct, KnownVariant, Mention, Subject, Thread } from "./types";

const SEVERAL =
  /[这那以上下面]{1,2}(?:[几两三四五六\d][款个件]|些)|[几两三四五六2-9]款|它们|两者|二者|全部|整套|这套/;
const ANOTHER = /另一|另外一|其他|其它|其余|别的|最便宜|最贵|最低|最高|便宜[些点的]|贵[些点的]|入门|高配/;
const THIS_ONE = /这[款个件]|该商品|此款|它(?!们)/;

export function openThread({ focus, products, orders }: Evidence): Thread {
  return {
    subject: focus
      ? { products: [focus], others: products.filter((other) => other !== focus), each: false }
      : { products, others: [], each: false },
    named: [],
    listed: new Map(),
    order: orders.length === 1 ? (orders[0] ?? null) : null,
    totals: [],
    sentence: "",
    reply: "",
  };
}

/** Who a clause starts out being about, before it names anyone. */
function carriedSubject(text: string, evidence: Evidence, { subject, named, reply }: Thread): Subject {
  const several = SEVERAL.exec(text)?.[0];
  if (several && !THIS_ONE.test(text)) {
    const ahead = /下/.test(several);
    const count = /两|二|2/.test(several) ? 2 : named.length;
    const row = evidence.shown.length > 0 ? evidence.shown : evidence.products;
    const exact = !ahead && (named.length >= 2 || count !== 2 || row.length === 2);
    const products = named.length >= 2 && !ahead ? named.slice(-count) : row;
    return { products, others: [], each: exact && /都|均|全部/.test(text) };
  }
  if (ANOTHER.test(text) && !THIS_ONE.test(text))
    return { products: evidence.products, others: [], each: false };
  if (THIS_ONE.test(text) || (reply === "" && evidence.shown.length <= 1)) return { ...subject, others: [] };
  return {
    ...subject,
    each: subject.each || (subject.products.length <= named.length && /都|均/.test(text)),
  };
}

function afterMention(
  subject: Subject,
  mention: Mention,
  previous: Mention | undefined,
  text: string,
): Subject {
  const { products, role, sku } = mention;
  const current = products.filter((product) => subject.products.includes(product));
  if (role === "rival") return subject;
  if (role !== "subject") {
    return current.length > 0 ? subject : { ...subject, others: [...subject.others, ...products] };
  }
  const between = previous?.role === "subject" ? text.slice(previous.end, mention.start) : "";
  if (/^[」”"》】]?(?:[和与及、+跟]|以及|还有)[「“"《【]?$/.test(between)) {
    return {
      products: [...new Set([...subject.products, ...products])],
      others: [],
      each: products.length === 1,
    };
  }
  // A bare noun (这款兔笼) goes on speaking of the one already in hand.
  const stays = products.length > 1 && current.length > 0 && !SEVERAL.test(text);
  if (stays)
    return {
      ...subject,
      products: current,
      others: subject.others.filter((other) => products.includes(other)),
    };
  return { products, others: [], each: subject.each && SEVERAL.test(text), sku };
}

/** Reads one clause against the reply so far, and moves the thread's subject and order on. */
export function readClause(
  raw: string,
  place: { end: string; heading: boolean },
  evidence: Evidence,
  thread: Thread,
): Clause {
  const plain = plainText(raw);
  const unlinked = blank(
    plain,
    findLinks(plain).map((link) => link.address),
  );
  const mentions = findMentions(unlinked, evidence, thread);
  const text = blank(
    unlinked,
    mentions.filter((mention) => mention.exact),
  );
  const opening = carriedSubject(text, evidence, thread);
  const subjects = [opening];
  mentions.forEach((mention, at) => {
    subjects.push(afterMention(subjects[at] ?? opening, mention, mentions[at - 1], text));
  });

  thread.subject = subjects.at(-1) ?? opening;
  thread.order = evidence.orders.find(({ orderNo }) => holdsToken(plain, plainText(orderNo))) ?? thread.order;
  for (const { products, role } of mentions) {
    const [product, second] = role === "subject" && products.length > 1 ? thread.subject.products : products;
    if (product && !second && role !== "hint" && !thread.named.includes(product)) thread.named.push(product);
  }
  return {
    raw,
    plain,
    text,
    question: isQuestion(text, place.end),
    heading: place.heading,
    mentions,
    subjectAt: (position) =>
      subjects[mentions.filter((mention) => mention.start < position).length] ?? opening,
    thread,
  };
}

/** The subject of the words at a span: the product named right beside them, or else the one in hand. */
export function subjectOf(clause: Clause, start: number, end: number): Subject {
  const named = clause.mentions.filter((mention) => mention.role !== "hint");
  const following = named.find((mention) => mention.start >= end);
  const preceding = named.findLast((mention) => mention.end <= start);
  if (
    following &&
    /^(?:的是?|就能买到|可以买)(?:这款|那款)?[「“"]?$/.test(clause.text.slice(end, following.start))
  ) {
    return { products: following.products, others: [], each: false, sku: following.sku };
  }
  if (
    preceding &&
    preceding.role !== "subject" &&
    /^[」”"]?[(:的]?$/.test(clause.text.slice(preceding.end, start))
  ) {
    return { products: preceding.products, others: [], each: false, sku: preceding.sku };
  }
  return clause.subjectAt(start);
}

/** The variants meant: those of a SKU, or of the colour or size named in `words`, or else all. */
export function variantsMeant(
  product: KnownProduct,
  { sku }: Pick<Subject, "sku">,
  words: string,
): KnownVariant[] {
  const isNamed = (label: string): boolean =>
    /^[a-z\d]+$/.test(label) ? holdsToken(words, label) : words.includes(label);
  const scores = product.variants.map(({ labels }) => labels.filter(isNamed).length);
  const best = Math.max(0, ...scores);
  const labelled = product.variants.filter((_, at) => best > 0 && scores[at] === best);
  const exact = product.variants.filter((variant) => variant.sku === sku);
  return [labelled, exact].find((variants) => variants.length > 0) ?? product.variants;
}

/** How a correction names its product: by title where the clause did, or where it could be mistaken. */
export function nameInCorrection(clause: Clause, product: KnownProduct): string {
  const inHand = clause.thread.subject.products.length === 1 && clause.thread.subject.others.length === 0;
  if (!inHand || clause.mentions.some((mention) => mention.role === "subject")) return `「${product.title}」`;
  return /^(?:$|如果|若|要是)/.test(clause.thread.sentence) && !clause.heading ? "这款" : "";
}
