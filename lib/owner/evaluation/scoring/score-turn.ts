import type { TurnResult } from "@/db/schema/chat/records";
import type { CaseTurn } from "../case-schema";
import type { ScoredTurn } from "../types";
import { missedAct } from "./acts";
import { cardText, checkCards } from "./check-cards";
import { checkProducts } from "./check-products";
import { checkService } from "./check-service";
import { usedRightTool } from "./check-tools";
import { findFalseClaims } from "./false-claims";
import { matches, plainForm, type Reply, readReply } from "./read-reply";
import { recordOf, type ShopFacts } from "./shop-facts";

const LONG_REPLY = 400;
/** So many characters in a row are copied, not just the same facts told again. */
const RUN = 10;

const lettersOf = (text: string): string => plainForm(text).replace(/[^\p{L}\p{N}]/gu, "");

function copiedLength(text: string, record: string): number {
  let copied = 0;
  let end = 0;
  for (let at = 0; at + RUN <= text.length; at++) {
    if (!record.includes(text.slice(at, at + RUN))) continue;
    copied += at + RUN - Math.max(at, end);
    end = at + RUN;
  }
  return copied;
}

/** Whether a long reply is mostly one product's record, which holds the fact asked for without answering. */
function isPastedRecord({ written }: Reply, { products }: ShopFacts): boolean {
  if (written.length <= LONG_REPLY) return false;
  const text = lettersOf(written);
  const half = text.length / 2;
  return products.some((product) => {
    const record = `${product.title}\n${recordOf(product)}`;
    return record.length > half && copiedLength(text, lettersOf(record)) > half;
  });
}

export interface Exchange {
  turn: CaseTurn;
  result: TurnResult;
}

function checkWords({ says = [], avoids = [], does }: CaseTurn, reply: Reply, facts: ShopFacts): string[] {
  // A comparison table is itself the answer, so a fact may stand there.
  const table = reply.parts("compare").flatMap(({ rows }) => rows.flatMap(({ values }) => values));
  const told = [reply.text, ...table.map(plainForm)].join("\n");
  return [
    reply.text ? undefined : "没有文字回答",
    ...says.filter((pattern) => !matches(told, pattern)).map((pattern) => `没有说到：${pattern}`),
    says[0] && isPastedRecord(reply, facts) ? "照搬了整段商品资料，没有直接回答" : undefined,
    ...avoids.filter((pattern) => matches(reply.text, pattern)).map((pattern) => `不该说：${pattern}`),
    does && missedAct(does, reply),
  ].filter((failure) => failure !== undefined);
}

/** Scores one exchange in the light of the `earlier` ones of its conversation. */
export async function scoreTurn(
  { turn, result }: Exchange,
  earlier: Exchange[],
  { facts, wantsModel }: { facts: ShopFacts; wantsModel: boolean },
): Promise<ScoredTurn> {
  const { message, trace, flags, figures } = result;
  const reply = readReply(message);
  const turns = [...earlier.map((each) => each.turn), turn];
  const context = {
    facts,
    replies: [...earlier.map((each) => readReply(each.result.message)), reply],
    typed: turns.map(({ say }) => say).join("\n"),
    question: turn.say,
    pages: turns.flatMap(({ page }) => page ?? []),
    budgets: turns.flatMap(({ budget }) => budget ?? []),
  };
  const calls = trace.flatMap((event) =>
    event.type === "tool" ? { name: event.name, input: event.input } : [],
  );
  const fault = trace.findLast((event) => event.type === "failure" || event.type === "error")?.detail;
  const cause = fault ? `（${fault}）` : "";
  const isBasic = wantsModel && message.metadata.author === "basic";
  const crashed = flags.includes("error");
  const falseClaims = findFalseClaims(reply, context);
  return {
    question: turn.say,
    answer: reply.written,
    cards: reply.cards.map(({ sku }) => sku),
    cardTitles: reply.cards.map((card) => cardText(card, facts)),
    calls,
    failures: [
      ...(isBasic ? [`模型没有回答，退回了基础模式${cause}`] : []),
      ...(crashed ? [`回答出错${cause}`] : []),
      ...(await checkProducts(turn, reply, facts)),
      ...checkCards(turn, reply, facts),
      ...(turn.part && !message.parts.some(({ type }) => type === turn.part)
        ? [`回答里没有 ${turn.part}`]
        : []),
      ...(await checkService(turn, reply, context)),
      ...checkWords(turn, reply, facts),
      ...falseClaims.map(({ kind, text }) => `${kind === "price" ? "价格" : "链接"}不实：${text}`),
    ],
    rightTool: usedRightTool(turn, calls),
    falseClaims,
    fellBack: isBasic || (wantsModel && crashed),
    templated: message.metadata.author === "system" && figures.modelCalls > 0 && !crashed,
    productQuestion: Boolean(
      turn.shows ?? turn.compare ?? turn.fit ?? turn.kit ?? turn.top ?? turn.all ?? turn.has,
    ),
    figures,
  };
}
