// The first four tables have the columns that better-auth expects of them.
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Role } from "./records";

const date = () => integer({ mode: "timestamp_ms" });
const timestamps = () => ({ createdAt: date().notNull(), updatedAt: date().notNull() });

export const accounts = sqliteTable("accounts", {
  id: text().primaryKey(),
  username: text().notNull().unique(),
  displayUsername: text(),
  name: text().notNull(),
  role: text().$type<Role>().notNull(),
  email: text().notNull().unique(),
  emailVerified: integer({ mode: "boolean" }).notNull().default(false),
  image: text(),
  ...timestamps(),
});

const userId = () =>
  text()
    .notNull()
    .references(() => accounts.id, { onDelete: "cascade" });

export const credentials = sqliteTable("credentials", {
  id: text().primaryKey(),
  userId: userId(),
  accountId: text().notNull(),
  providerId: text().notNull(),
  password: text(),
  accessToken: text(),
  refreshToken: text(),
  idToken: text(),
  accessTokenExpiresAt: date(),
  refreshTokenExpiresAt: date(),
  scope: text(),
  ...timestamps(),
});

export const sessions = sqliteTable("sessions", {
  id: text().primaryKey(),
  userId: userId(),
  token: text().notNull().unique(),
  expiresAt: date().notNull(),
  ipAddress: text(),
  userAgent: text(),
  ...timestamps(),
});

export const verifications = sqliteTable("verifications", {
  id: text().primaryKey(),
  identifier: text().notNull(),
  value: text().notNull(),
  expiresAt: date().notNull(),
  ...timestamps(),
});

/** Recent attempts that have not succeeded. */
export const loginAttempts = sqliteTable(
  "login_attempts",
  { username: text().notNull(), address: text().notNull(), at: integer().notNull() },
  (table) => [index("login_attempts_at").on(table.at)],
);
