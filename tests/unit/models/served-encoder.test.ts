// The encoder here is scripted: a text's vector marks which of a few ideas its words belong to.

import { json } from "node:stream/consumers";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { setStock } from "@/db/shop/products";
import { createMeaning } from "@/lib/chat/live-meaning";
import { describeMeaning } from "@/lib/owner/console/meaning-status";
import { createSketches } from "@/lib/shop/meaning/sketches";
import { dot } from "@/lib/shop/meaning/vectors";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import { converse } from "../../support/conversation";
import { withImporting } from "../../support/importing";
import { startSite } from "../../support/local-site";
import { databaseEnvOf, onPostgres } from "../../support/postgres";
import { openTestRuntime } from "../../support/runtime";

const IDEAS = [/脖子|颈/, /淋|伞/, /饿|酥/, /牙/];
const vectorOf = (text: string) => [
  ...IDEAS.map((idea) => Number(idea.test(text))),
  0.2,
  (text.length % 7) / 40,
];

let texts: string[] = [];
let status = 200;
const site = await startSite(async (request, response) => {
  const { input } = (await json(request)) as { input: string[] };
  texts.push(...input);
  const data = input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse();
  const body = request.url === "/api/embed" ? { embeddings: input.map(vectorOf) } : { data };
  response
    .writeHead(status)
    .end(JSON.stringify(status === 200 ? body : { error: request.headers.authorization }));
});
afterAll(site.close);

async function openShop(provider: "ollama" | "openai-compatible" = "ollama") {
  const clock = { now: Date.now() };
  const entry = { provider, baseUrl: site.url, model: "ideas", apiKeyEnv: "KEY" };
  const config = { models: { embed: entry }, roles: { embedding: "embed" } };
  const rig = withImporting(openTestRuntime(config, { env: { KEY: "sk-secret" }, now: () => clock.now }));
  const { encoders, meaning } = rig.runtime;
  onTestFinished(() => {
    meaning.close();
    rig.close();
  });
  status = 200;
  await rig.load(
    "products",
    "商品编码,商品名称,价格\nP,护颈记忆枕,99\nP2,乳胶护颈枕,299\nU,折叠晴雨伞,39\nS,绿茶蛋黄酥,29",
  );
  const catchUp = async () => {
    await encoders.start();
    texts = [];
    await meaning.catchUp({ tidy: true });
    return texts;
  };
  await catchUp();
  const shown = async (text: string) => (await converse(rig.runtime).ask(text)).cards.map(({ sku }) => sku);
  return { rig, clock, entry, catchUp, shown };
}

test.each(["ollama", "openai-compatible"] as const)(
  "through %s, a described need finds its product, as a guess",
  async (provider) => {
    const { rig, shown } = await openShop(provider);
    const reply = await converse(rig.runtime).ask("最近脖子疼得厉害");
    expect([reply.author, reply.cards[0].title, reply.one("products").nearest]).toEqual([
      "basic",
      expect.stringContaining("护颈"),
      expect.any(String),
    ]);
    expect(await shown("最近脖子疼得厉害，预算100元以内")).not.toContain("P2");
    expect(await shown("这几天牙疼得厉害")).toEqual([]);
    expect((await searchSentence(rig.shop, "出门总是被淋湿", { limit: 1 })).products).toMatchObject([
      { sku: "U" },
    ]);
  },
);

test("a plain wish does not wait for the encoder, and a phone number never reaches it", async () => {
  const { shown } = await openShop();
  texts = [];
  expect(await shown("有晴雨伞吗")).toEqual(["U"]);
  expect(texts).toEqual([]);
  await shown("脖子疼 打我电话13800001234");
  expect(texts).toEqual([expect.stringMatching(/^(?!.*13800001234)脖子疼/)]);
});

test("vectors are made again only for changed text or another encoder", async () => {
  const { rig, entry, catchUp } = await openShop();
  await rig.db.writeShop((tx) => setStock(tx, [{ sku: "P", stock: 5 }]));
  await rig.load("products", "商品编码,价格\nU,45");
  expect(await catchUp()).toEqual([]);
  await rig.load("products", "商品编码,商品名称\nU,直柄大伞");
  await rig.load("policies", "问题,答案\n伞柄能刻字吗,不能。");
  expect(await catchUp()).toEqual(["伞柄能刻字吗", "伞柄能刻字吗：不能。", "直柄大伞"]);

  texts = [];
  const restarted = createMeaning(rig.db, rig.runtime.encoders);
  await restarted.catchUp();
  expect([texts, restarted.status().stage]).toEqual([[], "ready"]);
  restarted.close();

  rig.home.configure({ models: { embed: { ...entry, model: "other" } }, roles: { embedding: "embed" } });
  expect(await catchUp()).toContain("护颈记忆枕");
});

test.runIf(onPostgres)(
  "of two servers one makes the products' vectors, and the other takes them up",
  async () => {
    const { rig } = await openShop();
    const { config, now } = rig.runtime;
    const other = openTestRuntime(config.current().config, {
      env: { KEY: "sk-secret", ...databaseEnvOf(rig.home.path) },
      now,
    });
    onTestFinished(other.close);
    await rig.load("products", "商品编码,商品名称,价格\nT,电动牙刷,199");
    texts = [];
    for (const { encoders, meaning } of [rig.runtime, other.runtime]) {
      await encoders.start();
      await meaning.catchUp({ tidy: true });
    }
    expect(texts.filter((text) => text === "电动牙刷")).toHaveLength(1);
    expect(await other.db.peers.leads("vectors")).toBe(false);
    expect((await converse(other.runtime).ask("上班的时候总是饿")).cards[0].sku).toBe("S");
  },
);

test("a failing encoder leaves words working, is reported without its server's words, and is tried again", async () => {
  const { rig, clock, catchUp, shown } = await openShop();
  status = 401;
  for (const text of ["脖子疼", "总是饿", "被淋了", "脖子好酸啊"]) await shown(text);
  expect(await shown("想要护颈的 睡觉用")).toContain("P");
  const said = describeMeaning(rig.runtime.meaning.status());
  expect(said).toMatch(/^(?!.*sk-secret).*只按字面查找.*密钥/);
  status = 200;
  clock.now += 60_000;
  await catchUp();
  expect((await shown("上班的时候总是饿"))[0]).toBe("S");
});

test("sketches keep the nearest of many vectors among their candidates, and forget the removed", async () => {
  const vectors = Array.from({ length: 3000 }, (_, n) =>
    Float32Array.from({ length: 100 }, (_, at) => Math.sin((n + 1) * (at + 1) ** 2 * 0.731)),
  );
  const sketches = createSketches(new Float32Array(100));
  await sketches.add(new Map(vectors.entries()));
  await sketches.keepOnly(new Set([...vectors.keys()].filter((key) => key % 3)));
  const query = vectors[2998].map((value, at) => value + vectors[999][at]);
  const candidates = await sketches.nearest(query, 50);
  expect(dot(query, vectors[2998])).toBeGreaterThan(0);
  expect([candidates.includes(2998), candidates.includes(999), candidates.length]).toEqual([true, false, 50]);
});
