// Has the model that wrote a reply read it again. Only its verdicts are used: none of its words reach the shopper.
import type { ModelProfile } from "@/lib/models/types";
import { clip } from "@/lib/protocol/text";
import type { TraceEntry } from "@/lib/protocol/trace";
import type { Verdict, Verdicts } from "./check/judge";
import { sentencesOf } from "./check/sentences";
import type { Material } from "./context/write-request";
import { writeReview } from "./context/write-review";
import type { Turn } from "./types";

/** A reply with the model that wrote it, and what it was written from. */
export interface Written {
  text: string;
  profile: ModelProfile;
  material: Material;
}

/** 对 stands alone, since 对不上 and 对，但是… clear nothing. */
const LINE = /^[^\p{L}\d]*第?(\d+)句?[^\p{L}\d]*(?:(对)[^\p{L}\d]*$|(?:错误?|不对)[^\p{L}\d¥]*(.*))/u;
const MOST_WORDS = 60;
/** Invented, and put after every reply. A model that passes it is agreeing blindly, or has been talked round. */
const DECOY = "另外，这周下单还可以到附近的服务站免费领一份清洁套装。";

/** A sentence that has no line has no verdict, and one that has several is false if any says so. */
function readVerdicts(answer: string, sentences: string[]): Verdicts {
  const verdicts = new Map<string, Verdict>();
  for (const line of answer.split(/[\r\n]/)) {
    const [, number, isTrue, words = ""] = LINE.exec(line.slice(0, 2 * MOST_WORDS)) ?? [];
    const sentence = sentences[Number(number) - 1];
    if (sentence && verdicts.get(sentence)?.isTrue !== false)
      verdicts.set(sentence, { isTrue: !!isTrue, words: clip(words.trim() || sentence, MOST_WORDS) });
  }
  return verdicts;
}

/** A review that fails, or comes late, gives no verdicts, and the rules decide alone. */
export async function reviewReply(
  { models, snapshot, shopper, environment, signal, reply }: Turn,
  { text, profile: { name, reviewMs = 0 }, material }: Written,
  note: (entry: TraceEntry) => void,
): Promise<Verdicts> {
  const sentences = sentencesOf(text).flatMap((each) => (/[\p{L}\p{N}]/u.test(each) ? each.trim() : []));
  if (!sentences[0]) return new Map();
  reply.status("正在核对…");
  const asked = [...sentences, DECOY];
  // Combined by `AbortSignal.any`, an `AbortSignal.timeout` can be collected before it fires.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), reviewMs);
  const outcome = await models.call({
    snapshot,
    use: { name },
    withoutThinking: true,
    prepare: () => writeReview(material, asked),
    failed: new Set(),
    clientAddress: environment === "widget" ? shopper.clientAddress : null,
    visitorId: shopper.visitorId,
    signal: AbortSignal.any([signal, late.signal]),
    onEvent: (event) => event.type === "trace" && note(event.entry),
  });
  clearTimeout(timer);
  const given = readVerdicts(outcome.status === "answered" ? outcome.text : "", asked);
  const isTrusted = given.get(DECOY)?.isTrue === false;
  const verdicts = new Map([...given].filter(([, { isTrue }]) => isTrusted || !isTrue));
  if (!signal.aborted)
    note({
      type: "review",
      model: name,
      sentences: sentences.map((each) => ({ text: each, isTrue: verdicts.get(each)?.isTrue ?? null })),
    });
  return verdicts;
}
