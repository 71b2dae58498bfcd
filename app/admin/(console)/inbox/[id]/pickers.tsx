"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { SavedReply } from "@/db/console/saved-replies";
import type { ProductCard } from "@/lib/protocol/parts";
import { formatYuan } from "@/lib/shop/money";
import { ActionForm } from "../../../_ui/action-form";
import { Button } from "../../../_ui/button";
import { TextField } from "../../../_ui/fields";
import { Badge } from "../../../_ui/page-parts";
import { findCards, removeReply, saveReply, sendCard } from "../actions";

const LIST = "max-h-40 divide-y divide-stone-100 overflow-y-auto";
const TYPING_MS = 250;

export function SavedReplies({
  replies,
  onPick,
}: {
  replies: SavedReply[];
  onPick(text: string): void;
}): ReactNode {
  return (
    <>
      <ul aria-label="常用语" className={LIST}>
        {replies.map(({ id, text }) => (
          <li key={id} className="flex items-center gap-2">
            <button
              type="button"
              className="min-w-0 grow truncate py-2 text-left hover:text-accent"
              onClick={() => onPick(text)}
            >
              {text}
            </button>
            <ActionForm action={removeReply} values={{ id }} confirm="删除这条常用语？" className="">
              <Button variant="quiet">删除</Button>
            </ActionForm>
          </li>
        ))}
      </ul>
      <ActionForm action={saveReply} clearOnSuccess className="flex flex-wrap gap-2">
        <TextField
          label="新的常用语"
          hideLabel
          name="saved"
          placeholder="添加一条常用语，所有客服都能用"
          className="flex-1"
        />
        <Button>添加</Button>
      </ActionForm>
    </>
  );
}

/** With nothing typed, it lists what the conversation has looked up. */
export function CardPicker({ id }: { id: string }): ReactNode {
  const [words, setWords] = useState("");
  const [cards, setCards] = useState<ProductCard[] | "failed">();
  useEffect(() => {
    let current = true;
    const find = async (): Promise<void> => {
      const found = await findCards(id, words).catch(() => "failed" as const);
      if (current) setCards(found);
    };
    const timer = setTimeout(find, words ? TYPING_MS : 0);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [id, words]);
  return (
    <>
      <ul aria-label="可发送的商品" className={LIST}>
        {(cards === "failed" ? [] : cards)?.map(({ sku, title, priceCents, inStock, fit }) => (
          <li key={sku} className="flex items-center gap-2 py-1">
            <span className="min-w-0 grow truncate">{title}</span>
            {!inStock && <Badge tone="warning">缺货</Badge>}
            {fit?.verdict === "no" && <Badge tone="bad">不适配</Badge>}
            <span className="tabular-nums">{formatYuan(priceCents)}</span>
            <ActionForm action={sendCard} values={{ id, sku }} className="">
              <Button>发送卡片</Button>
            </ActionForm>
          </li>
        ))}
      </ul>
      {cards === "failed" && <p className="text-red-700">没能查找，请检查网络。</p>}
      {words && cards?.length === 0 && <p className="text-stone-500">没有找到这样的商品。</p>}
      <TextField
        label="查找商品"
        hideLabel
        type="search"
        placeholder="商品名称或编码"
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
    </>
  );
}
