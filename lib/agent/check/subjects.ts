// Which products each clause of a reply speaks of. A citation settles it; otherwise parts of titles do.
import { UNIT } from "@/db/shop/search/units";
import { parseNumber } from "@/lib/shop/language/numerals";
import type { Evidence, Item } from "./evidence";

/** A citation, as it stands in a plain text: the product's place among the evidence's, as one private character. */
export const markOf = (at: number): string => String.fromCharCode(0xe000 + at);
const MARK = /[\ue000-\uf8ff]/g;

export interface Clause {
  /** In plain form, without citations. */
  text: string;
  /** The products that it may be about, with their variants. */
  subject: Item[];
  /** Further products that a figure in it may be of, since it cites none and may have turned to one of them. */
  possible: Item[];
  /** The products that it names itself, one list for each name. */
  names: Item[][];
  /** Where in the text it cites a listing. */
  marks: { at: number; item: Item }[];
}

/** What the reply has spoken of so far. */
export interface Thread {
  subject: Item[];
  named: Item[];
  /** The same in order, one list for each product: the listing cited, or else those that its name may mean. */
  mentions: Item[][];
  /** Its last words, which say what a bare figure is of. */
  said: string;
}

/** A stretch of a clause that some titles hold. */
interface Run {
  text: string;
  start: number;
  end: number;
  items: Item[];
}

const ORDINAL = /第([一二三四五六1-6])[款个件种]|([前后])者/g;
const PLURAL =
  /[两三四几][款个种样件者]|都|均|分别|各|其[他余它]|另[外一]|别的|这些|它们|刚才|之前|之间|不等/;
const MEASURE = new RegExp(`(?<![a-z\\d])[\\d.+]{1,12}${UNIT}`, "g");
const SURE_RUN = 4;
const LONGEST_RUN = 60;
const REMEMBERED = 60;

export const familyOf = ({ items }: Evidence, some: Item[]): Item[] =>
  items.filter((item) => some.some(({ family }) => family === item.family));

const isWordy = (character = ""): boolean => /[a-z\d]/.test(character);

/** Several characters, or a code, apart from any measures. */
function isName(run: string): boolean {
  const words = run.replace(MEASURE, "");
  return (words.match(/\p{L}/gu)?.length ?? 0) >= SURE_RUN || /[a-z]\d|\d[a-z]|\p{Script=Han}\d/u.test(words);
}

function runsIn(text: string, { items, devicesIn }: Evidence): Run[] {
  const runs: Run[] = [];
  const names = items.map(({ name }) => name).join("\n");
  for (let start = 0; start < text.length - 1; start++) {
    if (/[a-z\d.]/.test(text[start - 1] ?? "") && isWordy(text[start])) continue;
    const pair = text.slice(start, start + 2);
    if (!pair.includes(" ") && !names.includes(pair)) continue;
    let longest: Run | undefined;
    for (
      let end = start + 2, left = items;
      left[0] && end <= Math.min(text.length, start + LONGEST_RUN);
      end++
    ) {
      const run = text.slice(start, end);
      const bare = run.replaceAll(" ", "");
      left = left.filter(({ name }) => name.includes(run) || (run !== bare && name.includes(bare)));
      const whole = !(isWordy(text[end - 1]) && isWordy(text[end])) && /\p{L}/u.test(run);
      if (left[0] && whole) longest = { text: run, start, end, items: left };
    }
    if (!longest) continue;
    start = longest.end - 1;
    // A device's name alone is the shopper's device, and not the product that is made for it.
    const goods = /^的?(\p{Script=Han}{2})/u.exec(text.slice(longest.end))?.[1] ?? "\0";
    const isDevice = isWordy(longest.text.at(-1)) && devicesIn(longest.text)[0];
    if (!isDevice || longest.items.some(({ name }) => name.includes(goods))) runs.push(longest);
  }
  return runs;
}

/** Neighbouring runs that some title has both of are one name: 半包的兔笼. */
function namesIn(text: string, evidence: Evidence): Run[] {
  const names: Run[] = [];
  for (const run of runsIn(text, evidence)) {
    const last = names.at(-1);
    const shared = last?.items.filter((item) => run.items.includes(item)) ?? [];
    if (last && shared[0] && /^[^和与或比跟、+加]{0,3}$/.test(text.slice(last.end, run.start)))
      Object.assign(last, { text: last.text + run.text, end: run.end, items: shared });
    else names.push(run);
  }
  return names;
}

/** Reads a sentence's clauses in order, and moves the thread on. */
export function readClauses(sentence: string, evidence: Evidence, thread: Thread): Clause[] {
  const { items, shown } = evidence;
  // A table's row that names nothing is about the products in its columns.
  let inRow = false;
  let isCited = false;
  thread.said = thread.said.slice(-REMEMBERED) + sentence;
  return sentence.split(/[,;|。!\n]|(?<=\?)/).map((written, place, parts) => {
    const marked = written.replace(/(?<=[a-z\d])[\ue000-\uf8ff]{1,9}(?=[a-z\d])/g, " $&");
    const text = marked.replace(MARK, "");
    const marks = [...marked.matchAll(MARK)].flatMap(({ 0: mark, index }, count) => {
      const item = items[mark.charCodeAt(0) - 0xe000];
      return item ? { at: index - count, item } : [];
    });
    const cited = marks.map(({ item }) => [item]);
    const counted = [...text.matchAll(ORDINAL)].map(([, number]) =>
      number ? shown.slice((parseNumber(number) ?? 1) - 1).slice(0, 1) : thread.named,
    );
    // Words that the record at hand has too only describe that product further.
    const isNews = (run: Run): boolean =>
      run.items.length < items.length &&
      (thread.named.length === 0 ||
        !thread.subject.some(({ facts }) => facts.some((fact) => fact.text.includes(run.text))));
    const all = namesIn(text, evidence);
    const runs = all.filter((run) => isNews(run) || run.items.length === 1);
    const sure = runs.filter((run) => /^[的款版]/.test(text.slice(run.end)) || isName(run.text));
    // Beside a citation, other words of a title are only the rest of that name.
    const uncited = (cited[0] && !/[和与或比跟、]/.test(text) ? [] : sure)
      .map((run) => run.items)
      .filter((some) => !cited.flat().some((item) => some.includes(item)));
    const names = [...cited, ...counted, ...uncited]
      .filter(({ length }) => length > 0)
      .map((some) => familyOf(evidence, some));

    // In a sentence that has cited its product, further words of a title may as well describe that one.
    isCited ||= !!cited[0];
    const keeps =
      (isCited && !cited[0]) ||
      names.length === 0 ||
      /比|同|一样/.test(text) ||
      /[装用放接挂][在到]/.test(text.slice(0, sure[0]?.start)) ||
      (!cited[0] && sure.every((run) => !isNews(run)));
    thread.subject = [
      ...new Set([...(keeps && (thread.named[0] || !names[0]) ? thread.subject : []), ...names.flat()]),
    ];
    thread.named = [...new Set([...thread.named, ...names.flat()])];
    for (const some of [...cited, ...names.slice(cited.length)])
      if (!some.every((item) => thread.mentions.flat().includes(item)) && (cited.includes(some) || !cited[0]))
        thread.mentions.push(some);
    const several =
      (PLURAL.test(text) || (sentence.startsWith("|") && !inRow && !names[0])) && names.length < 2;
    const beyond = /其|另|别的|[这那].[款个]|刚才|之[前间]|不等/.test(text) || !thread.named[0];
    const others = several ? [...thread.named, ...(beyond ? items : [])] : [];
    inRow ||= !!names[0];
    if (others[0] && !names[0]) thread.subject = others;
    const subject = familyOf(evidence, [
      ...thread.subject,
      ...others,
      ...runs.flatMap((run) => (names[0] || isCited ? [] : run.items)),
    ]);
    // Only a clause that goes straight on from a citation is sure to be about that product.
    const follows = parts.slice(0, place).join().length + 1;
    const goesOn = isCited && !/;[^\ue000-\uf8ff]*$/.test(sentence.slice(0, follows));
    const turned =
      /刚才|之前|另有/.test(text) || (/那[款个台两]/.test(text) && !names[0])
        ? items
        : goesOn || names[0]
          ? []
          : thread.named;
    const hinted = all.flatMap((run) =>
      /\d/.test(run.text) && /^.?[的款版]/.test(text.slice(run.end)) ? run.items : [],
    );
    const possible = cited[0]
      ? []
      : [...turned, ...hinted, ...(goesOn ? [] : runs.flatMap((run) => run.items))];
    return { text, subject, possible: familyOf(evidence, possible), names, marks };
  });
}

/** Of each product, the variants that some words say most of, by colour or size; or else all. */
export function variantsMeant(items: Item[], words: string): Item[] {
  const codes: string[] = words.match(/[a-z\d.]+/g) ?? [];
  const said = ({ labels }: Item): number =>
    labels.filter((label) =>
      isWordy(label.at(-1)) ? codes.includes(label) : words.includes(label.replace(/(?<=..)色$/, "")),
    ).length;
  const counts = items.map(said);
  return items.filter(
    (item, at) =>
      !item.labels[0] ||
      items.every(
        (other, place) => other.family !== item.family || (counts[place] ?? 0) <= (counts[at] ?? 0),
      ),
  );
}
