import { defineConfig } from "drizzle-kit";

// Each database has its own schema and migrations; `npm run db:generate` visits both.
const name = process.env.DAOGOU_SCHEMA ?? "chat";

export default defineConfig({
  dialect: "sqlite",
  casing: "snake_case",
  schema: `./db/schema/${name}`,
  out: `./db/migrations/${name}`,
});
