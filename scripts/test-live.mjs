import { ensureBuilt, ensureInstalled } from "./ensure-current.mjs";
import { runPackage } from "./run.mjs";

ensureInstalled();
ensureBuilt();
runPackage("vitest", ["run", "--project", "live", "--reporter", "verbose"]);
