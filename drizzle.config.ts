import { defineConfig } from "drizzle-kit";

// Each SQLite file has its own schema and migrations, and so has PostgreSQL; `npm run db:generate` visits all three.
const name = process.env.DAOGOU_SCHEMA ?? "chat";
const isPostgres = name === "postgres";

export default defineConfig({
  dialect: isPostgres ? "postgresql" : "sqlite",
  casing: "snake_case",
  schema: isPostgres ? "./scripts/postgres-schema.cjs" : `./db/schema/${name}`,
  out: `./db/migrations/${name}`,
});
