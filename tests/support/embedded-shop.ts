import { test as base, expect } from "@playwright/test";
import { SignJWT } from "jose";
import { pino } from "pino";
import type { ConfigInput } from "@/lib/config/schema";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import { startDaogou } from "./daogou";
import { makeHome, packageRoot } from "./home";
import { type HostPage, startHostSite } from "./host-site";
import { startModelServer } from "./model-server";
import { databaseEnvOf } from "./postgres";
import { widgetOn } from "./widget";

const SECRET = "a-secret-that-only-these-tests-know";

export function signIdentity(customerId: string, seconds = 3600, secret = SECRET) {
  return new SignJWT({ sub: customerId, exp: Math.floor(Date.now() / 1000) + seconds })
    .setProtectedHeader({ alg: "HS256" })
    .sign(Buffer.from(secret));
}

/** The built product with the demo shop and a scripted model, and a host site that may embed it. */
async function startEmbeddedShop() {
  const model = await startModelServer();
  const site = await startHostSite();
  const home = makeHome();
  const configure = ({ shop, ...rest }: ConfigInput = {}) =>
    home.configure({
      models: { scripted: model.config },
      roles: rest.models ? {} : { default: "scripted" },
      thinking: "show",
      limits: { requestsPerMinute: 100_000, messagesPerMinute: 1000 },
      shop: { name: "岩鹭", origins: [site.origin], ...shop },
      ...rest,
    });
  configure();
  const serve = () => startDaogou(home.path, { DAOGOU_IDENTITY_SECRET: SECRET });

  const shop = {
    model,
    site,
    configure,
    server: await serve(),
    /** The same home from this process, to act as the shop's staff. */
    backOffice: createRuntime({
      home: home.path,
      packageRoot,
      env: databaseEnvOf(home.path),
      log: pino({ enabled: false }),
    }),
    hostPage: (page: HostPage = {}) => site.publish({ widget: shop.server.url, ...page }),
    async crashAndRestart() {
      await shop.server.stop("SIGKILL");
      shop.server = await serve();
    },
    async stop() {
      await model.close();
      await shop.server.stop();
      shop.backOffice.db.close();
      site.close();
      home.remove();
    },
  };
  return shop;
}

type EmbeddedShop = Awaited<ReturnType<typeof startEmbeddedShop>>;

/** One server for all of a worker's tests. Each test starts from the same settings, and fails on a page error. */
export const test = base.extend<{ widget: ReturnType<typeof widgetOn> }, { shop: EmbeddedShop }>({
  shop: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const shop = await startEmbeddedShop();
      await use(shop);
      await shop.stop();
    },
    { scope: "worker" },
  ],
  async widget({ page, shop }, use) {
    shop.configure();
    shop.model.script = () => ({ text: "好的，这就为您介绍。" });
    shop.model.requests.length = 0;
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(widgetOn(page));
    expect(errors).toEqual([]);
  },
});

/** A question that shows cards and goes to the model. */
export const CAGE_QUESTION = "我的A7M4想配个兔笼，预算500以内";
