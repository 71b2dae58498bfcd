// Fills a request's form with what the shopper has already said. They see it, and may change it, before they file it.
import type { RequestDraft } from "@/db/schema/chat/conversation-state";
import { normalize } from "@/db/shop/search/normalize";
import { formatDate } from "@/lib/config/time-zone";
import type { FormField, RequestItem } from "@/lib/protocol/parts";
import { cutText } from "@/lib/protocol/text";
import { counted, countsIn } from "../language/counts";
import { comingDay } from "../language/days";
import { itemsNamed } from "../orders/named-items";
import type { Shop } from "../shop";

export interface Told extends RequestDraft {
  /** The shopper's messages on this matter, newest last. A model is never given their phone numbers, so those come from here. */
  texts: string[];
}

/** The items with the quantities that were asked for. One that stands alone is chosen whole. */
export function prefillItems(
  shop: Shop,
  items: RequestItem[],
  said: Told,
  wholeByDefault: boolean,
): RequestItem[] {
  const wanted = new Map<RequestItem, number | undefined>();
  for (const { name, quantity } of (said.items ?? []).map(counted)) {
    const exact = items.filter(({ id }) => id.toLowerCase() === name.toLowerCase());
    for (const item of exact[0] ? exact : itemsNamed(shop, items, name)) wanted.set(item, quantity);
  }
  for (const text of said.texts.toReversed().map(normalize)) {
    if (wanted.size > 0) break;
    const clauses = text.split(/[,。;!?\n]|(?<=\P{ASCII}) | (?=\P{ASCII})/u);
    // 甲留着 and 乙不退 name what stays.
    const stays = (clause: string): boolean =>
      /留[着下一]|保留|不用?[退换装修]|没问题|还要|照[常发]|继续发|正常发/.test(clause);
    const [kept, going] = [clauses.filter(stays), clauses.filter((clause) => !stays(clause))];
    const named = itemsNamed(shop, items, going.join(" "));
    const others = items.filter((item) => !itemsNamed(shop, items, kept.join(" ")).includes(item));
    const counts = countsIn(going.join(" "));
    const meant = named[0]
      ? named
      : others.length < items.length
        ? others
        : counts[0] && !items[1]
          ? items
          : [];
    for (const item of meant) {
      const own = meant[1] ? going.filter((clause) => itemsNamed(shop, items, clause).includes(item)) : going;
      wanted.set(item, countsIn(own.join(" ")).at(-1)?.count);
    }
  }
  const isWhole =
    wanted.size === 0 && (wholeByDefault || !items[1] || /[全都][部退换]|整单/.test(said.texts.at(-1) ?? ""));
  return items.map((item) => ({
    ...item,
    quantity: isWhole || wanted.has(item) ? Math.min(item.most, wanted.get(item) ?? item.most) : 0,
  }));
}

const pairsOf = (text: string): string[] => [...text].slice(1).map((one, at) => text[at] + one);

/** The one option that has most in common with the words. */
function optionIn(options: string[], text: string): string | undefined {
  const scores = options.map((option) => {
    const pairs = pairsOf(normalize(option));
    return (
      pairs.filter((pair) => text.includes(pair)).length / (pairs.length || 1) +
      Number(text.includes(normalize(option)))
    );
  });
  const best = Math.max(...scores);
  return best >= 0.5 && scores.filter((score) => score === best).length === 1
    ? options[scores.indexOf(best)]
    : undefined;
}

const PATTERNS: Record<string, RegExp> = {
  tel: /(?<![\dA-Za-z])1[3-9]\d[ -]?\d{4}[ -]?\d{4}(?!\d)/,
  email: /[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}/,
  taxNo: /(?<![\dA-Za-z])9[\dA-Z]{17}(?![\dA-Za-z])/,
  address:
    /(?<=^|[到成是为:, ]|地址(?![改换填写错是:]))(?![到成是为]|.{0,8}(?:地址|[改寄换送][到成]))\p{Script=Han}{2,8}?[省市区县][^\s,。;]{5,80}/u,
};
/** A message this short asks for the form, and tells nothing for it. */
const BARE_REQUEST = 8;

/** What a field's own shape, or its label followed by a value, shows in one message. */
function valueIn(
  { name, label, type, options }: FormField,
  typed: string,
  today: string,
): string | undefined {
  const text = typed.normalize("NFKC");
  if (options) return optionIn(options, normalize(text));
  if (type === "date") return comingDay(normalize(text), today);
  const pattern = PATTERNS[type] ?? (name === "taxNo" || name === "address" ? PATTERNS[name] : undefined);
  if (pattern) return pattern.exec(text)?.[0];
  const at = text.lastIndexOf(label.slice(-2));
  const labelled =
    at < 0
      ? undefined
      : /^(?:[是为写填开: ]|改成){1,3}([^\s,。;]{2,})|^([\w@.-]{5,}|[^\s,。;]{6,})/.exec(text.slice(at + 2));
  if (labelled) return labelled[1] ?? labelled[2];
  if (name === "wanted") return /换(?:成|一?个|一?件)([^\s,。;吧吗]{2,})/.exec(text)?.[1];
  return /账号/.test(label) ? (PATTERNS.email?.exec(text) ?? PATTERNS.tel?.exec(text))?.[0] : undefined;
}

/** What a model has put as 栏目：内容 comes first. One for a field that the form lacks goes into its free text. */
export function prefillValues(
  shop: Shop,
  fields: FormField[],
  { details = [], texts }: Told,
): Record<string, string> {
  const today = formatDate(shop.now(), shop.settings.timeZone);
  const free = fields.find(({ type, name }) => type === "textarea" && name !== "address");
  const values = new Map<FormField, string>();
  const rest: string[] = [];
  for (const detail of details.filter((each) => !each.includes("**"))) {
    const at = detail.search(/[:：=]/);
    const [label, value] = [detail.slice(0, Math.max(0, at)).trim(), detail.slice(at + 1).trim()];
    const field = label
      ? fields.find((each) => each.name === label || each.label.includes(label) || label.includes(each.label))
      : undefined;
    const fitted = field && (field.options || field.type === "date" ? valueIn(field, value, today) : value);
    if (field && fitted && field !== free) values.set(field, fitted);
    else rest.push(value);
  }
  for (const field of fields.filter((each) => each !== free && !values.has(each))) {
    const value = texts.map((text) => valueIn(field, text, today)).findLast(Boolean);
    if (value) values.set(field, value);
  }
  const told = details[0]
    ? rest
    : texts.filter((text) => text.length > BARE_REQUEST || (free?.required && texts[1]));
  if (free && told[0]) values.set(free, told.join("；"));
  return Object.fromEntries(
    [...values].map(([{ name, maxLength = 200 }, value]) => [name, cutText(value, maxLength)]),
  );
}
