import { createHash } from "node:crypto";
import { countRequests, lastRequestChange } from "@/db/chat/requests";
import type { Database } from "@/db/connection/database";
import { listOpenHandoffs } from "@/db/console/inbox";
import { countQueue } from "@/db/console/review-queue";
import type { Pulse } from "./types";

export async function readPulse(db: Database): Promise<Pulse> {
  const open = await listOpenHandoffs(db);
  const looks = open.map(({ id, state, staffName, lastSeq }) => [id, state, staffName, lastSeq]);
  const filed = await countRequests(db, ["filed"]);
  const counts = [filed, await countRequests(db, ["approved"]), await lastRequestChange(db)];
  return {
    inbox: open.filter(({ needsReply }) => needsReply).length,
    requests: filed,
    queue: await countQueue(db),
    version: createHash("sha256")
      .update(JSON.stringify([looks, counts]))
      .digest("base64url"),
  };
}
