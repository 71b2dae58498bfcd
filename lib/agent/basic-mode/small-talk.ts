// What basic mode says when the message calls for no look-up, or for one that it cannot be sure of.

import { listVisitorRequests } from "@/db/chat/requests";
import { proposalCard } from "@/lib/shop/requests/cards";
import { kindButtons } from "../buttons";
import { spaced } from "../tools/describe-products";
import { requestButton } from "../tools/get-order";
import { ROW_SIZE } from "../tools/show-search";
import { calling, type Finding, remark, TO_A_PERSON } from "../tools/tool";
import { ALIKE, type Clause, type Deciding, says } from "./clauses";
import type { Purpose } from "./purposes";
import { isRequest } from "./purposes";

/** A purpose this alike is worth a button. */
const POSSIBLE = 0.2;

const REPLIES: Partial<Record<Purpose, string>> = {
  greeting: "您好，我在。想找什么商品，或者要查订单、问售后，直接告诉我就好。",
  identity: "我是店里的自动导购，不是真人，可以帮您找商品、查订单、解答售后问题。需要真人时请说「转人工」。",
  thanks: "不客气，有需要随时找我。",
  farewell: "好的，有需要随时找我，祝您生活愉快。",
  agree: "好的。还有其他问题的话，直接告诉我就好。",
  chat: "这个我帮不上。我可以帮您挑选商品、解答购物和售后问题。",
  upset: "很抱歉让您不满意。请告诉我遇到了什么问题，或者转人工，由店里的客服处理。",
};

export const isCourtesy = ({ purpose, score, wishes, knowledge }: Clause): boolean =>
  purpose in REPLIES && score >= (wishes || knowledge[0] ? 0.8 : 0.5);

/** A need too vague to search gets one question, which keeps its budget; after that, one product of each kind. */
export async function browse(deciding: Deciding): Promise<void> {
  const { shop, state, ledger, hits, device, run } = deciding;
  const { minPriceCents, maxPriceCents } = hits[0]?.query ?? (state.awaiting && state.search) ?? {};
  const search = { text: "", minPriceCents, maxPriceCents, device: state.device };
  const buttons = await kindButtons(shop, search);
  if (state.awaiting?.answer !== "need" && !(device && says(deciding, "browse"))) {
    const range = buttons[1] ? `店里有${buttons.map(({ label }) => label).join("、")}等，` : "";
    const sentence = `好的${state.device ? `，按${spaced(state.device)} 为您挑选` : ""}。${range}您想看哪一类商品？`;
    return ledger.accept(
      remark(sentence, { buttons, happened: { type: "asked", awaiting: { answer: "need" }, search } }),
    );
  }
  const found = () => ledger.rows().filter(({ nearest }) => !nearest);
  for (const { action } of buttons)
    if (found().flatMap(({ products }) => products).length < ROW_SIZE)
      await run(
        { search: { ...action.search, inStock: true, limit: 1 } },
        { sentence: "为您从几类商品里各挑了一款。" },
      );
  ledger.setRows(found());
  ledger.record({ type: "shown", skus: found().flatMap(({ products }) => products.map(({ sku }) => sku)) });
}

/** For a need that nothing in the shop seems to meet. */
export async function askNeed({ shop }: Deciding): Promise<Finding> {
  return remark("按您说的情况，我没有找到合适的商品。可以告诉我想找哪类商品，或者转人工问问。", {
    buttons: [...(await kindButtons(shop)).slice(0, 3), TO_A_PERSON],
    happened: { type: "not-found" },
  });
}

export async function smallTalk({ context, shop, state, text, clauses }: Deciding): Promise<Finding> {
  const courtesy = clauses[0] ? clauses.findLast(isCourtesy)?.purpose : "greeting";
  const { visitorId, conversationId } = context.turn.shopper;
  // A typed 好的 files nothing: it points to the button.
  const waiting = courtesy === "agree" && state.awaiting?.answer === "confirmation";
  const proposals = waiting ? await listVisitorRequests(shop.db, visitorId) : [];
  const proposal = proposals.findLast(
    (each) => each.state === "proposed" && each.conversationId === conversationId,
  );
  const data = proposal && proposalCard(shop, proposal);
  if (data)
    return remark(`申请还没有提交。请在「${data.title}」卡片上点击按钮，店家才会收到。`, {
      parts: [{ type: "data-proposal", id: data.id, data }],
    });
  if (courtesy && !clauses.some((each) => each.asks && !isCourtesy(each)))
    return remark(REPLIES[courtesy] ?? "", { buttons: courtesy === "upset" ? [TO_A_PERSON] : [] });
  if (state.awaiting?.answer === "order")
    return remark("需要先找到您的订单才能处理，请告诉我订单号和手机号后四位。不方便的话，也可以转人工。", {
      buttons: [TO_A_PERSON],
    });
  if (clauses.some(({ purpose, score }) => purpose === "about" && score >= ALIKE) && /[这那它]/.test(text))
    return remark("您说的是哪件商品？告诉我名称，或者发商品链接就可以。");

  const possible = clauses.flatMap(({ likenesses }) =>
    likenesses.slice(0, 3).filter(({ score }) => score >= POSSIBLE),
  );
  const guesses = [...new Set(possible.map(({ purpose }) => purpose))].flatMap((purpose) =>
    isRequest(purpose)
      ? requestButton(purpose)
      : purpose === "order"
        ? calling("查一下我的订单", "get_order")
        : [],
  );
  const buttons = [...(guesses[0] ? guesses : await kindButtons(shop)).slice(0, 3), TO_A_PERSON];
  return remark("抱歉，这个我不太确定。您可以点下面的按钮，换个说法再问，或者转人工。", { buttons });
}
