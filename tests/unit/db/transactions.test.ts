import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { readStoredValue, writeStoredValue } from "@/db/chat/stored-values";
import { addSavedReply, listSavedReplies } from "@/db/console/saved-replies";
import { findKnowledge, saveKnowledge } from "@/db/shop/knowledge";
import { saveSynonym } from "@/db/shop/synonyms";
import { openTestRuntime } from "../../support/runtime";

function open() {
  const rig = openTestRuntime();
  onTestFinished(rig.close);
  return rig.db;
}

test("transactions on one subject lose no update", async () => {
  const db = open();
  const add = () =>
    db.writeChat("checks", async (tx) =>
      writeStoredValue(tx, "n", ((await readStoredValue<number>(tx, "n")) ?? 0) + 1),
    );
  await Promise.all(Array.from({ length: 30 }, add));
  expect(await readStoredValue(db, "n")).toBe(30);
});

test("a statement beside a transaction neither sees its work nor is undone with it", async () => {
  const db = open();
  let beside: Promise<unknown[]>;
  const failing = db.writeChat("checks", async (tx) => {
    await writeStoredValue(tx, "inside", 1);
    beside = Promise.all([readStoredValue(db, "inside"), writeStoredValue(db, "outside", 2)]);
    await sleep(50);
    throw new Error("undone");
  });
  await expect(failing).rejects.toThrow("undone");
  expect([
    (await beside)[0],
    await readStoredValue(db, "inside"),
    await readStoredValue(db, "outside"),
  ]).toEqual([undefined, undefined, 2]);
});

test("a key may be longer than an index entry, and a NUL fails nothing", async () => {
  const db = open();
  const long = Array.from({ length: 2000 }, (_, n) =>
    String.fromCharCode(0x4e00 + ((n * 7919) % 20_000)),
  ).join("");
  for (const text of [long, long, "a\0b"]) await addSavedReply(db, text);
  expect(await listSavedReplies(db)).toHaveLength(2);
  const key = { title: "保修", skus: long.match(/.{4}/g), categories: [] };
  for (const content of ["一年", "两年"])
    await db.writeShop((tx) => saveKnowledge(tx, [{ ...key, content, demo: false }]));
  expect(await findKnowledge(db, key)).toMatchObject({ content: "两年" });
});

test("a write that fails or changes nothing empties no cache", async () => {
  const db = open();
  await db.engine.ready();
  const kept = () => Promise.all([db.cached("x", async () => ({})), db.learned("x", async () => ({}))]);
  const before = await kept();
  await db.writeShop(async () => {});
  await db
    .writeShop((tx) => saveSynonym(tx, { word: "a", meaning: "b" }).then(() => Promise.reject()))
    .catch(() => {});
  expect((await kept()).map((value, at) => value === before[at])).toEqual([true, true]);
  await db.writeShop((tx) => saveSynonym(tx, { word: "a", meaning: "b" }));
  expect((await kept()).map((value, at) => value === before[at])).toEqual([false, false]);
});
