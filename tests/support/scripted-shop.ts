import { afterAll, beforeAll, beforeEach } from "vitest";
import type { ConfigInput } from "@/lib/config/schema";
import { converse } from "./conversation";
import { openDemoRuntime } from "./demo";
import { type ModelServer, startModelServer } from "./model-server";

/** The demo shop with a scripted model, for a whole test file. Each test starts from the plain configuration. */
export function setUpScriptedShop() {
  const rig = {} as {
    demo: Awaited<ReturnType<typeof openDemoRuntime>>;
    server: ModelServer;
    configure(config?: ConfigInput, model?: object): void;
    converse(shopper?: Parameters<typeof converse>[1]): ReturnType<typeof converse>;
  };
  rig.configure = (config, model) =>
    rig.demo.home.configure({ models: { main: { ...rig.server.config, ...model } }, ...config });
  rig.converse = (shopper) => converse(rig.demo.runtime, shopper);
  beforeAll(async () => {
    rig.server = await startModelServer();
    rig.demo = await openDemoRuntime();
  });
  beforeEach(() => {
    rig.server.requests.length = 0;
    rig.server.script = () => ({ text: "好的。" });
    rig.configure();
  });
  afterAll(async () => {
    await rig.server.close();
    rig.demo.close();
  });
  return rig;
}
