// The fault tests at full size; `npm test` runs the same files small. Arguments narrow it: `-- faults/kill`.
import { ensureBuilt, ensureInstalled } from "./ensure-current.mjs";
import { runPackage } from "./run.mjs";

ensureInstalled();
ensureBuilt();
const files = process.argv.length > 2 ? process.argv.slice(2) : ["/faults/"];
runPackage(
  "vitest",
  ["run", "--reporter=verbose", "--no-file-parallelism", "--testTimeout=1800000", ...files],
  {
    env: { DAOGOU_TEST_FAULTS: "full" },
  },
);
