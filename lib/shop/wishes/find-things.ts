// Recuts the dictionary's words by the catalogue's, from the end, and finds those that name a thing. The index's
// kinds do anywhere; any other noun does only where a thing is asked for.
import { setImmediate } from "node:timers/promises";
import { aspectsIn } from "../language/aspects";
import { isContent, isNoun } from "../language/words";
import { COLOUR, isColour } from "../search/has-word";
import { intersect, type Vocabulary } from "../search/vocabulary";
import { around, type Term, textOf } from "./terms";

/** Particles, pronouns and the commonest verbs, which are part of no name. */
const LOOSE = /^[的了吗呢吧啊呀嘛么哈不我你这那哪个有是要买卖想看来找和跟与给在都就还也没冇嘞用能款啥]$/;
const ASKS_BEFORE = /(?:[有卖买找要来缺看换和跟与、+]|推荐|还是|[配备加]一?个)[^给送]*$/;
const ASKS_AFTER =
  /^(?:你们?家?|店里|这[里边儿]?|[还也都各的 ]){0,3}(?:([有卖](?:[没不吗么嘛吧货卖的冇 ]|$))|[有要想来看哪最呢和跟与、+]|是哪|多少钱|推荐|不要|怎么卖|分别)/;
const ASKS_PLAINLY = /(?:有|卖|买[一两]?.?)(?:.{1,8}的)?$/;
/** What follows a noun that only describes something, or is part of a model's name. */
const DESCRIBES = /^(?:.?的(?!.{0,2}(?:价|多少))|\d(?![\d.g])|[a-z]{1,5}\d)/;
const MOST_JOINED = 4;
/** After so many terms, other shoppers get a turn. */
const AT_A_STRETCH = 200;

/** The terms that may make one name. It is asked for not at all, perhaps (…多少钱), or plainly (有…吗). */
type Run = { terms: Term[]; last: Term; asked: 0 | 1 | 2 };
/** The last `count` terms of a run, as one. */
type Joined = ({ count: number } & Partial<Term>) | undefined;

function joins({ text, tag, brand, known }: Term): boolean {
  if (tag === "eng") return /^[a-z]+$/.test(text);
  return tag !== "x" && !brand && !LOOSE.test(text) && (!text[1] || known || isContent({ text, tag }));
}

function askingOf(all: Term[], run: Term[], last: Term): Run["asked"] {
  const [before, after] = around(all, last);
  if (DESCRIBES.test(after)) return 0;
  const inClause = (at: number): Term[] => all.filter(({ clause }) => clause === at);
  const follows = ASKS_AFTER.exec(after.trim() || textOf(inClause(last.clause + 1)));
  const precedes = run.some((term) => ASKS_PLAINLY.test(around(all, term)[0]));
  if (follows?.[1] || precedes || run.length === all.length) return 2;
  const bare = inClause(last.clause).every((term) => joins(term) || /^(?:x|nz|eng|uj)$/.test(term.tag));
  const alone = bare && (last.known || inClause(last.clause).length === all.length);
  return follows || alone || ASKS_BEFORE.test(before) ? 1 : 0;
}

/** The kind that a run ends in. A lone character before it joins the name; a whole word only describes it. */
async function kindAtEnd(vocabulary: Vocabulary, { terms, last, asked }: Run): Promise<Joined> {
  const { isKind, ofKind, mentioning, describing, namesAttribute } = vocabulary;
  let best: Joined;
  for (let count = 1; count <= terms.length; count++) {
    const [text, first] = [textOf(terms.slice(-count)), terms.at(-count)?.text ?? ""];
    if (best?.kind?.[1] && first[1]) break;
    const named = isKind(text) || (asked && text[1] && !namesAttribute(text)) ? await ofKind(text) : [];
    const described = best?.kind && first[1] && intersect(await ofKind(best.kind), mentioning(first));
    if (described && named.length < (described.length || 1)) break;
    // A noun may drop its suffix, unless the catalogue mostly uses the whole of it for something else.
    const stem = /^.+(?=[子头儿具类]$)/.exec(text)?.[0];
    const uses = [...mentioning(text), ...(text.endsWith("头") ? describing(text) : [])];
    const wider = stem && isKind(stem) && !aspectsIn(text)[0] && (await ofKind(stem));
    const drops = wider && (named[0] || uses.filter((id) => wider.includes(id)).length * 2 >= uses.length);
    if (drops || named[0]) best = { count, kind: drops ? stem : text };
  }
  if (best?.kind !== last.text || last.text[1]) return best;
  // Before a kind of one character, whatever stands there makes the name. Alone, it may be a verb or a measure word.
  const before = terms.at(-2);
  const isName = last.tag === "n" || before?.known || (asked && !/[带送装]/.test(last.text));
  if (!isName || (/^[mq]/.test(before?.tag ?? "") && /^[qp]/.test(last.tag))) return undefined;
  return /^[nvaz]/.test(before?.tag ?? "") ? { ...best, count: 2, rest: before?.text } : best;
}

/** A word of the catalogue's, or a colour, that the dictionary gives in scraps; or a slip for a kind. */
function wordAtEnd({ isKind, mentioning, kindSounding }: Vocabulary, { terms, last, asked }: Run): Joined {
  for (let count = terms.length; count > 0; count--) {
    const text = textOf(terms.slice(-count));
    const whole = terms.slice(-count).find((term) => term.text[1])?.text;
    const known = mentioning(text)[0];
    const scraps = known && text.length < (whole ? 4 : 5) && !isKind(whole ?? "");
    if (count > 1 && (scraps || COLOUR.exec(text)?.[0] === text)) return { count };
    const meant = !known && text[1] && (text[2] || isNoun(last)) && kindSounding(text);
    const alike =
      (asked > 1 && count === terms.length) || [...text].some((each) => `${meant}`.includes(each));
    if (meant && alike) return { count, text: meant, kind: meant };
  }
  return undefined;
}

/** A thing that the catalogue lacks by that name may be a sort of, or short for, one that it has. */
function strangerAtEnd(vocabulary: Vocabulary, { terms, last, asked }: Run): Joined {
  const count = !last.text[1] && terms[1] ? 2 : 1;
  const text = textOf(terms.slice(-count));
  const isAspect = aspectsIn(`有${text}`).some(({ words }) => words.some((word) => word.endsWith(text)));
  if (isAspect || isColour(text) || vocabulary.namesAttribute(text)) return undefined;
  const thingLike = vocabulary.isThingLike(last);
  const nounLike = count > 1 && asked > 1 ? !/^[avd]/.test(last.tag) : text[1] && isNoun(last);
  if (!isContent({ text, tag: "n" }) || !(thingLike || (asked && nounLike))) return undefined;
  const cut = [...text].findIndex(
    (_, at) => at && vocabulary.isKind(text.slice(at)) && (asked || text[at + 1]),
  );
  if (cut > 0) return { count, kind: text.slice(cut), rest: text.slice(0, cut) };
  if (asked < (thingLike || last.known ? 1 : 2) || !(text[1] || isNoun(last))) return undefined;
  const shortened = !last.text[1] && vocabulary.kindShortenedTo(last.text);
  if (shortened) return { count: 1, kind: shortened };
  // A name in titles that is no common noun is a maker's or a line's.
  return last.known && last.text[1] && !thingLike && last.tag !== "n" ? undefined : { count, unsold: true };
}

/** The terms, with each of the catalogue's words as one. In `keywords`, every noun counts as asked for. */
export async function findThings(vocabulary: Vocabulary, all: Term[], keywords: boolean): Promise<Term[]> {
  const found: Term[] = [];
  for (let end = all.length; end > 0; ) {
    const [last, next] = [all[end - 1] as Term, found[0]];
    const { clause } = last;
    const near = all.slice(Math.max(0, end - MOST_JOINED), end);
    const terms = near.slice(near.findLastIndex((term) => term.clause !== clause || !joins(term)) + 1);
    const listed = /^(?:都|各|分别)/.test(found[1]?.text ?? "");
    const describes = next?.clause === clause && (next.kind || next.unsold) && !listed;
    const run: Run = { terms, last, asked: describes ? 0 : keywords ? 1 : askingOf(all, terms, last) };
    // A lone character that titles run on into the next word is a scrap of that word.
    const lone = !last.text[1] && !terms[1];
    const runsOn = lone && next?.known && next.text[1] && vocabulary.mentioning(last.text + next.text)[0];
    const kind = runsOn || (lone && describes) ? undefined : await kindAtEnd(vocabulary, run);
    const joined = terms[0] && (kind ?? wordAtEnd(vocabulary, run) ?? strangerAtEnd(vocabulary, run));
    const { count = 1, ...read } = joined ?? { kind: undefined };
    const text = textOf(all.slice(end - count, end));
    const known = !!read.kind || !!vocabulary.mentioning(text)[0];
    found.unshift(joined ? { text, tag: "n", clause, known, asked: run.asked, ...read } : last);
    end -= count;
    if (found.length % AT_A_STRETCH === 0) await setImmediate();
  }
  return found;
}
