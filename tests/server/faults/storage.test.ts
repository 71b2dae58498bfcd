import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Sqlite } from "@/db/sqlite/driver";
import { FULL_SIZE, sized } from "../../support/bad-input";
import { createHold } from "../../support/model-server";
import { ON_FILES } from "../../support/postgres";
import { openShopper, textOf } from "../../support/shopper";
import {
  ANSWER,
  expectBoundedMemory,
  expectSoundDatabase,
  NO_LIMITS,
  prepareShop,
  QUESTION,
  tally,
} from "./served-shop";

const DISK_BYTES = 32 * 2 ** 20;

const succeeds = (command: string, ...args: string[]) => spawnSync(command, args).status === 0;

/** A home on a small disk of its own where one may be mounted, and otherwise under a limit on file size. */
function smallDisk(home: string) {
  const path = join(home, "disk");
  mkdirSync(path);
  const mounted = succeeds("mount", "-t", "tmpfs", "-o", `size=${DISK_BYTES}`, "tmpfs", path);
  if (mounted) onTestFinished(() => void succeeds("umount", path));
  else if (!succeeds("prlimit", "--version")) return undefined;
  if (FULL_SIZE) console.log(mounted ? "on a tmpfs" : "under a file-size limit");
  copyFileSync(join(home, "config.yaml"), join(path, "config.yaml"));
  const ballast = join(path, "ballast");
  const limit = (pid: number, size: string) => succeeds("prlimit", `--pid=${pid}`, `--fsize=${size}:`);
  return {
    path,
    fill: (pid: number) =>
      mounted
        ? expect(() => writeFileSync(ballast, Buffer.alloc(DISK_BYTES))).toThrow("ENOSPC")
        : limit(pid, "1"),
    free: (pid: number) => (mounted ? rmSync(ballast) : limit(pid, "unlimited")),
  };
}

/** A shopper whose reply waits half written until `release`. */
async function holdReply(model, url: string) {
  const { held, release } = createHold();
  const shopper = await openShopper(url);
  model.script = () => ({ text: [ANSWER.slice(0, 12), held, ANSWER.slice(12)] });
  const reply = await (await shopper.start(QUESTION, { id: "held" })).until("text-delta");
  model.script = () => ({ text: ANSWER });
  return { shopper, reply, release };
}

async function expectReadsServed(url: string, shopper) {
  expect((await shopper.transcript()).messages.map(textOf)).toContain(QUESTION);
  for (const path of ["/api/health", "/api/products?q=兔笼", "/api/widget", "/widget.js", "/"]) {
    expect((await fetch(url + path)).status, path).toBe(200);
  }
}

const newcomerAsks = async (url: string) => (await openShopper(url)).post(QUESTION);

test("a full disk refuses messages clearly, serves reads, and recovers without a restart", async ({
  skip,
}) => {
  const { model, home, serve } = await prepareShop({ limits: NO_LIMITS }, ON_FILES);
  const disk = smallDisk(home.path);
  if (!disk) return skip("needs mount or prlimit");
  const server = await serve(disk.path);
  const { shopper, reply, release } = await holdReply(model, server.url);

  disk.fill(server.pid);
  const count = sized(20, 2000);
  expect(await tally(count, 20, () => newcomerAsks(server.url))).toEqual({ "503 storage_unwritable": count });
  release();
  expect((await reply.end()).metadata.status).toBe("interrupted");
  expect(reply.chunks.at(-2).type).toBe("error");
  await expectReadsServed(server.url, shopper);

  disk.free(server.pid);
  await shopper.ask(QUESTION, { id: "held" });
  expect((await shopper.transcript()).messages.map(textOf)).toEqual([QUESTION, ANSWER]);
  expectSoundDatabase(disk.path);
  expectBoundedMemory(server);
});

function lock(file: string) {
  const other = new Sqlite(file).exec("BEGIN EXCLUSIVE");
  onTestFinished(() => void other.close());
  return () => other.exec("ROLLBACK");
}

test("a locked chat.db refuses messages clearly and serves reads; a locked shop.db stops nobody", async () => {
  const { model, home, serve } = await prepareShop({ limits: NO_LIMITS }, ON_FILES);
  const server = await serve();
  lock(join(home.path, "shop.db"));
  const { shopper, reply, release } = await holdReply(model, server.url);

  const unlock = lock(join(home.path, "chat.db"));
  const count = sized(20, 2000);
  const refused = tally(count, 200, () => newcomerAsks(server.url));
  await expectReadsServed(server.url, shopper);
  expect(await refused).toEqual({ "503 storage_locked": count });

  // A reply that ends under the lock waits to be stored.
  release();
  await reply.until("text-end");
  unlock();
  expect((await reply.end()).metadata.status).toBe("complete");
  expect((await shopper.ask(QUESTION)).text).toBe(ANSWER);
  expectSoundDatabase(home.path);
  expectBoundedMemory(server);
});
