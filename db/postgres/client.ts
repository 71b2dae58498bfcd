// What every connection to PostgreSQL is set up with, and how its failures are told.
import { createHash } from "node:crypto";
import pg from "pg";
import { StorageFault } from "../connection/faults";

/** A machine that dies in silence loses its locks after about ten seconds. */
const SESSION = `SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
  SET tcp_user_timeout = 11000; SET jit = off; SET random_page_cost = 1.1; SET client_min_messages = warning;
  SET default_transaction_isolation = 'read committed'`;

const NUMBERS: number[] = [pg.types.builtins.INT8, pg.types.builtins.NUMERIC];

/** A number for an advisory lock or a channel, which are the whole database's. */
export const hashOf = (text: string, bytes = 6): number =>
  createHash("sha1").update(text).digest().readIntBE(0, bytes);

export interface Address {
  config: pg.ClientConfig;
  /** To run on each new connection. */
  setUp: string;
}

export function addressOf(url: string, schema?: string): Address {
  if (!/^postgres(?:ql)?:\/\//.test(url) || !URL.canParse(url.replace("@/", "@host/")))
    throw new Error(
      "DAOGOU_DATABASE_URL 应写成 postgres://用户:密码@主机:端口/数据库。密码里的 @ : / ? # 要写成 %40 这样的形式。",
    );
  const getTypeParser = (type: number) => (NUMBERS.includes(type) ? Number : pg.types.getTypeParser(type));
  return {
    config: {
      connectionString: url,
      fallback_application_name: "daogou",
      connectionTimeoutMillis: 5000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 5000,
      types: { getTypeParser } as pg.CustomTypesConfig,
    },
    setUp: schema ? `${SESSION}; SET search_path = ${schema}` : SESSION,
  };
}

export const away = (cause?: unknown): StorageFault => {
  const { code, message } = (cause ?? {}) as NodeJS.ErrnoException;
  const why = cause instanceof pg.DatabaseError ? message : (code ?? message ?? "连接已断开");
  return new StorageFault(
    "away",
    `连不上数据库（${why}）。请检查 PostgreSQL 和 DAOGOU_DATABASE_URL。`,
    cause,
  );
};

/** Throws the driver's error as a storage fault, if it is one. */
export function rethrow(error: unknown): never {
  if (error instanceof TypeError) throw error;
  if (!(error instanceof pg.DatabaseError)) throw away(error);
  const { code = "" } = error;
  if (/^(?:08|28|3D|57P|53300|25P03)/.test(code)) throw away(error);
  if (/^(?:40|55P03|57014)/.test(code)) throw new StorageFault("locked", "数据库正忙，请稍后再试。", error);
  if (/^(?:53|58|25006)/.test(code))
    throw new StorageFault("unwritable", `数据库无法写入（${error.message}）。`, error);
  if (code === "54000")
    throw new Error("有一个名称、分类或网址超过了 PostgreSQL 能索引的长度（约 850 个汉字）。");
  throw error;
}
