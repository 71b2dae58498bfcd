// Loads the console's pages over HTTP from the built product, on 100,000 generated conversations.
// All of them fall within the last 30 days, the worst case for the overview.

import { daysAfter, formatDate } from "@/lib/config/time-zone";
import type { Flag, Gap } from "@/lib/protocol/trace";
import { startDaogou } from "../support/daogou";
import { createOwner } from "../support/owner";
import { onPostgres } from "../support/postgres";
import { openTestRuntime } from "../support/runtime";
import { productCards, type SeededConversation, seedTranscript } from "../support/transcripts";

const CONVERSATIONS = 100_000;
const SPAN_MS = 29 * 86_400_000;
const TARGET_MS = 300;
const RUNS = 7;

const GOODS = ["龙井", "普洱", "白茶", "茶具", "礼盒", "保温杯", "岩茶", "花茶", "茶盘", "紫砂壶", "红茶"];
const ASKS = ["请问有没有", "想买点", "推荐一下", "送长辈选什么", "三百以内的", "怎么保存", "今天能发货吗，"];
const orderNo = (n: number) => `2026${10_000_000 + n * 37}`;

function conversation(n: number, at: number): SeededConversation {
  const goods = GOODS[n % GOODS.length];
  const every = <T>(period: number, value: T) => (n % period === 0 ? [value] : []);
  const sku = `TEA-${n % 2000}`;
  const turns = Array.from({ length: 1 + (n % 5) }, (_, turn) => ({
    ask: turn === 2 ? `订单${orderNo(n)}到哪了` : `${ASKS[(n + turn) % ASKS.length]}${goods}`,
    answer: `您好，为您找到这几款${goods}，价格${59 + (n % 400)}元起，现在有货，48小时内发货。${n === 7 ? "它产自武夷山桐木关。" : ""}`,
    cards: turn === 0 ? [productCards([sku, `特级${goods} 250克`], [`${sku}-B`, `${goods}礼盒装`])] : [],
    model: n % 1000 === 1 ? "spare" : n % 10 === 1 ? null : n % 4 === 1 ? "cloud" : "local",
    rating:
      turn > 0 ? undefined : n % 11 === 0 ? ("up" as const) : n % 33 === 1 ? ("down" as const) : undefined,
    trace: [{ at: 300, type: "thinking" as const, model: "local", text: `顾客想了解${goods}。`.repeat(10) }],
    totalMs: 2000 + ((n * 31) % 6000),
  }));
  const flags = [
    every(13, "handoff"),
    every(17, "claim_stopped"),
    every(19, "no_result"),
    every(23, "unknown_fit"),
  ];
  const gaps: Gap[] = [
    ...every<Gap>(19, { kind: "no_result", query: `${goods}${n % 300}` }),
    ...every<Gap>(23, { kind: "unknown_fit", sku, device: "壶" }),
  ];
  const events = [...every(3, "product_click" as const), ...every(9, "cart_add" as const)];
  return {
    id: crypto.randomUUID(),
    at,
    turns,
    gaps,
    events,
    flags: [...flags, every(997, "error")].flat() as Flag[],
  };
}

const rig = openTestRuntime();
const now = Date.now();
console.log(`Writing ${CONVERSATIONS} conversations…`);
for (let from = 0; from < CONVERSATIONS; from += 1000)
  await rig.db.writeChat("erasure", async (tx) => {
    for (let n = from; n < Math.min(from + 1000, CONVERSATIONS); n++)
      await seedTranscript(tx, conversation(n, Math.round(now - SPAN_MS * (1 - n / CONVERSATIONS))));
  });
if (onPostgres) await rig.db.chat.execute("vacuum analyze", [], "run");
await rig.db.close();

const longAgo = daysAfter(formatDate(now, "Asia/Shanghai"), -27);
const list = "/admin/conversations";
const PAGES = {
  list,
  "list, page 200": `${list}?page=200`,
  queue: `${list}?view=queue`,
  "common flag": `${list}?flag=handoff`,
  "rare model": `${list}?model=spare`,
  "oldest days": `${list}?to=${longAgo}`,
  "search, common word": `${list}?q=发货`,
  "search, common character": `${list}?q=茶`,
  "search, rare word": `${list}?q=桐木关`,
  "search, common and rare word": `${list}?q=您好，为您找到 桐木关`,
  "search, order number": `${list}?q=${orderNo(12)}`,
  "search, SKU on a card": `${list}?q=TEA-1234`,
  "search, common word and rare flag": `${list}?q=发货&flag=error`,
  "search, common word in oldest days": `${list}?q=发货&to=${longAgo}`,
  "overview, 7 days": "/admin",
  "overview, 30 days": "/admin?days=30",
};

const server = await startDaogou(rig.home.path);
try {
  const cookie = await createOwner(server);
  const results: Record<string, { first: number; median: number; slowest: number }> = {};
  for (const [name, path] of Object.entries(PAGES)) {
    const times: number[] = [];
    for (let run = 0; run <= RUNS; run++) {
      const start = performance.now();
      const response = await fetch(server.url + path, { headers: { cookie }, redirect: "manual" });
      const html = await response.text();
      times.push(Math.round(performance.now() - start));
      if (!/条消息|模型用量/.test(html))
        throw new Error(`${name}: status ${response.status}, and nothing listed`);
    }
    const [first, ...rest] = times;
    rest.sort((a, b) => a - b);
    results[name] = { first, median: rest[Math.floor(RUNS / 2)], slowest: rest[RUNS - 1] };
  }
  console.log(`Milliseconds to the last byte: the first request, then ${RUNS} more.`);
  console.table(results);
  const slow = Object.keys(results).filter((name) => results[name].median > TARGET_MS);
  console.log(
    slow.length > 0 ? `Over ${TARGET_MS} ms: ${slow.join("; ")}` : `Every median is within ${TARGET_MS} ms.`,
  );
  process.exitCode = slow.length > 0 ? 1 : 0;
} finally {
  await server.stop();
  rig.home.remove();
}
