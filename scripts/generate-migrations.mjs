import { runPackage } from "./run.mjs";

for (const name of ["shop", "chat"]) {
  runPackage("drizzle-kit", ["generate", ...process.argv.slice(2)], { env: { DAOGOU_SCHEMA: name } });
}
