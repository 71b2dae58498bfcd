import { eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { recordSaver } from "../connection/statements";
import { settingFiles } from "../schema/chat/replicas";

const upsert = recordSaver(settingFiles, "path");

/** Texts by path. */
export async function readSettingFiles(db: Database): Promise<Map<string, string>> {
  return new Map((await db.chat.select().from(settingFiles).all()).map(({ path, text }) => [path, text]));
}

/** An undefined text deletes the file. */
export async function writeSettingFile(db: Database, path: string, text: string | undefined): Promise<void> {
  if (text === undefined) await db.chat.delete(settingFiles).where(eq(settingFiles.path, path)).run();
  else await upsert(db.chat, [{ path, text }]);
}
