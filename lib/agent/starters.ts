import type { Button } from "@/db/schema/chat/conversation-state";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { Page } from "@/lib/protocol/messages";
import { lastingTitles } from "@/lib/shop/knowledge/entries";
import { searchLike } from "@/lib/shop/search/search-like";
import type { Shop } from "@/lib/shop/shop";
import { usableButtons } from "./act";
import { cheaperButton, kindButtons } from "./buttons";
import { productOnPage } from "./read/references";
import { requestButton } from "./tools/get-order";
import { calling } from "./tools/tool";

const LONGEST_QUESTION = 20;

/** One of the shop's own questions, about dispatch if it has written on that. */
function policyStarter(shop: Shop): Promise<Button[]> {
  return shop.db.learned("policy-starter", async () => {
    const questions = (await lastingTitles(shop)).filter(({ length }) => length <= LONGEST_QUESTION);
    const query = questions.find((question) => question.includes("发货")) ?? questions[0];
    return query ? [calling(query, "search_policies", { query })] : [];
  });
}

/** Opening questions that the shop's data can answer: about the page's product or order, else about the shop. */
export async function startersFor(
  shop: Shop,
  snapshot: ConfigSnapshot,
  page: Page,
): Promise<{ buttons: Button[]; general: boolean }> {
  const usable = (buttons: Button[]): Promise<Button[]> => usableButtons(shop, snapshot, buttons);
  const product = await productOnPage(shop, page);
  if (product) {
    const { sku } = product;
    const buttons = await usable([
      calling("介绍一下这款", "get_product", { sku }),
      calling("这款适配我的机型吗？", "check_fit", { sku }),
      ...(await cheaperButton(shop, "有比这款便宜点的吗？", await searchLike(shop, product), [sku])),
      ...(await policyStarter(shop)),
    ]);
    return { buttons, general: false };
  }
  const { orderNo } = page;
  const ofOrder = await usable([
    calling("这个订单到哪了？", "get_order", { orderNo }),
    requestButton("invoice", orderNo),
    requestButton("return", orderNo),
  ]);
  if (orderNo && ofOrder[0]) return { buttons: ofOrder, general: false };
  const kinds = (await kindButtons(shop))
    .slice(0, 1)
    .map((button) => ({ ...button, label: `推荐几款${button.label}` }));
  return {
    buttons: await usable([...kinds, calling("查一下我的订单", "get_order"), ...(await policyStarter(shop))]),
    general: true,
  };
}

/** What the panel shows. The owner's own starters, which are plain questions, take the place of the general ones. */
export async function starterLabels(shop: Shop, snapshot: ConfigSnapshot, page: Page): Promise<string[]> {
  const { buttons, general } = await startersFor(shop, snapshot, page);
  return (general ? snapshot.config.widget.starters : undefined) ?? buttons.map(({ label }) => label);
}
