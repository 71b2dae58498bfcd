// tests/fixtures/encoder is a real ONNX model of one table, in which 脖子 and 护颈 are alike.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import type { ConfigInput } from "@/lib/config/schema";
import { startLocalEncoder, UnreadableEncoder } from "@/lib/models/encoding/local-encoder";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome, packageRoot } from "../support/home";
import { startSite } from "../support/local-site";

const folder = join(packageRoot, "tests/fixtures/encoder");

// A first start encodes all the examples.
vi.setConfig({ testTimeout: 180_000 });

async function openHome(config: ConfigInput) {
  const home = makeHome(config);
  const hub = await startSite(({ url }, response) => {
    const [, model, file] = /^\/(.+)\/resolve\/main\/(.+)$/.exec(url);
    if (model === "portal/login") response.end("<html>请先登录</html>");
    else if (model.startsWith("none/")) response.writeHead(404).end();
    else response.end(readFileSync(join(folder, file)));
  });
  home.write("goods.csv", "商品编码,商品名称,价格\nP,护颈记忆棉,99\nU,折叠晴雨伞,39\nS,绿茶蛋黄酥,29\n");
  await runDaogou(home.path, ["import", "products", join(home.path, "goods.csv")]);
  const servers = [];
  onTestFinished(async () => {
    for (const server of servers) await server.stop();
    await hub.close();
    home.remove();
  });
  const serve = async () => {
    const server = await startDaogou(home.path, { HF_ENDPOINT: hub.url });
    servers.push(server);
    return {
      ...server,
      says: (words: string) => vi.waitFor(() => expect(server.output.stdout).toContain(words), 120_000),
      found: async (q: string) => (await (await fetch(`${server.url}/api/products?q=${q}`)).json()).products,
    };
  };
  return { home, hub, serve };
}

test("the default encoder comes from the hub in the background, once", async () => {
  const { hub, serve } = await openHome({ encoder: {} });
  const first = await serve();
  await first.says("按意思查找：已开启（Xenova/bge-small-zh-v1.5）");
  expect(hub.asked).toContain("/Xenova/bge-small-zh-v1.5/resolve/main/onnx/model_quantized.onnx");
  await first.stop();
  await (await serve()).says("已开启");
  expect(hub.asked).toHaveLength(4);
});

test("a machine that cannot load the runtime is told so, and the model is not blamed", async () => {
  vi.stubEnv("NODE_OPTIONS", "--no-addons");
  onTestFinished(() => void vi.unstubAllEnvs());
  const error = await startLocalEncoder(packageRoot, { folder }).catch((thrown) => thrown);
  expect(error.message).toContain("Visual C++");
  expect(error).not.toBeInstanceOf(UnreadableEncoder);
});

test("with `models: {}` nothing is fetched; a folder that is then named is used, and faults are named", async () => {
  const { home, hub, serve } = await openHome({});
  const server = await serve();
  await server.says("按意思查找：未开启");
  expect([hub.asked, await server.found("最近脖子疼得厉害")]).toEqual([[], []]);

  cpSync(folder, join(home.path, "我的模型"), { recursive: true });
  home.configure({ encoder: { model: "我的模型" } });
  await server.says("已开启（我的模型）");
  expect((await server.found("最近脖子疼得厉害"))[0]).toMatchObject({ sku: "P" });
  expect(hub.asked).toEqual([]);

  for (const [model, cause] of [
    ["none/such", "没有提供 config.json（404）"],
    ["./gone", "找不到文件夹"],
    ["portal/login", "无法运行这个模型"],
  ]) {
    home.configure({ encoder: { model } });
    await server.says(cause);
    expect(await server.found("晴雨伞")).toMatchObject([{ sku: "U" }]);
  }
  expect(existsSync(join(home.path, "encoders/portal--login"))).toBe(false);
});
