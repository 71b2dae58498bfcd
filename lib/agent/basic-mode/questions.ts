// A question is answered from the record of the product at hand, or else from what the shop has written.

import type { Product } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { answersIn, MOSTLY } from "@/lib/shop/catalog/passages";
import { aspectsIn } from "@/lib/shop/language/aspects";
import { seeksAnswer } from "@/lib/shop/language/words";
import { rowsIn } from "../ledger";
import { productPhrase, shortName } from "../tools/describe-products";
import { answeringLines, getProductTool, noSuchProduct, showProduct } from "../tools/get-product";
import { type Finding, remark, TO_A_PERSON } from "../tools/tool";
import { ALIKE, type Clause, type Deciding } from "./clauses";
import { WHICH_GOODS } from "./selling";
import { giveKnowledge } from "./service";

/** The share of a question that a line must speak of: to come before a policy, and to be given at all. */
const COVERAGE = { beforePolicy: MOSTLY, least: 0.15 };
const ONE_LINE = 60;
const NOT_STATED = "的资料里没有写到这一点，我不能确定，您可以转人工确认。";

/** What one product's record says to a clause, if it says enough. `listed`: its card and price are already given. */
async function askProduct(
  deciding: Deciding,
  product: Product,
  clause: Clause,
  listed: boolean,
): Promise<boolean> {
  const { context, shop, state, ledger, picked, clauses, hits, aim } = deciding;
  const { sku, title, description } = product;
  // Words that found the product, or only name it, are no part of the question.
  const asking = clause.terms.map((term) =>
    term.product || (term.kind && normalize(title).includes(term.text)) ? " " : term.text,
  );
  const question = listed ? clause.rest : asking.join("");
  const [best] = answersIn(shop.db.segmenter, product, question);
  const aspects = aspectsIn(question).map(({ name }) => name);
  const [policy] = clause.knowledge.filter((each) => !each.product || each.product.sku === sku);
  if (policy?.product && (policy.match !== "likely" || !best?.pointed)) {
    await giveKnowledge(deciding, { ...clause, knowledge: [policy] });
    return true;
  }
  const isRule = policy && clause.purpose === "rules" && aspects.every((name) => /价格|库存|费用/.test(name));
  const answers =
    best &&
    !isRule &&
    (best.pointed ||
      best.coverage >= COVERAGE[policy && clause.purpose !== "about" ? "beforePolicy" : "least"]);
  const ofOffer =
    (aim === "buy" && !answers) ||
    (aspects.some((name) => /价格|库存/.test(name)) &&
      !(answers && aspects.some((name) => /费用|安装/.test(name))));
  if (!answers && (policy || (listed && (ofOffer || !aspects[0])))) return !policy && ofOffer;
  const isAsking = (one: Clause): boolean => one.asks || (aim === "this" && seeksAnswer(one.text));
  const general = !answers && !aspects[0] && (!isAsking(clause) || /怎么?样|介绍|特点|呢/.test(question));
  const isAbout =
    aim === "buy" ||
    (aim === "this" && isAsking(clause)) ||
    (clause.score >= ALIKE ? clause.purpose === "about" : clause.asks && (state.focus ?? state.pageSku));
  // A remark beside a question needs no answer of its own.
  const aside = !isAsking(clause) && !aspects[0] && (listed || clauses.some(isAsking));
  if (aside || (!answers && !aspects[0] && !picked[0] && !isAbout)) return false;

  const finding = await showProduct(context, product);
  const [card] = rowsIn(finding)[0]?.products ?? [];
  const choices =
    aspects.some((name) => /颜色|尺寸|型号/.test(name)) &&
    card?.variants?.slice(0, 8).map(({ label }) => label);
  const lines =
    (answers ? answeringLines(shop, product, question).join("") : "") +
    (choices ? `可选规格：${choices.join("、")}。` : "");
  const name = `「${shortName(title)}」`;
  const opening =
    card && ofOffer && !listed
      ? `${productPhrase(card)}。`
      : lines && (!listed || hits[1])
        ? `${name}：`
        : "";
  const lacking =
    name + NOT_STATED + (description && description.length <= ONE_LINE ? `介绍里只写了：${description}` : "");
  const told = general
    ? {}
    : opening + lines
      ? { sentence: opening + lines }
      : { sentence: lacking, buttons: [TO_A_PERSON] };
  const run = async (): Promise<Finding> => ({
    ...finding,
    ...told,
    ...(listed && { parts: [], skus: undefined, happened: undefined }),
  });
  await ledger.run({ tool: getProductTool, input: { sku, about: question }, run }, "code");
  return true;
}

/** Answers a clause about these products or about the shop's rules, and says whether it could. */
export async function answerQuestion(
  deciding: Deciding,
  clause: Clause,
  skus: string[],
  listed: boolean,
): Promise<boolean> {
  const { shop, ledger, clauses, can } = deciding;
  const { purpose, score, knowledge, wishes } = clause;
  let answered = false;
  for (const sku of can("get_product") ? skus : []) {
    const product = await findProduct(shop, sku);
    if (!product) ledger.accept(noSuchProduct());
    answered = !product || (await askProduct(deciding, product, clause, listed)) || answered;
  }
  if (answered) return true;
  const unwritten =
    purpose === "rules" && score >= ALIKE && !wishes && !clauses.some((other) => other.knowledge[0]);
  const ofRule = purpose === "rules" || purpose === "about" || (clause.asks && purpose !== "find");
  if (unwritten || (knowledge[0] && (!wishes || !listed || ofRule))) await giveKnowledge(deciding, clause);
  else if (purpose === "buy" && score >= ALIKE) ledger.accept(remark(WHICH_GOODS));
  else return false;
  return true;
}
