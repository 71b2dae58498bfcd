import { randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { deleteUploadParts, readUploadParts, saveUploadPart } from "@/db/chat/upload-parts";
import type { Database } from "@/db/connection/database";
import { MAX_FILE_BYTES } from "../problems";

const KEPT_MS = 3_600_000;

const PART_BYTES = 1 << 20;

/** Where there may be several servers, an upload is also kept in the database, since any of them may be asked to import it. */
interface Keeper {
  home: string;
  db: Database;
  now(): number;
}

export const uploadPath = (home: string, id = ""): string => join(home, "uploads", id);

export async function discardUpload({ home, db }: Keeper, id: string): Promise<void> {
  await rm(uploadPath(home, id), { force: true });
  if (db.peers.shared) await deleteUploadParts(db, { id });
}

/** Order files hold customers' details, so one that was never imported does not stay. */
export async function discardOldUploads({ home, db, now }: Keeper): Promise<void> {
  for (const id of await readdir(uploadPath(home)).catch(() => [])) {
    const file = await stat(uploadPath(home, id)).catch(() => null);
    if (file && now() - file.mtimeMs > KEPT_MS) await rm(uploadPath(home, id), { force: true });
  }
  if (db.peers.shared) await deleteUploadParts(db, { before: now() - KEPT_MS });
}

type Chunks = AsyncIterable<Uint8Array> | Uint8Array[];

/** The file appears only when it is whole. Gives its size, or null once it passes the limit. */
async function writeUpload(home: string, id: string, chunks: Chunks, least = 0): Promise<number | null> {
  await mkdir(uploadPath(home), { recursive: true });
  const draft = uploadPath(home, `${randomUUID()}.tmp`);
  const file = await open(draft, "wx", 0o600);
  let size = 0;
  try {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) return null;
      await file.appendFile(chunk);
    }
    await file.close();
    if (size >= least) await rename(draft, uploadPath(home, id));
    return size;
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}

/** Stores a request's body and gives its id, or null once it passes the size limit. */
export async function saveUpload({ home, db, now }: Keeper, body: Chunks): Promise<string | null> {
  const [id, at] = [randomUUID(), now()];
  if ((await writeUpload(home, id, body)) === null) return null;
  let part = 0;
  if (db.peers.shared)
    for await (const bytes of createReadStream(uploadPath(home, id), { highWaterMark: PART_BYTES }))
      await saveUploadPart(db, { id, part: part++, at, bytes });
  return id;
}

/** Makes sure that an upload is in this home. False when it is gone. */
export async function fetchUpload({ home, db }: Keeper, id: string): Promise<boolean> {
  if (existsSync(uploadPath(home, id))) return true;
  return db.peers.shared && !!(await writeUpload(home, id, readUploadParts(db, id), 1));
}
