import { type History, readHistory, restartHistory } from "@/db/history";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { modelsFor } from "./context/models-for";
import { type Ledger, openLedger } from "./ledger";
import { type LoopResult, runLoop } from "./loop";
import { recall, rememberedDevice } from "./memory/remember";
import { type Offer, resolveOffer } from "./offer";
import { type Command, readCommand } from "./skills/read-command";
import { showSkill } from "./tools/load-skill";
import { type Finding, remark, type TurnContext } from "./tools/tool";
import type { Turn, TurnReport } from "./types";
import { NOT_FOUND } from "./understand/small-talk";
import { understand } from "./understand/understand";

const BASIC_MODE = "当前为基础模式：回答由程序根据店铺数据生成，没有使用 AI 模型。";
const COMPRESSIONS_BEFORE_OFFER = 3;
const SHOPPER_TEXTS = 20;

function answerCommand(command: Command, { commands }: Offer): Finding {
  if (command.kind === "skill") return showSkill(command.skill);
  if (command.kind === "unknown") {
    return remark(`没有这个指令。可以用：${commands.map(({ name }) => `/${name}`).join("、")}。`, {
      final: true,
    });
  }
  return remark("好的，我们重新开始。", {
    parts: [{ type: "data-notice", id: "notice", data: { kind: "new-conversation", text: "已开始新对话" } }],
    final: true,
  });
}

/** The answer that code gives from what was found. */
function templateAnswer({ findings }: Ledger): string {
  const finals = findings.filter(({ final }) => final);
  const found = findings.filter(({ facts }) => Object.keys(facts).length > 0);
  const sentencesOf = (list: Finding[]): string[] => [
    ...new Set(list.map(({ sentence }) => sentence).filter(Boolean)),
  ];
  const sentences = [finals, found, findings].map(sentencesOf).find(({ length }) => length > 0) ?? [
    NOT_FOUND,
  ];
  return sentences.slice(-4).join("\n\n");
}

/** Gives a card to each product that the answer speaks of and the reply does not yet show. */
async function showMentioned(
  { shop, state, turn }: TurnContext,
  ledger: Ledger,
  { spoken }: LoopResult,
): Promise<void> {
  const carded = ledger.carded();
  const skus = [...spoken.skus].filter((sku) => !carded.has(sku));
  if (!skus[0] || ledger.findings.at(-1)?.state?.topic === "service") return;
  const products = (await cardsFor(shop, skus, state.device)).filter(({ fit }) => fit?.verdict !== "no");
  if (products[0]) turn.reply.show({ type: "data-products", id: "mentioned", data: { products } });
}

function offerFreshStart({ state, turn }: TurnContext, { compressions }: History): void {
  if (compressions - (state.freshStartOfferedAt ?? 0) < COMPRESSIONS_BEFORE_OFFER) return;
  state.freshStartOfferedAt = compressions;
  turn.reply.show({
    type: "data-notice",
    id: "notice",
    data: { kind: "fresh-start", text: "这段对话比较长了，开始新对话可以让回答更准确。" },
  });
}

/** Answers one message: look-ups by code first, then the model, and a template answer when no model gives one. */
export async function answerTurn(turn: Turn): Promise<TurnReport> {
  const { shop, snapshot, shopper, message, reply } = turn;
  const history = await readHistory(shop.db, shopper.conversationId, message.seq);
  const [first] = modelsFor(turn).profiles;
  const offer = await resolveOffer(shop, snapshot, turn.environment, first?.contextWindow);
  const typed = history.messages.filter(({ author }) => author === "shopper").map(({ text }) => text);
  const context: TurnContext = {
    shop,
    turn,
    state: history.state,
    shopperTexts: [...typed.slice(-SHOPPER_TEXTS), message.text],
    skills: offer.exposedSkills,
  };
  const { state } = context;
  const usual = typed.length === 0 && !state.device && rememberedDevice(await recall(turn));
  if (usual && (await resolveDevice(shop, usual)).status === "found") state.device = usual;

  const command = readCommand(message.text, offer.exposedSkills);
  const text = command?.kind === "skill" ? command.message : message.text;
  const { plan, question } =
    command && command.kind !== "skill" ? { plan: [], question: text } : await understand(context, text);
  const ledger = openLedger(context, question);
  for (const step of command ? [answerCommand(command, offer), ...plan] : plan) {
    if ("run" in step) await ledger.run(step, "code");
    else ledger.accept(step, "code");
  }

  const settled = ledger.findings.some(({ final }) => final);
  const result =
    first && !settled
      ? await runLoop(context, ledger, { history, memories: await recall(turn), question: text })
      : undefined;
  let author: TurnReport["author"] = "ai";
  if (result?.ending === "answered" || result?.ending === "stopped")
    await showMentioned(context, ledger, result);
  else {
    if (result?.spoken.text) reply.reset();
    if (result?.ending === "unavailable") ledger.flags.add("fallback");
    author = !first || result?.ending === "unavailable" ? "basic" : "system";
    // Said in the text, where every client shows it, whenever basic mode begins.
    const begins =
      author === "basic" &&
      history.messages.findLast((past) => past.author === "ai" || past.author === "basic")?.author !==
        "basic";
    reply.text(templateAnswer(ledger) + (begins ? `\n\n（${BASIC_MODE}）` : ""));
  }

  // Buttons that go with a template sentence would make no sense under a model's own answer.
  const options =
    ledger.findings.findLast(
      ({ choices, facts, sentence }) =>
        choices?.[0] && (author !== "ai" || !sentence || Object.keys(facts)[0]),
    )?.choices ?? [];
  if (options[0] && result?.ending !== "stopped")
    reply.show({ type: "data-choices", id: "choices", data: { options } });
  offerFreshStart(context, history);
  if (command?.kind === "new") await restartHistory(shop.db, shopper.conversationId, message.seq);
  const gaps = ledger.gaps();
  for (const { kind } of gaps) ledger.flags.add(kind === "unknown_fit" ? kind : "no_result");
  return {
    author,
    model: author === "basic" ? null : (result?.model ?? null),
    state: command?.kind === "new" ? {} : state,
    steps: ledger.steps,
    trace: ledger.trace,
    flags: [...ledger.flags],
    gaps,
  };
}
