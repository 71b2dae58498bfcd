import type { ShopRecords } from "@/db/console/records";
import { formatTime } from "@/lib/config/time-zone";
import { offerOf } from "@/lib/shop/catalog/offer";
import { formatYuan } from "@/lib/shop/money";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { maskName } from "@/lib/shop/privacy";
import { ruleOf } from "@/lib/shop/promotions/wording";
import type { Shop } from "@/lib/shop/shop";
import { scopeWords, VERDICT_LABELS } from "../wording";
import type { RecordKind } from "./types";

type Maybe<T> = T | false | null | undefined | "";

/** A record as a list shows it. */
export interface Summary {
  title: string;
  details: Maybe<string>[];
  badges?: Maybe<{ text: string; tone: "neutral" | "accent" | "good" | "warning" | "bad" }>[];
}

/** `titles` are those of the products that fit rows name. */
type Context = { shop: Shop; titles: Map<string, string> };

const VERDICT_TONES = { fits: "good", conditional: "warning", no: "bad" } as const;

const dateBadges = (
  { startsAt, endsAt }: Pick<ShopRecords["knowledge"], "startsAt" | "endsAt">,
  now: number,
): NonNullable<Summary["badges"]> => [
  (startsAt ?? 0) > now && { text: "未开始", tone: "warning" },
  (endsAt ?? Infinity) < now && { text: "已过期", tone: "warning" },
];

const SUMMARIES: { [K in RecordKind]: (record: ShopRecords[K], context: Context) => Summary } = {
  products(product, { shop }) {
    const { priceCents, listPriceCents, inStock } = offerOf(product, shop.now());
    return {
      title: product.title,
      details: [product.sku, product.variant, product.category],
      badges: [
        !product.listed && { text: "已下架", tone: "neutral" },
        !inStock && { text: "缺货", tone: "warning" },
        listPriceCents !== undefined && { text: `促销中 ${formatYuan(priceCents)}`, tone: "accent" },
      ],
    };
  },
  devices: ({ name, brand, aliases }) => ({ title: name, details: [brand, aliases.join("、")] }),
  fit: ({ sku, device, verdict, note }, { titles }) => ({
    title: device,
    details: [titles.get(sku), sku, note],
    badges: [{ text: VERDICT_LABELS[verdict], tone: VERDICT_TONES[verdict] }],
  }),
  policies: ({ question, answer }) => ({ title: question, details: [answer.slice(0, 200)] }),
  knowledge: (entry, { shop }) => ({
    title: entry.title,
    details: [entry.content.slice(0, 200).replace(/^#+ /gm, "")],
    badges: [{ text: scopeWords(entry), tone: "neutral" }, ...dateBadges(entry, shop.now())],
  }),
  promotions: (promotion, { shop }) => ({
    title: promotion.name,
    details: [ruleOf(promotion), promotion.code && `券码 ${promotion.code}`, promotion.note],
    badges: [
      { text: scopeWords(promotion), tone: "neutral" },
      promotion.stackable && { text: "可叠加", tone: "accent" },
      ...dateBadges(promotion, shop.now()),
    ],
  }),
  orders: ({ orderNo, state, placedAt, recipient, paidCents, items }, { shop }) => ({
    title: orderNo,
    details: [
      placedAt !== null && formatTime(placedAt, shop.settings.timeZone),
      recipient && maskName(recipient),
      paidCents !== null && formatYuan(paidCents),
      items.map(({ title }) => title).join("、"),
    ],
    badges: [{ text: ORDER_STATUS[state], tone: "neutral" }],
  }),
  synonyms: ({ word, meaning }) => ({ title: word, details: [`也会搜“${meaning}”`] }),
};

export function summarize<K extends RecordKind>(kind: K, record: ShopRecords[K], context: Context): Summary {
  return SUMMARIES[kind](record, context);
}
