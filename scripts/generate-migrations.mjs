import { runPackage } from "./run.mjs";

for (const name of ["shop", "chat", "postgres"]) {
  runPackage("drizzle-kit", ["generate", ...process.argv.slice(2)], { env: { DAOGOU_SCHEMA: name } });
}
