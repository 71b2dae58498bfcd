import { randomUUID } from "node:crypto";
import { mkdir, open, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { MAX_FILE_BYTES } from "../problems";

const KEPT_MS = 3_600_000;

export const uploadPath = (home: string, id = ""): string => join(home, "uploads", id);

export const discardUpload = (home: string, id: string): Promise<void> =>
  rm(uploadPath(home, id), { force: true });

/** Order files hold customers' details, so one that was never imported does not stay. */
export async function discardOldUploads(home: string, now: number): Promise<void> {
  for (const id of await readdir(uploadPath(home)).catch(() => [])) {
    const file = await stat(uploadPath(home, id)).catch(() => null);
    if (file && now - file.mtimeMs > KEPT_MS) await discardUpload(home, id);
  }
}

/** Writes a request's body to the home and gives its id, or null once it passes the size limit. */
export async function saveUpload(
  home: string,
  body: AsyncIterable<Uint8Array> | Uint8Array[],
): Promise<string | null> {
  await mkdir(uploadPath(home), { recursive: true });
  const id = randomUUID();
  const file = await open(uploadPath(home, id), "wx", 0o600);
  let [size, whole] = [0, false];
  try {
    for await (const chunk of body) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) return null;
      await file.appendFile(chunk);
    }
    whole = true;
    return id;
  } finally {
    await file.close();
    if (!whole) await discardUpload(home, id);
  }
}
