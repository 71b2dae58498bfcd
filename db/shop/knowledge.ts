import { and, eq, getTableColumns, gt, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { prepared, recordSaver } from "../connection/statements";
import { knowledge, knowledgeScopes } from "../schema/shop/knowledge";
import type { Knowledge, KnowledgeKey, Policy } from "../schema/shop/records";
import { normalize } from "./search/normalize";
import { deleteLearned, markEdition } from "./shop-meta";

export const WHOLE_SHOP = "shop";
export const skuScope = (sku: string): string => `sku:${sku}`;
export const categoryScope = (category: string): string => `category:${normalize(category).trim()}`;

const { id: _id, ...columns } = getTableColumns(knowledge);
export const knowledgeColumns = columns;
export const policyColumns = { question: knowledge.title, answer: knowledge.content, demo: knowledge.demo };
export const isShopWide = and(eq(knowledge.skus, []), eq(knowledge.categories, []));

const policyKey = (question: string): KnowledgeKey => ({ title: question, skus: [], categories: [] });

/** A key as it is stored: the order of its lists means nothing. */
export const storedKey = ({
  title,
  skus,
  categories,
}: Pick<KnowledgeKey, "title"> & Partial<KnowledgeKey>) => ({
  title,
  skus: [...new Set(skus)].sort(),
  categories: [...new Set(categories)].sort(),
});

const hasKey = (key: KnowledgeKey) => {
  const { title, skus, categories } = storedKey(key);
  return and(eq(knowledge.title, title), eq(knowledge.skus, skus), eq(knowledge.categories, categories));
};

function scopesOf({ skus, categories }: KnowledgeKey): string[] {
  const scopes = [...skus.map(skuScope), ...categories.map(categoryScope)];
  return scopes[0] ? scopes : [WHOLE_SHOP];
}

const addScopes = recordSaver(knowledgeScopes, "scope", "entryId");

/** Adds or replaces entries by title and scope. Dates that an entry leaves out stay as they are. */
export async function saveKnowledge(
  tx: Database,
  entries: (Omit<Knowledge, "startsAt" | "endsAt"> & Partial<Knowledge>)[],
): Promise<void> {
  for (const entry of entries) {
    const row = { ...entry, ...storedKey(entry) };
    if ((await tx.shop.update(knowledge).set(row).where(hasKey(row)).run()).changes > 0) continue;
    const { id } = await tx.shop.insert(knowledge).values(row).returning({ id: knowledge.id }).get();
    await addScopes(
      tx.shop,
      scopesOf(row).map((scope) => ({ scope, entryId: id })),
    );
  }
  if (entries[0]) await markEdition(tx);
}

export async function deleteKnowledge(tx: Database, keys: KnowledgeKey[]): Promise<number> {
  let count = 0;
  for (const key of keys) count += await deleteLearned(tx, knowledge, hasKey(key));
  return count;
}

export async function findKnowledge(db: Database, key: KnowledgeKey): Promise<Knowledge | undefined> {
  return db.shop.select(columns).from(knowledge).where(hasKey(key)).get();
}

const byScope = prepared((shop) =>
  shop
    .select(columns)
    .from(knowledgeScopes)
    .innerJoin(knowledge, eq(knowledge.id, knowledgeScopes.entryId))
    .where(eq(knowledgeScopes.scope, sql.placeholder("scope")))
    .orderBy(knowledgeScopes.entryId)
    .prepare(),
);

/** The entries of one scope in the order they were added, whatever their dates. */
export async function knowledgeIn(db: Database, scope: string): Promise<Knowledge[]> {
  return byScope(db.shop).all({ scope });
}

/** Every entry, a page at a time. */
export async function* knowledgePages(db: Database, size = 100): AsyncGenerator<Knowledge[]> {
  for (let after = 0; ; ) {
    const rows = db.shop.select().from(knowledge).where(gt(knowledge.id, after)).orderBy(knowledge.id);
    const page = await rows.limit(size).all();
    if (!page[0]) return;
    after = page.at(-1)?.id ?? after;
    yield page.map(({ id: _, ...entry }) => entry);
  }
}

export function savePolicies(tx: Database, policies: Policy[]): Promise<void> {
  return saveKnowledge(
    tx,
    policies.map(({ question, answer, demo }) => ({ ...policyKey(question), content: answer, demo })),
  );
}

export const deletePolicies = (tx: Database, questions: string[]): Promise<number> =>
  deleteKnowledge(tx, questions.map(policyKey));

/** In the order they were added. */
export async function listPolicies(db: Database): Promise<Policy[]> {
  return db.shop.select(policyColumns).from(knowledge).where(isShopWide).orderBy(knowledge.id).all();
}
