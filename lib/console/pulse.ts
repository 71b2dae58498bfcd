import { createHash } from "node:crypto";
import { listOpenHandoffs } from "@/db/console/inbox";
import { countQueue } from "@/db/console/review-queue";
import type { Database } from "@/db/database";
import { countRequests } from "@/db/requests";
import type { Pulse } from "./types";

export async function readPulse(db: Database): Promise<Pulse> {
  const open = await listOpenHandoffs(db);
  const looks = open.map(({ id, state, staffName, lastSeq }) => [id, state, staffName, lastSeq]);
  return {
    inbox: open.filter(({ needsReply }) => needsReply).length,
    requests: await countRequests(db, ["filed"]),
    queue: await countQueue(db),
    version: createHash("sha256").update(JSON.stringify(looks)).digest("base64url"),
  };
}
