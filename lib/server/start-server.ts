import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { format } from "node:util";
import next from "next";
import { databaseFile } from "@/db/sqlite/files";
import { interruptOrphans } from "@/lib/chat/running-replies";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import { ownerSetupPath } from "@/lib/owner/console/owner-setup";
import { aheadOfNext } from "./ahead-of-next";
import { answerPeer } from "./answer-peer";
import { admitRequest, createPipelineQueue, type PageHandler } from "./front-door";
import { JOBS, startJobs } from "./jobs";
import { listen } from "./listen";
import { createMetrics } from "./metrics";
import { installRuntime, type Runtime } from "./runtime/runtime";
import { exitOnSignal, readNoticeMs } from "./shut-down";
import { createStatusReport } from "./status-report";
import { warmUp } from "./warm-up";
import { WORDING } from "./wording";

/** A model that is found later is announced then. */
const MODEL_SEARCH_MS = 3_000;

export interface ServerOptions {
  host: string;
  port: number;
  dev: boolean;
}

export async function startServer(
  runtime: Runtime,
  { host, port: wanted, dev }: ServerOptions,
): Promise<void> {
  const { packageRoot: dir, log } = runtime;
  if (!dev && !existsSync(join(dir, ".next", "BUILD_ID"))) throw new Error(WORDING.missingBuild);
  const noticeMs = readNoticeMs(runtime);
  // Output may go to a file on a disk that fills up. The lines are lost then, and the server is not.
  for (const output of [process.stdout, process.stderr]) output.on("error", () => {});
  const { server, port, origin } = await listen(host, wanted);
  // Next fetches this address when a server action redirects; `next start` sets it too.
  process.env.__NEXT_PRIVATE_ORIGIN = origin;
  runtime.chat.metrics = createMetrics(runtime);
  installRuntime(runtime);
  const app = next({ dev, dir, hostname: host, port, httpServer: server });
  const handle = dev ? app.getRequestHandler() : aheadOfNext(app.getRequestHandler());
  const optional = (step: string, work: Promise<unknown>): Promise<unknown> =>
    work.catch((err) => log.error({ err, step }, "start-up step failed"));

  const prepare = async (): Promise<void> => {
    await optional("recovery", interruptOrphans(runtime, { twice: false }));
    if (await loadDemoIfNew(runtime)) {
      console.log(WORDING.demoLoaded);
      if (runtime.db.peers.shared && existsSync(databaseFile(runtime.home, "chat")))
        console.log(WORDING.filesUnused);
    }
    await runtime.shareSettings();
    const modelSearch = optional("models", runtime.models.refresh(runtime.config.current()));
    await app.prepare();
    if (!dev) await optional("warm-up", warmUp(runtime, handle));
    await Promise.race([modelSearch, sleep(MODEL_SEARCH_MS)]);
  };
  const ready = prepare();
  const handleWhenReady: PageHandler = (request, response) => ready.then(() => handle(request, response));
  const takeTurn = createPipelineQueue();
  server.on("request", (request, response) => {
    admitRequest(runtime, handleWhenReady, takeTurn, request, response).catch((err) => {
      log.error({ err }, "request failed");
      response.destroy();
    });
  });
  await ready;
  runtime.db.peers.serve((call) => answerPeer(runtime, call as Parameters<typeof answerPeer>[1]));
  // Next prints a page's uncaught error whole, with whatever its message quotes.
  if (!dev) {
    console.error = (...said) =>
      log.error(
        { err: said.find((one) => one instanceof Error) ?? new Error(format(...said)) },
        "uncaught error",
      );
  }
  exitOnSignal(runtime, server, noticeMs, () => app.close());

  void runtime.encoders.start();
  const news = createStatusReport(runtime);
  console.log([WORDING.addresses(origin, await ownerSetupPath(runtime)), ...news()].join("\n"));
  const printNews = async (): Promise<void> => {
    for (const line of news()) console.log(line);
  };
  startJobs(runtime, [...JOBS, { name: "status", everyMs: 1_000, run: printNews }]);
}
