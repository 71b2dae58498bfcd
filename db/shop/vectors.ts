// Vectors have a file of their own: each write to the shop's file empties the caches, and these can be made again.
import { join } from "node:path";
import { Sqlite } from "../connection/sqlite";

/** One encoder's vectors, by the key of their text. Each has length 1, and is stored in a byte a dimension. */
export interface VectorStore {
  get(key: number): Float32Array | undefined;
  /** Up to some thousands of keys, in order. */
  keysAfter(key: number): number[];
  put(vectors: Map<number, Float32Array>): void;
  remove(keys: number[]): void;
  /** Deletes some of what other encoders made, and says whether there was any. */
  removeOthers(): boolean;
  close(): void;
}

function toBytes(vector: Float32Array): Buffer {
  const scale = 127 / vector.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);
  return Buffer.from(Int8Array.from(vector, (value) => Math.round(value * scale)).buffer);
}

function fromBytes({ buffer, byteOffset, length }: Buffer): Float32Array {
  const vector = new Float32Array(new Int8Array(buffer, byteOffset, length));
  let squares = 0;
  for (let at = 0; at < length; at++) squares += (vector[at] as number) ** 2;
  const scale = 1 / (Math.sqrt(squares) || 1);
  for (let at = 0; at < length; at++) (vector[at] as number) *= scale;
  return vector;
}

export function openVectors(home: string, encoder: string): VectorStore {
  const client = new Sqlite(join(home, "vectors.db"), { timeout: 200 });
  try {
    client.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS vectors (encoder TEXT NOT NULL, key INTEGER NOT NULL, vector BLOB NOT NULL, UNIQUE (encoder, key))`);
  } catch (error) {
    client.close();
    throw error;
  }
  const get = client.prepare("SELECT vector FROM vectors WHERE encoder = ? AND key = ?").pluck();
  const keys = client.prepare(
    "SELECT key FROM vectors WHERE encoder = ? AND key > ? ORDER BY key LIMIT 5000",
  );
  const put = client.prepare("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)");
  const remove = client.prepare(
    "DELETE FROM vectors WHERE encoder = ? AND key IN (SELECT value FROM json_each(?))",
  );
  const removeOthers = client.prepare(
    "DELETE FROM vectors WHERE rowid IN (SELECT rowid FROM vectors WHERE encoder < @encoder OR encoder > @encoder LIMIT 1000)",
  );
  return {
    get(key) {
      const bytes = client.open && (get.get(encoder, key) as Buffer | undefined);
      return bytes ? fromBytes(bytes) : undefined;
    },
    keysAfter: (key) => keys.pluck().all(encoder, key) as number[],
    put: client.transaction((vectors: Map<number, Float32Array>) => {
      for (const [key, vector] of vectors) put.run(encoder, key, toBytes(vector));
    }),
    remove: (some) => void remove.run(encoder, JSON.stringify(some)),
    removeOthers: () => removeOthers.run({ encoder }).changes > 0,
    close: () => void client.close(),
  };
}
