// One run of a source, for the server. Its argument is the run's id.
import { carryOut } from "@/lib/importing/sources/carry-out";
import { openHomeInBackground } from "./open-home";

process.stdin.on("end", () => process.exit(1)).resume();
await carryOut(await openHomeInBackground(), Number(process.argv[2]), { unattended: true });
process.exit(0);
