import { and, eq, gt, lt, or, type SQL, sql } from "drizzle-orm";
import type { Database, NearestIndex } from "../connection/database";
import { fixedLimit, recordSaver } from "../connection/statements";
import { vectors } from "../schema/vectors";

/** One encoder's vectors, by the key of their text. Each has length 1, and is stored in a byte a dimension. */
export interface VectorStore {
  encoder: string;
  /** Those that there are. */
  get(keys: number[]): Promise<Map<number, Float32Array>>;
  /** Up to some thousands of keys, in order. */
  keysAfter(key: number): Promise<number[]>;
  put(made: Map<number, Float32Array>): Promise<void>;
  remove(keys: number[]): Promise<unknown>;
  /** Deletes some of what other encoders made, and says whether there was any. */
  removeOthers(): Promise<boolean>;
}

const upsert = recordSaver(vectors, "encoder", "key");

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

export function openVectors(db: Database, encoder: string): VectorStore {
  const connection = db.engine.vectors();
  const { key, vector } = vectors;
  const own = (condition: SQL) => and(eq(vectors.encoder, encoder), condition);
  const select = connection
    .select({ key, vector })
    .from(vectors)
    .where(own(connection.among(key, sql.placeholder("keys"))))
    .prepare();
  return {
    encoder,
    async get(keys) {
      const rows = keys.length > 0 ? await select.values({ keys }) : [];
      return new Map(rows.map(([key, bytes]) => [key, fromBytes(bytes)]));
    },
    async keysAfter(last) {
      const page = connection
        .select({ key })
        .from(vectors)
        .where(own(gt(key, last)))
        .orderBy(key);
      return (await page.limit(fixedLimit(5000)).values()).flat();
    },
    put: (made) =>
      upsert(
        connection,
        Array.from(made, ([key, one]) => ({ encoder, key, vector: toBytes(one) })),
      ),
    remove: (keys) =>
      connection
        .delete(vectors)
        .where(own(connection.among(key, keys)))
        .run(),
    async removeOthers() {
      const some = connection
        .select({ encoder: vectors.encoder, key })
        .from(vectors)
        .where(or(lt(vectors.encoder, encoder), gt(vectors.encoder, encoder)))
        .limit(1000);
      return (
        (await connection.delete(vectors).where(sql`(${vectors.encoder}, ${key}) in ${some}`).run()).changes >
        0
      );
    },
  };
}

/** The database's own index of the products' vectors, where it has one. */
export const openNearestIndex = (
  db: Database,
  encoder: string,
  dimensions: number,
): Promise<NearestIndex | undefined> => db.engine.nearestIndex(encoder, dimensions);

/** Says what to do about a faulty vectors.db. Any other error is given back. */
export function explainStoreFault(error: NodeJS.ErrnoException): Error {
  if (!error.code?.startsWith("SQLITE")) return error;
  return new Error(
    `无法使用 vectors.db（${error.code}）。请检查磁盘空间；这个文件可以删除，之后会自动重建。`,
  );
}
