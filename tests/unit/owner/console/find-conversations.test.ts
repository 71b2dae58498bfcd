import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { eraseShopper } from "@/db/chat/erasure";
import { raiseFlag } from "@/db/chat/flags";
import { summarizeConversation } from "@/db/console/conversation-details";
import { findConversations } from "@/db/console/find-conversations";
import { markReviewed, queueNeighbours, unmarkReviewed } from "@/db/console/review-queue";
import { readOverview } from "@/lib/owner/console/overview";
import { filterOf, readListParams } from "@/lib/owner/console/read-filter";
import { onPostgres } from "../../../support/postgres";
import { openTestRuntime } from "../../../support/runtime";
import { productCards, seedTranscript } from "../../../support/transcripts";

const NOW = Date.parse("2026-03-10T12:00:00+08:00");
const DAY = 86_400_000;
let rig: ReturnType<typeof openTestRuntime>;
const seed = (conversation) => seedTranscript(rig.db, conversation);

beforeEach(() => {
  rig = openTestRuntime({}, { now: () => NOW });
});
afterEach(() => rig.close());

async function find(params: Record<string, string>, window?: { limit: number; offset: number }) {
  const hits = await findConversations(rig.db, filterOf(readListParams(params), "Asia/Shanghai"), window);
  return hits.map(({ id }) => id);
}

describe("search", () => {
  const sentence = "请问明前龙井250g礼盒今天能发货吗";
  beforeEach(async () => {
    await seed({
      id: "tea",
      at: NOW,
      turns: [{ ask: sentence, cards: [productCards(["LJ-250/B", "西湖茶礼"])] }],
    });
    await seed({
      id: "order",
      at: NOW,
      turns: [{ ask: "订单202603100077到哪了" }, { ask: "井盖和龙头的订单呢" }],
    });
  });

  test("finds every substring of a message", async () => {
    for (let start = 0; start < sentence.length; start++) {
      for (let end = start + 1; end <= sentence.length; end++) {
        expect(await find({ q: sentence.slice(start, end) })).toContain("tea");
      }
    }
  });

  test.each([
    ["龙井", ["tea"]],
    ["100077", ["order"]],
    ["ｌｊ－250/b", ["tea"]],
    ["西湖", ["tea"]],
    ["订单", ["order"]],
    ["发货 礼盒", ["tea"]],
    ["发货 井盖", []],
    ["？！", []],
  ])("%s gives %j", async (q, ids) => expect(await find({ q })).toEqual(ids));

  test("takes query syntax as plain text", async () => {
    const piece = fc.constantFrom(
      '"',
      "*",
      " OR ",
      " NOT ",
      "(",
      "pairs:",
      "^",
      "'",
      "\0",
      "\ud800",
      "龙",
      "%",
    );
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: piece }), async (q) => Array.isArray(await find({ q }))),
    );
    expect(await find({ q: "龙井 OR 订单" })).toEqual([]);
  });

  test("keeps no word of an erased shopper in the index", async () => {
    const tables = onPostgres ? ["transcript_index"] : ["transcript_index_data", "transcript_index_content"];
    const read = async (table: string) =>
      (await rig.db.chat.execute(`select * from ${table}`, [], "values")).rows;
    const stored = async () => (await Promise.all(tables.map(read))).join();
    expect(await stored()).toContain("礼盒");
    await eraseShopper(rig.db, "tea");
    expect(await stored()).not.toContain("礼盒");
    expect(await find({ q: "龙" })).toEqual(["order"]);
  });
});

describe("filters and figures", () => {
  beforeEach(async () => {
    const midnight = Date.parse("2026-03-10T00:00:00+08:00");
    const liked = { ask: "运费", rating: "up" } as const;
    await seed({ id: "old", at: NOW - 20 * DAY, turns: [{ ask: "运费", model: "cloud" }], flags: ["error"] });
    await seed({ id: "left", at: midnight - 5, turns: [{ ask: "运费", model: null, totalMs: 100 }] });
    await seed({
      id: "happy",
      at: midnight,
      turns: [liked, liked],
      events: ["product_click", "product_click", "cart_add"],
    });
    await seed({ id: "human", at: NOW, turns: [liked], flags: ["handoff", "claim_stopped"] });
  });

  test.each([
    [{}, ["human", "happy", "left", "old"]],
    [{ from: "2026-03-10" }, ["human", "happy"]],
    [{ to: "2026-03-09" }, ["left", "old"]],
    [{ q: "运费", from: "2026-03-09", to: "2026-03-09" }, ["left"]],
    [{ q: "运费", from: "2026-03-11" }, []],
    [{ q: "运费", to: "2026-01-01" }, []],
    [{ view: "queue", to: "2026-03-09" }, ["old"]],
    [{ model: "cloud" }, ["old"]],
    [{ model: "-" }, ["left"]],
    [{ rating: "up", flag: "handoff" }, ["human"]],
    [{ q: "运费", outcome: "cart_add" }, ["happy"]],
    [{ q: "运费", view: "queue" }, ["human", "old"]],
    [{ flag: "error", from: "2026-03-01" }, []],
    [{ flag: "nonsense", from: "2026-02-31" }, ["human", "happy", "left", "old"]],
  ])("%j gives %j", async (params, ids) => expect(await find(params)).toEqual(ids));

  test("a condition met by thousands gives the same answers, page by page", async () => {
    await seed({ id: "long", at: NOW - 2 * DAY, turns: Array(5001).fill({ ask: "运费" }) });
    for (const more of [{}, { q: "运费" }, { from: "2026-03-01" }]) {
      const page = (offset: number) => find({ model: "local", ...more }, { limit: 2, offset });
      expect([...(await page(0)), ...(await page(2))].sort()).toEqual(["happy", "human", "long"]);
    }
  });

  test("each figure links to the conversations it counts, and leaving is not resolving", async () => {
    const { figures, models, timings } = await readOverview(rig.shop, 7);
    const seen = Object.entries(figures).map(async ([name, { total, params }]) => [
      name,
      total,
      await find(params),
    ]);
    expect(await Promise.all(seen)).toEqual([
      ["conversations", 3, ["human", "happy", "left"]],
      ["resolved", 1, ["happy"]],
      ["clicks", 2, ["happy"]],
      ["cartAdds", 1, ["happy"]],
      ["handoffs", 1, ["human"]],
      ["up", 3, ["human", "happy"]],
      ["down", 0, []],
      ["claims", 1, ["human"]],
    ]);
    expect(figures.conversations.series).toEqual([0, 0, 0, 0, 0, 1, 2]);
    expect(models).toEqual([
      { model: "local", replies: 3, inputTokens: 3000, outputTokens: 300, cost: 0.75 },
      { model: null, replies: 1, inputTokens: 0, outputTokens: 0, cost: 0 },
    ]);
    expect(timings.at(-1)).toEqual({ label: "回答完毕", median: 4000, p90: 4000 });
  });
});

describe("the review queue", () => {
  const queue = () => find({ view: "queue" });
  beforeEach(async () => {
    for (const id of ["a", "b", "c"])
      await seed({ id, at: NOW, turns: [{ ask: "你好" }], flags: ["no_result"] });
    await seed({ id: "fine", at: NOW, turns: [{ ask: "你好" }] });
  });

  test("steps in the list's order, also from a conversation just reviewed", async () => {
    expect(await queue()).toEqual(["c", "b", "a"]);
    await markReviewed(rig.db, { id: "b", seenAt: NOW, at: NOW });
    expect(await queueNeighbours(rig.db, "b", NOW)).toEqual({ previous: "c", next: "a" });
    expect(await queueNeighbours(rig.db, "c", NOW)).toEqual({ previous: undefined, next: "a" });
    await unmarkReviewed(rig.db, "b", NOW);
    expect(await queue()).toEqual(["c", "b", "a"]);
  });

  test("keeps what was flagged after the page was opened, and takes back what is flagged again", async () => {
    await raiseFlag(rig.db, "a", "error", NOW + 1);
    await markReviewed(rig.db, { seenAt: NOW, at: NOW + 2 });
    expect(await queue()).toEqual(["a"]);
    expect(await summarizeConversation(rig.db, "b")).toMatchObject({ reviewedAt: NOW + 2, queued: false });
    await raiseFlag(rig.db, "b", "no_result", NOW + 3);
    expect(await queue()).toEqual(["b", "a"]);
  });
});
