// Every table, each after those that it refers to. A test holds these lists to what the migrations make.
import { type Column, type SQL, sql } from "drizzle-orm";
import { getTableConfig, type SQLiteTable } from "drizzle-orm/sqlite-core";
import { accounts, credentials, loginAttempts, sessions, verifications } from "./chat/accounts";
import { alerts } from "./chat/alerts";
import { apiKeys } from "./chat/api-keys";
import { auditLog, reviewQueue, savedChecks, savedReplies } from "./chat/console";
import {
  conversations,
  flags,
  gaps,
  handoffs,
  messages,
  purchases,
  shopperEvents,
  traces,
  turns,
  visitors,
} from "./chat/conversations";
import { memories } from "./chat/memories";
import { failedGuesses, requests, verifiedOrders } from "./chat/orders";
import { photos } from "./chat/photos";
import { rateWindows, settingFiles, uploadParts } from "./chat/replicas";
import { storedValues } from "./chat/settings";
import { sourceNotices, sourceRuns } from "./chat/sources";
import { tokenUsage } from "./chat/token-usage";
import { devices, fit, productMeasures, products, productTraits, synonyms } from "./shop/catalog";
import { knowledge, knowledgeScopes } from "./shop/knowledge";
import { shopMeta } from "./shop/meta";
import { orders } from "./shop/orders";
import { promotions } from "./shop/promotions";
import { requestKinds } from "./shop/request-kinds";
import { sourceRecords } from "./shop/source-records";

export const SHOP_TABLES: SQLiteTable[] = [
  ...[shopMeta, products, productTraits, productMeasures, devices, fit, synonyms],
  ...[knowledge, knowledgeScopes, orders, promotions, requestKinds, sourceRecords],
];

export const CHAT_TABLES: SQLiteTable[] = [
  ...[storedValues, accounts, credentials, sessions, verifications, loginAttempts, apiKeys, tokenUsage],
  ...[visitors, memories, purchases, conversations, messages, turns, traces, flags, gaps, shopperEvents],
  ...[handoffs, verifiedOrders, failedGuesses, requests, photos, alerts],
  ...[auditLog, reviewQueue, savedChecks, savedReplies, sourceRuns, sourceNotices],
];

export const REPLICA_TABLES: SQLiteTable[] = [rateWindows, settingFiles, uploadParts];

/** The primary key's columns. */
export function keyOf(table: SQLiteTable): Column[] {
  const { columns, primaryKeys } = getTableConfig(table);
  return (
    primaryKeys[0]?.columns.map(({ name }) => columns.find((column) => column.name === name) as Column) ??
    columns.filter(({ primary }) => primary)
  );
}

/** A key of one whole number, which in SQLite is the rowid. Every other table has a `rowid` in both databases. */
export const wholeKeyOf = (table: SQLiteTable): Column | undefined =>
  getTableConfig(table).columns.find((column) => column.primary && column.getSQLType() === "integer");

/** What orders a table's rows as they were added. */
export const rowidOf = (table: SQLiteTable): SQL => sql`${wholeKeyOf(table) ?? sql`rowid`}`;
