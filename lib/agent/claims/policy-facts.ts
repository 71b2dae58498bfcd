import type { Policy } from "@/lib/shop/types";
import { plainText } from "./plain-text";
import { isThreshold, readAmounts } from "./read-amounts";
import { type Duration, lastTopic, readDurations, type Topic, topicNear } from "./read-durations";

interface PolicyClause {
  /** In plain form. */
  text: string;
  /** The sentence that holds it, as the owner wrote it. */
  sentence: string;
}

/** The shop's policies, read with the same eyes as a reply. */
export interface PolicyFacts {
  text: string;
  clauses: PolicyClause[];
  amounts: (PolicyClause & { cents: number; threshold: boolean })[];
  durations: (PolicyClause & Duration & { topic: Topic | null })[];
}

export function readPolicies(policies: Pick<Policy, "question" | "answer">[]): PolicyFacts {
  const facts: PolicyFacts = { text: "", clauses: [], amounts: [], durations: [] };
  for (const { question, answer } of policies) {
    const asked = plainText(question);
    facts.text += `${plainText(answer)}\n`;
    for (const sentence of answer.split(/[。！\n]/).map((part) => part.trim())) {
      const whole = plainText(sentence);
      for (const text of whole.split(/;|,(?!\d{3})/).filter(Boolean)) {
        const clause = { text, sentence };
        facts.clauses.push(clause);
        for (const amount of readAmounts(text)) {
          facts.amounts.push({ ...clause, cents: amount.cents, threshold: isThreshold(amount) });
        }
        for (const duration of readDurations(text)) {
          const at = whole.indexOf(text);
          const inSentence = { start: at + duration.start, end: at + duration.end };
          const topic = topicNear(text, duration) ?? topicNear(whole, inSentence) ?? lastTopic(asked);
          facts.durations.push({ ...clause, ...duration, topic });
          // 签收后7天内可以申请 under a question about returns is a time for returns, whatever stands nearest.
          const heading = lastTopic(asked);
          if (
            heading &&
            heading !== topic &&
            !["arrival", "dispatch"].includes(heading) &&
            topic !== "dispatch"
          ) {
            facts.durations.push({ ...clause, ...duration, topic: heading });
          }
        }
      }
    }
  }
  return facts;
}
