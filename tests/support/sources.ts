import { onTestFinished } from "vitest";
import { findProducts } from "@/db/shop/products";
import { carryOut } from "@/lib/importing/sources/carry-out";
import { beginRun } from "@/lib/importing/sources/runs";
import { withImporting } from "./importing";
import { openTestRuntime } from "./runtime";

export const MINUTE = 60_000;

export function testClock() {
  let time = Date.parse("2026-06-15T02:00:00Z");
  return { now: () => Math.round(time), pass: (ms: number) => (time += ms) };
}

/** An empty shop with one source, named `s`. Its waits take no real time, and are listed in `waits`. */
export function openSource(
  source: object,
  env = {},
  clock = testClock(),
  config: { sources?: object; alerts?: object[] } = {},
) {
  const opened = withImporting(
    openTestRuntime({ ...config, sources: { ...config.sources, s: source } }, { env, now: clock.now }),
  );
  onTestFinished(opened.close);
  const handle = Object.assign(opened, {
    clock,
    waits: [] as number[],
    whileWaiting: () => {},
    async sync(mode = "changes", mayDelist = 0, name = "s") {
      const { id } = await beginRun(opened.runtime, name, { mode, mayDelist });
      const wait = async (ms: number) => {
        handle.waits.push(ms);
        clock.pass(ms);
        handle.whileWaiting();
      };
      const { outcome, report } = await carryOut(opened.runtime, id, { wait });
      return { outcome, ...report, ...Object.fromEntries(report.parts.map((part) => [part.kind, part])) };
    },
    product: async (sku: string) => (await findProducts(opened.db, [sku]))[0],
    /** Whether `work` leaves what has been derived from the shop's data in place. */
    async keepsCaches(work: () => Promise<unknown>) {
      const probe = () => opened.db.cached("probe", async () => ({}));
      const before = await probe();
      await work();
      return before === (await probe());
    },
  });
  return handle;
}
