// Recuts the dictionary's words by the catalogue's, from the end, and finds those that name a thing. The index's
// kinds do anywhere; any other noun does only where a thing is asked for.
import type { Segmenter } from "@/db/database";
import { isThingLike } from "@/db/search/kinds";
import { aspectsIn } from "../language/aspects";
import { isContent, isNoun } from "../language/words";
import { COLOUR, isColour } from "../search/has-word";
import { intersect, unite, type Vocabulary } from "../search/vocabulary";
import { around, type Term, textOf } from "./terms";

/** Particles, pronouns and the commonest verbs, which are part of no name. */
const LOOSE = /^[的了吗呢吧啊呀嘛么哈不我你这那哪个有是要买卖想看来找和跟与给在都就还也没冇嘞用能款啥]$/;
const ASKS_BEFORE = /(?:[有卖买找要来缺看换和跟与、]|推荐|还是|[配备加]一?个)[^给送]*$/;
const ASKS_AFTER =
  /^(?:你们?家?|店里|这[里边儿]?|[还也都各的 ]){0,3}(?:([有卖](?:[没不吗么嘛吧货卖的冇 ]|$))|[有要想来看哪最呢和跟与、]|是哪|多少钱|推荐|不要|怎么卖|分别)/;
/** With one of these right before it, any noun is a thing. */
const ASKS_PLAINLY = /(?:有|卖|买[一两]?.?)(?:.{1,8}的)?$/;
const MOST_JOINED = 4;

/** The last `count` terms of a run, as one. */
type Joined = { count: number } & Partial<Term>;

const joins = (term: Term): boolean =>
  term.tag === "eng"
    ? /^[a-z]+$/.test(term.text)
    : term.tag !== "x" &&
      !term.brand &&
      !LOOSE.test(term.text) &&
      (!term.text[1] || term.known || isContent(term));

/** How a run is asked for: not at all, perhaps (…多少钱, or with nothing but its description), or plainly (有…吗). */
function askingOf(terms: Term[], run: Term[]): 0 | 1 | 2 {
  const last = run.at(-1) as Term;
  const [before, after] = around(terms, last);
  const follows = ASKS_AFTER.exec(
    after.trim() || textOf(terms.filter(({ clause }) => clause === last.clause + 1)),
  );
  const bare = terms.every(
    (term) => term.clause !== last.clause || joins(term) || /^(?:x|nz|eng|uj)$/.test(term.tag),
  );
  if (/^(?:.?的(?!.{0,2}(?:价|多少))|\d(?![\d.g])|[a-z]{1,5}\d)/.test(after)) return 0;
  if (
    follows?.[1] ||
    run.length === terms.length ||
    run.some((term) => ASKS_PLAINLY.test(around(terms, term)[0]))
  )
    return 2;
  return follows ||
    ASKS_BEFORE.test(before) ||
    (bare && (last.known || terms[0]?.clause === terms.at(-1)?.clause))
    ? 1
    : 0;
}

/** The kind that a run ends in. A lone character before it joins the name; a whole word only describes it. */
async function kindAtEnd(vocabulary: Vocabulary, run: Term[], asked: boolean): Promise<Joined | undefined> {
  const { isKind, ofKind, mentioning, namesAttribute } = vocabulary;
  const names = async (word: string): Promise<boolean> =>
    (isKind(word) || (asked && !!word[1] && !namesAttribute(word))) && !!(await ofKind(word))[0];
  let best: Joined | undefined;
  for (let count = 1; count <= run.length; count++) {
    const [text, first] = [textOf(run.slice(-count)), run.at(-count)?.text ?? ""];
    if (best?.kind && first[1]) {
      if (best.kind[1]) break;
      const described = intersect(await ofKind(best.kind), mentioning(first));
      if (!(await names(text)) || (await ofKind(text)).length < described.length) break;
    }
    const whole = await names(text);
    // A noun may drop its suffix, unless titles use the whole of it for something else.
    const stem = text.replace(/(?<=.)[子头儿具类]$/, "");
    const uses = text.endsWith("头")
      ? unite([mentioning(text), vocabulary.describing(text)])
      : mentioning(text);
    const drops = stem !== text && isKind(stem) && !namesAttribute(text) && !aspectsIn(text)[0];
    if (drops && (whole || intersect(uses, await ofKind(stem)).length * 2 >= uses.length))
      best = { count, kind: stem };
    else if (whole) best = { count, kind: text };
  }
  // Before a kind of one character, whatever stands there makes the name.
  const before = run.at(-2);
  const isPart = best?.kind === run.at(-1)?.text && !best?.kind?.[1] && /^[nvaz]/.test(before?.tag ?? "");
  return isPart ? { ...best, count: 2, rest: before?.text } : best;
}

/** A thing that the catalogue lacks by that name may be a slip for, a sort of, or short for one that it has. */
function strangerAtEnd(
  vocabulary: Vocabulary,
  segmenter: Segmenter,
  run: Term[],
  asked: number,
): Joined | undefined {
  const last = run.at(-1) as Term;
  for (let count = run.length; count > 0; count--) {
    const text = textOf(run.slice(-count));
    const meant =
      !vocabulary.mentioning(text)[0] && (text[2] || isNoun(last)) && vocabulary.kindSounding(text);
    if (
      meant &&
      text[1] &&
      (text === textOf(run) && asked > 1 ? true : [...text].some((each) => meant.includes(each)))
    )
      return { count, text: meant, kind: meant };
  }
  const count = !last.text[1] && run[1] ? 2 : 1;
  const name = textOf(run.slice(-count));
  const thingLike =
    !(last.text[1] && /^[vc]/.test(last.tag)) && isThingLike(segmenter, { word: last.text, tag: last.tag });
  const isAspect =
    isColour(name) ||
    !isContent({ text: name, tag: "n" }) ||
    vocabulary.namesAttribute(name) ||
    aspectsIn(`有${name}`).some(({ words }) => words.some((word) => word.endsWith(name)));
  if (
    isAspect ||
    !(
      thingLike ||
      (asked &&
        name[1] &&
        (isNoun(last) || (count > 1 && asked > 1 && !/^[avd]/.test(last.tag))) &&
        !(last.known && last.tag === "eng"))
    )
  )
    return undefined;
  const cut = [...name].findIndex(
    (_, at) => at > 0 && vocabulary.isKind(name.slice(at)) && (asked || !!name[at + 1]),
  );
  if (cut > 0) return { count, kind: name.slice(cut), rest: name.slice(0, cut) };
  if (asked < (thingLike || last.known ? 1 : 2) || !(name[1] || isNoun(last))) return undefined;
  const shortened = vocabulary.kindShortenedTo(name.slice(-1));
  if (shortened && !last.text[1]) return { count: 1, kind: shortened };
  // A name in titles that is no common noun is a maker's or a line's.
  return last.known && last.text[1] && !thingLike && last.tag !== "n" ? undefined : { count, unsold: true };
}

/** A word of the catalogue's, or a colour, that the dictionary gives in scraps. */
function wordAtEnd(vocabulary: Vocabulary, run: Term[]): Joined | undefined {
  for (let count = run.length; count > 1; count--) {
    const text = textOf(run.slice(-count));
    const wholes = run.slice(-count).filter((term) => term.text[1]);
    if (COLOUR.exec(text)?.[0] === text) return { count };
    if (
      text.length < (wholes[0] ? 4 : 5) &&
      !vocabulary.isKind(wholes[0]?.text ?? "") &&
      vocabulary.mentioning(text)[0]
    )
      return { count };
  }
  return undefined;
}

/** The terms, with each of the catalogue's words as one. In `keywords`, every noun counts as asked for. */
export async function findThings(
  vocabulary: Vocabulary,
  segmenter: Segmenter,
  terms: Term[],
  keywords: boolean,
): Promise<Term[]> {
  const found: Term[] = [];
  for (let end = terms.length; end > 0; ) {
    const last = terms[end - 1] as Term;
    const near = terms.slice(Math.max(0, end - MOST_JOINED), end);
    const run = near.slice(near.findLastIndex((term) => term.clause !== last.clause || !joins(term)) + 1);
    const [next] = found;
    const describes =
      next?.clause === last.clause &&
      (next.kind || next.unsold) &&
      !/^(?:都|各|分别)/.test(found[1]?.text ?? "");
    const asked = !run[0] || describes ? 0 : keywords ? 1 : askingOf(terms, run);
    const [kind, word] = run[0]
      ? [await kindAtEnd(vocabulary, run, asked > 0), wordAtEnd(vocabulary, run)]
      : [];
    // A lone character is a kind only at the end of a name, and not as a measure word.
    const isScrap =
      kind &&
      !kind.kind?.[1] &&
      !last.text[1] &&
      (describes ||
        (/^[mq]/.test(run.at(-2)?.tag ?? "") && /^[qp]/.test(last.tag)) ||
        ((!asked || /^[带送装]$/.test(last.text)) && !run.at(-2)?.known && last.tag !== "n"));
    const { count = 1, ...read }: Partial<Joined> =
      (!isScrap && kind) || word || (run[0] && strangerAtEnd(vocabulary, segmenter, run, asked)) || {};
    const text = textOf(terms.slice(end - count, end));
    found.unshift(
      count > 1 || Object.keys(read)[0]
        ? {
            text,
            tag: "n",
            clause: last.clause,
            known: !!read.kind || !!vocabulary.mentioning(text)[0],
            ...read,
          }
        : last,
    );
    end -= count;
  }
  return found;
}
