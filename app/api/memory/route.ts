import { deleteMemories, isMemoryEnabled, listMemories, setMemoryEnabled } from "@/db/chat/memories";
import { saveVisitor } from "@/db/chat/visitors";
import type { Database } from "@/db/connection/database";
import type { MemoryBody } from "@/lib/protocol/messages";
import { parseInput, readJson } from "@/lib/server/http/read-input";
import { preflight, visitorRoute } from "@/lib/server/http/route";
import { memoryQuerySchema, memoryRequestSchema } from "@/lib/server/http/schemas";

async function memoryOf(db: Database, visitorId: string): Promise<Response> {
  const body: MemoryBody = {
    enabled: await isMemoryEnabled(db, visitorId),
    entries: (await listMemories(db, visitorId)).map(({ id, text }) => ({ id, text })),
  };
  return Response.json(body);
}

export const GET = visitorRoute(({ runtime, visitor }) => memoryOf(runtime.db, visitor.id));

export const PATCH = visitorRoute(async ({ runtime: { db }, request, visitor, arrivedAt }) => {
  const { enabled } = await readJson(request, memoryRequestSchema);
  await saveVisitor(db, visitor, arrivedAt);
  await setMemoryEnabled(db, visitor.id, enabled);
  return memoryOf(db, visitor.id);
});

export const DELETE = visitorRoute(async ({ runtime: { db }, request, visitor }) => {
  // An empty id is refused, not taken as absent: that would mean forgetting everything.
  const { id } = parseInput(memoryQuerySchema, Object.fromEntries(new URL(request.url).searchParams));
  await deleteMemories(db, visitor.id, id);
  return memoryOf(db, visitor.id);
});

export const OPTIONS = preflight;
