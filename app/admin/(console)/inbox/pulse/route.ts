import { accountRoute } from "@/lib/console/access";
import { readPulse } from "@/lib/console/pulse";
import { getRuntime } from "@/lib/runtime/runtime";

export const GET = accountRoute("staff", async () => Response.json(await readPulse(getRuntime().db)));
