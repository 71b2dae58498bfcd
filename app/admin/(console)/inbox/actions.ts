"use server";
import { z } from "zod";
import { readHistory } from "@/db/chat/history";
import { addSavedReply, deleteSavedReply, listSavedReplies } from "@/db/console/saved-replies";
import { type Draft, draftReply } from "@/lib/agent/draft-reply";
import { handBack, sendStaffReply, takeOver } from "@/lib/chat/handoff";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import { shopperIn } from "@/lib/owner/console/handoff-brief";
import { CONVERSATION_GONE } from "@/lib/owner/console/wording";
import type { DataPart, ProductCard } from "@/lib/protocol/parts";
import { MOST_PHOTOS, photoIdIn } from "@/lib/protocol/photos";
import { cleanText, cutText } from "@/lib/protocol/text";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { findMatches } from "@/lib/shop/search/find-matches";
import { shopOf } from "@/lib/shop/shop";

const MOST_CARDS = 6;
const MOST_SAVED = 100;

const target = z.object({ id: z.string() });

export async function takeOverConversation(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, target, async ({ id }) => {
    if (!(await takeOver(getRuntime(), id, account.name))) return failed(CONVERSATION_GONE);
    await audit(account, "接管对话", "", id);
    return succeeded("已接管，助手不会再插话。");
  });
}

const replyText = z.string().trim().max(2000, "回复最多 2000 个字");

export async function replyToShopper(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  const photos = form
    .getAll("photo")
    .flatMap((url) => photoIdIn(`${url}`) ?? [])
    .slice(0, MOST_PHOTOS);
  return withFields(form, target.extend({ text: replyText }), async ({ id, text }) => {
    if (!text && !photos[0]) return failed("请先输入回复的内容。");
    try {
      if (!(await sendStaffReply(getRuntime(), id, account.name, text, { photos })))
        return failed(CONVERSATION_GONE);
    } catch (error) {
      if ((error as Error).name !== "PhotoRefused") throw error;
      return failed("有一张图片已经失效，请移除后重新选择。");
    }
    await audit(account, "回复顾客", "", id);
    return succeeded("");
  });
}

/** Cards as the shopper would get them, with the fit for their device. */
export async function findCards(id: string, words: string): Promise<ProductCard[]> {
  await requireAccount("staff");
  const shop = shopOf(getRuntime());
  const { state } = await readHistory(shop.db, id);
  const text = cutText(words.trim(), 100);
  const exact = text && (await findProduct(shop, text));
  const found = !text
    ? (state.seen ?? []).toReversed()
    : exact
      ? [exact.sku]
      : (await findMatches(shop, { text }, MOST_CARDS)).map(({ sku }) => sku);
  return cardsFor(shop, found.slice(0, MOST_CARDS), state.device);
}

export async function sendCard(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, target.extend({ sku: z.string() }), async ({ id, sku }) => {
    const shop = shopOf(getRuntime());
    const products = await cardsFor(shop, [sku], (await readHistory(shop.db, id)).state.device);
    if (!products[0]) return failed("这件商品已经下架了。");
    const cards: DataPart[] = [{ type: "data-products", id: "products", data: { products } }];
    if (!(await sendStaffReply(getRuntime(), id, account.name, "", { cards })))
      return failed(CONVERSATION_GONE);
    await audit(account, "回复顾客", `商品卡片 ${sku}`, id);
    return succeeded("已发送。");
  });
}

export async function draftForStaff(id: string): Promise<Draft> {
  await requireAccount("staff");
  const runtime = getRuntime();
  const shop = shopOf(runtime);
  const shopper = await shopperIn(shop, id);
  return shopper
    ? draftReply({ shop, shopper, snapshot: runtime.config.current(), models: runtime.models })
    : { text: "", by: "data" };
}

export async function saveReply(form: FormData): Promise<ActionResult> {
  await requireAccount("staff");
  return withFields(form, z.object({ saved: replyText.min(1, "请先输入内容。") }), async ({ saved }) => {
    const { db } = getRuntime();
    if ((await listSavedReplies(db)).length >= MOST_SAVED)
      return failed(`常用语最多 ${MOST_SAVED} 条，请先删掉一些。`);
    await addSavedReply(db, cleanText(saved));
    return succeeded("已保存，所有客服都能用。");
  });
}

export async function removeReply(form: FormData): Promise<ActionResult> {
  await requireAccount("staff");
  return withFields(form, z.object({ id: z.coerce.number().int() }), async ({ id }) => {
    await deleteSavedReply(getRuntime().db, id);
    return succeeded("已删除。");
  });
}

export async function handBackConversation(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, target, async ({ id }) => {
    if (!(await handBack(getRuntime(), id))) return failed("这段对话已经交还过了。");
    await audit(account, "交还给助手", "", id);
    return succeeded("已交还，助手会接着回答。");
  });
}
