// npm runs this after installing, before packing and when installing from git; the last two must carry a finished build.
import { ensureBuilt, ensureInstalled, hasBuildTools, markDone } from "./ensure-current.mjs";

const command = process.env.npm_command ?? "";
if (["ci", "install"].includes(command) && hasBuildTools()) markDone("install");
// `npm ci` is how `npm start` installs, and the build is its next step.
if (command !== "ci") {
  if (!hasBuildTools()) ensureInstalled();
  ensureBuilt();
}
