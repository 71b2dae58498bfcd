import { setImmediate } from "node:timers/promises";
import { type History, readHistory, restartHistory } from "@/db/chat/history";
import type { Button } from "@/db/schema/chat/conversation-state";
import { PHOTO_ONLY } from "@/lib/protocol/photos";
import type { Gap } from "@/lib/protocol/trace";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { openOrder } from "@/lib/shop/orders/access";
import { takesParcel } from "@/lib/shop/requests/cards";
import { ownRequests } from "@/lib/shop/requests/follow-up";
import { act, actionTest, usableButtons } from "./act";
import { decide } from "./basic-mode/decide";
import { type Briefing, modelsFor, resolveBriefing } from "./briefing";
import { rowButtons } from "./buttons";
import { reportsDanger, soundsDangerous, URGENT_HANDOFF } from "./danger";
import { type Ledger, openLedger } from "./ledger";
import { runLoop } from "./loop";
import { orderAction, pressedAction } from "./read/commands";
import { type Reading, readMessage } from "./read/read-message";
import { productOnPage } from "./read/references";
import { startSensing } from "./read/start-sensing";
import { recall, rememberedDevice } from "./remember";
import { type Hits, retrieve } from "./retrieve";
import { searchWishes } from "./search-wishes";
import { settle } from "./settle";
import { type Command, readCommand } from "./skills/resolve-skills";
import { startersFor } from "./starters";
import { suggest } from "./suggest";
import { withoutRefusedRequests } from "./tools/get-order";
import { parcelIn } from "./tools/get-requests";
import { showSkill } from "./tools/load-skill";
import { type Finding, remark, TO_A_PERSON, type TurnContext } from "./tools/tool";
import type { Turn, TurnReport } from "./types";

const BASIC_MODE = "当前为基础模式：回答由程序根据店铺数据生成，没有使用 AI 模型。";
const CANNOT_SEE = "图片已经收到，不过我看不到图片的内容。您可以用文字描述，或者转人工，客服能看到它。";
const COMPRESSIONS_BEFORE_OFFER = 3;
const SHOPPER_TEXTS = 20;
const MOST_SENTENCES = 4;

function answerCommand(command: Command, { commands }: Briefing): Finding {
  if (command.kind === "skill") return showSkill(command.skill);
  if (command.kind === "unknown") {
    return remark(`没有这个指令。可以用：${commands.map(({ name }) => `/${name}`).join("、")}。`, {
      final: true,
    });
  }
  return remark("好的，我们重新开始。", {
    parts: [{ type: "data-notice", id: "notice", data: { kind: "new-conversation", text: "已开始新对话" } }],
    happened: { type: "restarted" },
    final: true,
  });
}

/** Takes in the page, runs whatever acts by itself, and reads and retrieves for any other message. */
async function hear(
  context: TurnContext,
  ledger: Ledger,
  text: string,
  isFirst: boolean,
): Promise<{ reading: Reading; hits: Hits } | undefined> {
  const { shop, turn } = context;
  const { page = {} } = turn.message;
  const product = await productOnPage(shop, page);
  const heard = {
    type: "heard",
    pageSku: product?.sku ?? (page.sku ? null : undefined),
    pageOrderNo: page.orderNo,
  } as const;
  ledger.record(heard);
  const usual = isFirst && !context.state.device && rememberedDevice(await recall(turn));
  if (usual && (await resolveDevice(shop, usual)).status === "found")
    ledger.record({ type: "device-given", device: usual });

  const buttons = isFirst
    ? (await startersFor(shop, turn.snapshot, page)).buttons
    : (context.state.buttons ?? []);
  const pressed = reportsDanger(text) ? URGENT_HANDOFF : pressedAction(text, buttons, context.state);
  // A further page of cards needs no words from a model.
  const more = pressed && "search" in pressed && pressed.search.after ? { final: true } : {};
  if (pressed && (await act(context, ledger, pressed, more))) return undefined;

  const senseGiven = await startSensing(shop, text);
  const can = await actionTest(shop, turn.snapshot);
  // While goods are on their way back, a long number is that parcel's and no order's.
  const filed = /\d{9}/.test(text) && !text.includes("订单") ? await ownRequests(shop, turn.shopper) : [];
  const tellsParcel = filed.some(takesParcel) && !!parcelIn(text, filed) && /[寄递]|[a-z]\d/i.test(text);
  const read = await readMessage(
    shop,
    text,
    context.state,
    can({ tool: "get_order", input: {} }) && !tellsParcel,
  );
  const [sense, products] = await Promise.all([
    senseGiven(read),
    can({ search: { text: "" } }) ? searchWishes(shop, read) : [],
  ]);
  if ((await soundsDangerous(read, sense)) && (await act(context, ledger, URGENT_HANDOFF))) return undefined;
  const reading: Reading =
    heard.pageSku === null && !read.wishes.some(({ query }) => query.kind)
      ? {
          ...read,
          picked: read.picked.filter((sku) => sku !== context.state.shown?.[0]),
          missing: read.missing ?? "page",
        }
      : read;
  ledger.record({ ...heard, ...reading.order });
  if (reading.device?.status === "found" && reading.device.own)
    ledger.record({ type: "device-given", device: reading.device.name });
  const opening = orderAction(text, reading.order, context.state);
  // A phone's number that is given for a form has nothing left to open.
  const isOpen =
    opening &&
    !reading.order.orderNo &&
    context.state.awaiting?.answer !== "order" &&
    (await openOrder(shop, turn.shopper, context.state.orderNo ?? ""));
  if (opening && !isOpen) await act(context, ledger, opening);
  const hits = await retrieve(context, reading, { products, sense }, can);
  context.atHand = hits.atHand;
  context.hinted = hits.products.map(({ query }) => query);
  return { reading, hits };
}

/** The answer that code gives from what was found. */
function templateAnswer({ findings }: Ledger): string {
  const finals = findings.filter(({ final }) => final);
  const sentences = (finals[0] ? finals : findings).map(({ sentence }) => sentence).filter(Boolean);
  return sentences
    .filter((sentence, at) => !sentences.slice(at + 1).some((later) => later.includes(sentence)))
    .slice(-MOST_SENTENCES)
    .join("\n\n");
}

async function showButtons(
  context: TurnContext,
  ledger: Ledger,
  { compressions }: History,
  { ofSearch, related, offersPerson }: { ofSearch: boolean; related: Button[]; offersPerson: boolean },
): Promise<void> {
  const { shop, state, turn } = context;
  const own = ledger.findings.findLast(({ buttons }) => buttons?.[0])?.buttons;
  const wanted = own
    ? await withoutRefusedRequests(context, own)
    : ofSearch
      ? await rowButtons(shop, state)
      : [];
  const buttons = await usableButtons(shop, turn.snapshot, [
    ...new Set([...related, ...wanted, ...(offersPerson ? [TO_A_PERSON] : [])]),
  ]);
  const options = buttons.map(({ label }) => ({ label, text: label }));
  if (options[0]) turn.reply.show({ type: "data-choices", id: "choices", data: { options } });
  const isLong = compressions - (state.freshStartOfferedAt ?? 0) >= COMPRESSIONS_BEFORE_OFFER;
  const text = "这段对话比较长了，开始新对话可以让回答更准确。";
  if (isLong) turn.reply.show({ type: "data-notice", id: "notice", data: { kind: "fresh-start", text } });
  ledger.record({ type: "replied", buttons, freshStartOfferedAt: isLong ? compressions : undefined });
}

function gapsOf(findings: Finding[]): Gap[] {
  // A search that found nothing is no gap in the shop when another wording then did.
  const last = findings.findLast(
    ({ happened }) => happened?.type === "searched" || happened?.type === "not-found",
  );
  const gaps = findings
    .flatMap(({ gaps = [] }) => gaps)
    .filter(({ kind }) => kind !== "no_result" || last?.gaps);
  return [...new Map(gaps.map((gap) => [JSON.stringify(gap), gap])).values()];
}

/** Answers one message: read, retrieve, decide, check, settle. Basic mode decides when no model does. */
export async function answerTurn(turn: Turn): Promise<TurnReport> {
  const { shop, snapshot, shopper, message, reply } = turn;
  const history = await readHistory(shop.db, shopper.conversationId, message.seq);
  const { profiles } = modelsFor(turn);
  const [first] = profiles;
  const briefing = await resolveBriefing(shop, snapshot, turn.environment, first?.contextWindow);
  const typed = history.messages.filter(({ author }) => author === "shopper").map(({ text }) => text);
  const command = readCommand(message.text, briefing.exposedSkills);
  const question = command?.kind === "skill" ? command.message : message.text;
  const shopperTexts = [...typed.slice(-SHOPPER_TEXTS), message.text];
  const context: TurnContext = {
    shop,
    turn,
    question,
    shopperTexts,
    state: history.state,
    skills: briefing.exposedSkills,
  };
  const ledger = openLedger(context);
  const isFinal = (): boolean => ledger.findings.some(({ final }) => final);

  if (command) ledger.accept(answerCommand(command, briefing));
  const isWordless = !!message.hasPhotos && message.text === PHOTO_ONLY;
  if (isWordless && !profiles.some(({ vision }) => vision)) ledger.accept(remark("", { final: true }));
  const heard = isFinal()
    ? undefined
    : await hear(context, ledger, isWordless ? "" : question, typed.length === 0);
  const asksModel = !!first && !isFinal();
  if (asksModel && heard) await suggest(context, ledger, heard.reading, heard.hits);
  // The cards leave before the request is written.
  if (asksModel) await setImmediate();
  const doneByCode = ledger.findings.length;
  const result = asksModel
    ? await runLoop(context, ledger, { history, memories: await recall(turn), question })
    : undefined;

  let author: TurnReport["author"] = "ai";
  let taken: Finding[] = [];
  let related: Button[] = [];
  const isSeen =
    result?.ending === "answered" && profiles.some(({ name, vision }) => vision && name === result.model);
  const unseen = message.hasPhotos && !isSeen ? `\n\n${CANNOT_SEE}` : "";
  if (result?.ending === "answered" || result?.ending === "stopped") {
    reply.text(unseen);
    taken = await settle(context, ledger, result.spoken);
  } else {
    if (result?.spoken.text) reply.reset();
    if (result?.ending === "unavailable") ledger.flags.add("fallback");
    author = !first || result?.ending === "unavailable" ? "basic" : "system";
    // What a model's own calls found needs only putting into words.
    if (
      heard &&
      !isWordless &&
      !isFinal() &&
      !ledger.findings.slice(doneByCode).some(({ sentence }) => sentence)
    )
      related = await decide(context, ledger, heard.reading, heard.hits);
    // Said in the text, where every client shows it, whenever basic mode begins.
    const begins =
      author === "basic" &&
      history.messages.findLast((past) => past.author === "ai" || past.author === "basic")?.author !==
        "basic";
    reply.text(templateAnswer(ledger) + unseen + (begins ? `\n\n（${BASIC_MODE}）` : ""));
    // The answer leaves before it is stored.
    await setImmediate();
  }

  const stood = [...taken, ...ledger.findings];
  const ofSearch = !!ledger.rows()[0] && stood.some(({ happened }) => happened?.type === "searched");
  if (result?.ending !== "stopped")
    await showButtons(context, ledger, history, { ofSearch, related, offersPerson: !!unseen });
  if (command?.kind === "new") await restartHistory(shop.db, shopper.conversationId, message.seq);
  const gaps = gapsOf(stood);
  for (const { kind } of gaps) ledger.flags.add(kind === "unknown_fit" ? kind : "no_result");
  const model = author === "basic" ? null : (result?.model ?? null);
  return {
    author,
    model,
    state: context.state,
    steps: ledger.steps,
    trace: ledger.trace,
    flags: [...ledger.flags],
    gaps,
  };
}
