import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { makeHome, packageRoot } from "../../support/home";

const folder = join(packageRoot, "tests/bench/load");
const PROBED = ["--expose-gc", "--import", pathToFileURL(join(folder, "probe.mjs")).href];

/** Starts a program that prints its address, and that answers `ask` over IPC. */
async function startProcess(file: string, args: string[], execArgv: string[], env = {}, ready = /http:/) {
  const child = fork(file, args, { execArgv, silent: true, env: { ...process.env, ...env } });
  const exited = once(child, "exit");
  let errors = "";
  child.stderr.on("data", (text) => {
    errors = `${errors}${text}`.slice(-2000);
  });
  const url = await new Promise<string>((resolve, reject) => {
    let printed = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      printed += text;
      if (ready.test(printed)) resolve(/http:\/\/127\.0\.0\.1:\d+/.exec(printed)[0]);
    });
    exited.then(() => reject(new Error(`${file} ended early:\n${errors}`)));
  });
  const waiting = new Map();
  let asked = 0;
  child.on("message", ({ id, output }) => {
    waiting.get(id)?.(output);
    waiting.delete(id);
  });
  return {
    url,
    child,
    ask: (name: string, input?: unknown) =>
      new Promise((resolve) => {
        waiting.set(++asked, resolve);
        child.send({ id: asked, name, input });
      }),
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

export async function startModel() {
  const model = await startProcess(join(folder, "model.mjs"), [], []);
  /** What the model has said, by its text. */
  const spoken = new Map();
  model.child.on("message", (message) => message.spoken && spoken.set(message.spoken.text, message.spoken));
  return {
    ...model,
    spoken,
    /** Once this settles, every reply finished before it is in `spoken`. */
    setPace: (pace: { tokenMs: number; firstTokenMs?: number; falsePrices?: boolean }) =>
      model.ask("pace", pace),
  };
}

/** The built product on the demo shop, in basic mode if there is no model. Every shopper comes from one address, so its limits are lifted. */
export async function startProduct(model: Model | undefined, encoder?: string, databaseUrl = "") {
  const home = makeHome({
    models: !model
      ? {}
      : {
          scripted: {
            provider: "openai-compatible",
            baseUrl: `${model.url}/v1`,
            model: "scripted",
            contextWindow: 32768,
            maxConcurrent: 2000,
          },
        },
    encoder: encoder ? { model: encoder } : "off",
    limits: { requestsPerMinute: 1e6, tokensPerDay: 1e12 },
  });
  const env = { DAOGOU_HOME: home.path, HOST: "127.0.0.1", PORT: "0", DAOGOU_DATABASE_URL: databaseUrl };
  const bin = process.env.DAOGOU_TEST_BIN ?? join(packageRoot, "bin/daogou.mjs");
  const server = await startProcess(bin, ["serve"], PROBED, env, encoder ? /按意思查找：已开启/ : undefined);
  return { ...server, name: "Daogou", hasVisitors: true, stop: () => server.stop().then(home.remove) };
}

export async function startStockRoute(model: Model) {
  const app = join(folder, "stock");
  const next = join(packageRoot, "node_modules/next/dist/bin/next");
  const env = { MODEL_URL: `${model.url}/v1`, NEXT_TELEMETRY_DISABLED: "1" };
  const built = join(app, ".next/BUILD_ID");
  const sources = ["next.config.mjs", "app/api/chat/route.js", "../../../../package-lock.json"];
  if (!existsSync(built) || sources.some((file) => statSync(join(app, file)).mtime > statSync(built).mtime)) {
    execFileSync(process.execPath, [next, "build", app], { env: { ...process.env, ...env } });
  }
  const server = await startProcess(next, ["start", app, "-H", "127.0.0.1", "-p", "0"], PROBED, env, /Ready/);
  return { ...server, name: "stock route", hasVisitors: false };
}

export type Model = Awaited<ReturnType<typeof startModel>>;
export type Server = Awaited<ReturnType<typeof startProduct | typeof startStockRoute>>;
