import { setTimeout as sleep } from "node:timers/promises";

/** The faults of the machine, which pass, as against those of the program. */
type Fault = "locked" | "unwritable" | "away";

export class StorageFault extends Error {
  override name = "StorageFault";
  constructor(
    readonly fault: Fault,
    message: string,
    cause?: unknown,
  ) {
    super(message, { cause });
  }
}

export function storageFault(error: unknown): Fault | null {
  const { name, code, cause } = (error ?? {}) as NodeJS.ErrnoException;
  // By name, because Next may load this module more than once.
  if (name === "StorageFault") return (error as StorageFault).fault;
  if (/^SQLITE_(BUSY|LOCKED)/.test(`${code}`)) return "locked";
  if (/^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/.test(`${code}`)) return "unwritable";
  return cause ? storageFault(cause) : null;
}

/** Repeats `attempt` for up to `waitMs` while it fails in a way that `passes`. */
export async function retrying<T>(
  attempt: () => T | Promise<T>,
  waitMs: number,
  passes = (error: unknown): boolean => storageFault(error) === "locked",
): Promise<T> {
  const start = performance.now();
  for (let pause = 2; ; pause = Math.min(pause * 2, 50)) {
    try {
      return await attempt();
    } catch (error) {
      if (!passes(error) || performance.now() - start > waitMs) throw error;
      await sleep(pause);
    }
  }
}
