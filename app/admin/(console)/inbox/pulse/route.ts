import { readPulse } from "@/lib/owner/console/pulse";
import { accountRoute } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

export const GET = accountRoute("staff", async () => Response.json(await readPulse(getRuntime().db)));
