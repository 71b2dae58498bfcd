import { renameSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { createHold, startModelServer } from "../support/model-server";
import { freePort } from "../support/ports";
import { databaseEnvOf, ON_FILES } from "../support/postgres";
import { followReply, openShopper, refusalOf, textOf } from "../support/shopper";

const printed = (server, text: string) =>
  vi.waitFor(() => expect(server.output.stdout).toContain(text), { timeout: 30_000 });

async function start(path: string, env = {}) {
  const server = await startDaogou(path, env);
  onTestFinished(() => server.stop("SIGKILL"));
  return server;
}

/** A served home with a shopper whose reply has reached 前半， and waits there. */
async function serveInMidReply(env = {}) {
  const { held, release } = createHold();
  const model = await startModelServer(() => ({ text: ["前半句说完了。", "然后", held, "是后半句。"] }));
  const home = makeHome({ models: { scripted: model.config } });
  onTestFinished(() => model.close().then(home.remove));
  const server = await start(home.path, env);
  const shopper = await openShopper(server.url);
  const reply = await (await shopper.start("讲个笑话", { id: "m1" })).until("text-delta");
  return { home, server, shopper, reply, release };
}

test("it prints what an owner needs, and then what changes", async () => {
  const ollama = await startModelServer(undefined, { installed: [] });
  const home = makeHome();
  onTestFinished(() => ollama.close().then(home.remove));
  home.write("config.yaml", "");
  const server = await start(home.path, { OLLAMA_HOST: ollama.url });
  await printed(server, "ollama pull qwen3:4b-instruct");
  expect(server.output.stdout).toContain(`后台：${server.url}/admin\n`);
  expect(server.output.stdout).toContain(`${server.url}/admin/setup?token=`);
  const health = async () => (await fetch(`${server.url}/api/health`)).json();
  expect(await health()).toEqual({ status: "ok", mode: "basic" });

  ollama.installed.push({ name: "late:4b" });
  await printed(server, "模型：late:4b");
  expect(await health()).toEqual({ status: "ok", mode: "model" });
  home.write("config.yaml", "thinking: loud\n");
  await printed(server, "config.yaml 第 1 行");
});

test("a second start on a taken home or port says so and harms nothing; SIGTERM lets the reply finish", async () => {
  const { home, server, shopper, reply, release } = await serveInMidReply(ON_FILES);
  const again = await runDaogou(home.path, ["serve"], ON_FILES);
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining("已经有一个导购在使用") });
  const other = makeHome();
  onTestFinished(other.remove);
  const second = await runDaogou(other.path, ["serve"], { PORT: new URL(server.url).port });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("已被占用") });
  expect((await shopper.transcript()).messages[1].metadata.status).toBe("streaming");

  const stopped = server.stop("SIGTERM");
  await printed(server, "正在停止");
  release();
  expect((await reply.end()).metadata.status).toBe("complete");
  expect(reply.text).toBe("前半句说完了。然后是后半句。");
  await stopped;
});

test("a server that is told to stop says that it is not ready, and serves on until a balancer can have noticed", async () => {
  const { server, release } = await serveInMidReply({ DAOGOU_DRAIN_SECONDS: "3" });
  expect((await fetch(`${server.url}/api/ready`)).status).toBe(200);
  const stopped = server.stop("SIGTERM");
  await printed(server, "正在停止");
  release();
  expect(await refusalOf(fetch(`${server.url}/api/ready`))).toBe("503 restarting");
  expect((await (await openShopper(server.url)).ask("讲个笑话")).metadata.status).toBe("complete");
  await stopped;
});

test("metrics need a key, and count turns, their times and withheld sentences", async () => {
  const model = await startModelServer(() => ({ text: "可以看看上面几款。这款只要 ¥7654。" }));
  const home = makeHome({ models: { scripted: model.config } });
  onTestFinished(() => model.close().then(home.remove));
  const server = await start(home.path, { DAOGOU_METRICS_KEY: "scraper" });
  await (await openShopper(server.url)).ask("推荐一个三脚架");
  const scrape = (key: string) =>
    fetch(`${server.url}/api/metrics`, { headers: { authorization: `Bearer ${key}` } });
  expect(await refusalOf(scrape("wrong"))).toBe("401 invalid_key");
  expect(await refusalOf(fetch(`${server.url}/api/metrics`))).toBe("401 invalid_key");
  const apiKey = (await runDaogou(home.path, ["keys", "create"])).stdout.trim();
  expect((await scrape(apiKey)).status).toBe(200);
  const text = await (await scrape("scraper")).text();
  for (const line of [
    /^daogou_turns_total\{author="\w+",status="complete"\} 1$/m,
    /^daogou_first_card_seconds_count 1$/m,
    /^daogou_first_answer_seconds_count 1$/m,
    /^daogou_withheld_sentences_total\{kind="amount"\} [1-9]/m,
    /^daogou_model_queue_length 0$/m,
    /^daogou_fallbacks_total 0$/m,
  ])
    expect(text).toMatch(line);
});

test("a database address that cannot work is refused with its cause, and its password is not shown", async () => {
  const home = makeHome();
  onTestFinished(home.remove);
  const failure = async (url: string) =>
    (await runDaogou(home.path, ["keys", "list"], { DAOGOU_DATABASE_URL: url })).stderr;
  expect(await failure("mysql://shop:hunter2@127.0.0.1/shop")).toMatch(/^(?!.*hunter2).*应写成 postgres:/s);
  expect(await failure(`postgres://shop:hunter2@127.0.0.1:${await freePort()}/shop`)).toMatch(
    /^(?!.*hunter2).*ECONNREFUSED/s,
  );
  home.write(".env", "DAOGOU_DATABASE_URL=postgres://127.0.0.1/shop");
  expect(await failure("")).toContain("不会生效");
});

test("SIGTERM ends a news stream at once, while a reply is still being written", async () => {
  const { server, shopper, reply, release } = await serveInMidReply();
  const news = await followReply(await shopper.request("GET", `${shopper.path}/news`)).until("news");
  const stopped = server.stop("SIGTERM");
  await news.end();
  release();
  expect((await reply.end()).metadata.status).toBe("complete");
  await stopped;
});

test("a second signal ends the wait and marks the reply", async () => {
  const { server, reply } = await serveInMidReply();
  const signals = setInterval(() => server.stop("SIGINT"), 300);
  await reply.end().finally(() => clearInterval(signals));
  expect(reply.metadata.status).toBe("interrupted");
});

test("after SIGKILL and a move to another folder, the token holds and the cut reply can be retried", async () => {
  const { home, server, shopper, reply, release } = await serveInMidReply();
  await reply.leave();
  await server.stop("SIGKILL");
  release();
  const elsewhere = makeHome();
  onTestFinished(elsewhere.remove);
  const moved = `${elsewhere.path}/搬家 之后`;
  renameSync(home.path, moved);

  const restarted = await start(moved, databaseEnvOf(home.path));
  const returned = await openShopper(restarted.url, shopper);
  expect((await returned.transcript()).messages.map(({ metadata }) => metadata.status)).toEqual([
    "complete",
    "interrupted",
  ]);
  await returned.ask("讲个笑话", { id: "m1" });
  expect((await returned.transcript()).messages.map(textOf)).toEqual([
    "讲个笑话",
    "前半句说完了。然后是后半句。",
  ]);
  expect((await (await fetch(`${restarted.url}/api/products?q=兔笼&limit=2`)).json()).products).toHaveLength(
    2,
  );
});
