import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { saveOrders } from "@/db/shop/orders";
import { FULL_SIZE, sized } from "../../support/bad-input";
import { startSite } from "../../support/local-site";
import { nginxPath, startNginx } from "../../support/nginx";
import { postgresPrograms, startPostgres } from "../../support/postgres";
import { rowsOf } from "../../support/rows";
import { followReply, openShopper, refusalOf, signIdentity } from "../../support/shopper";
import { order } from "../../support/small-shop";
import { startReplicas } from "../replicas/two-replicas";
import { ANSWER, NO_LIMITS, QUESTION } from "./served-shop";

const KILLS = sized(4, 30);
const SEATS = sized(4, 12);
const SECRET = "a-secret-that-is-long-enough-for-hs256";
const CANCEL = /取消订单 (\w+)/;

async function openCluster() {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  const alerts = [];
  const receiver = await startSite(async (request, response) => {
    // A sender that is killed leaves half a body.
    await json(request).then(
      (alert) => alerts.push(alert),
      () => {},
    );
    response.end();
  });
  onTestFinished(receiver.close);
  const config = { limits: NO_LIMITS, alerts: [{ type: "webhook", urlEnv: "HOOK" }] };
  const rig = await startReplicas(
    config,
    { HOOK: receiver.url, DAOGOU_IDENTITY_SECRET: SECRET, DAOGOU_DRAIN_SECONDS: "1" },
    postgres.url,
  );
  onTestFinished(rig.close);
  rig.model.script = ({ user, toolResults }) => {
    const orderNo = CANCEL.exec(user)?.[1];
    if (!orderNo) return { text: ANSWER, tokenMs: 40 };
    return toolResults[0]
      ? { text: "请在卡片上确认。" }
      : { toolCalls: [{ name: "propose_order_change", input: { kind: "cancel", orderNo } }] };
  };
  const nginx = await startNginx(rig.a.url, rig.b.url);
  onTestFinished(nginx.stop);
  return { ...rig, postgres, alerts, url: nginx.url };
}

/** Signed customers who each talk, ask for a person, and cancel one order from two conversations at once. */
function crowdOf({ url, office }: Awaited<ReturnType<typeof openCluster>>) {
  const seen = { accepted: new Set<string>(), orders: [], retries: 0, statuses: new Set<number>() };
  let open = true;
  /** As a shopper does, who tries again after a lost connection, a 502 or a 503. */
  const persist = async <T>(attempt: () => Promise<T | undefined>): Promise<T> => {
    for (const until = Date.now() + 60_000; ; seen.retries++, await sleep(200)) {
      const result = await attempt().catch((error) =>
        Date.now() > until ? Promise.reject(error) : undefined,
      );
      if (result) return result;
      if (Date.now() > until) throw new Error("No answer for a minute");
    }
  };
  const send = async (path: string, init?: RequestInit) => {
    const response = await fetch(url + path, init);
    seen.statuses.add(response.status);
    return response;
  };
  const say = (shopper, text: string, id = randomUUID()) =>
    persist(async () => {
      if (seen.accepted.has(id)) {
        const { messages } = await shopper.transcript();
        // Looked for before it is sent again, which would hide its loss.
        if (messages && !messages.some((message) => message.id === id)) seen.lost = id;
      }
      const reply = followReply(await shopper.post(text, { id }));
      seen.accepted.add(id);
      return (await reply.end()).metadata?.status === "complete" ? reply : undefined;
    });
  const visit = async () => {
    const customerId = randomUUID();
    const orderNo = `N${customerId.slice(0, 8).toUpperCase()}1`;
    await persist(() =>
      office.db.writeShop((tx) => saveOrders(tx, [order(orderNo, "paid", { customerId })]).then(() => true)),
    );
    const identity = await signIdentity(SECRET, {
      sub: customerId,
      exp: Math.floor(Date.now() / 1000) + 3600,
    });
    const tabs = await Promise.all([0, 1].map(() => persist(() => openShopper(send, { identity }))));
    await say(tabs[0], QUESTION);
    // A tool that finds the database away tells the shopper so, who then asks again.
    const ask = (tab, text: string, card: string) => persist(async () => (await say(tab, text)).data(card));
    const cards = await Promise.all(tabs.map((tab) => ask(tab, `我要取消订单 ${orderNo}`, "proposal")));
    const confirm = (tab, { id, items }) =>
      persist(async () => {
        const response = await tab.request("POST", `${tab.path}/proposals/${id}`, {
          values: { reason: "不想要了" },
          items,
        });
        await response.text();
        return response.status < 500 ? response.status : undefined;
      });
    const clicks = await Promise.all([0, 0, 1, 1].map((at) => confirm(tabs[at], cards[at])));
    expect(clicks.sort()).toEqual([200, 200, 409, 409]);
    seen.orders.push(orderNo);
    await ask(tabs[1], "转人工", "handoff");
  };
  const seats = Promise.all(
    Array.from({ length: SEATS }, async () => {
      while (open) await visit();
    }),
  );
  const close = () => {
    open = false;
    return seats;
  };
  seats.catch(close).catch(() => {});
  return { seen, close };
}

test.runIf(postgresPrograms && nginxPath)(
  `behind nginx, ${KILLS} kills and a crash of PostgreSQL lose no message or alert and file nothing twice`,
  async () => {
    const rig = await openCluster();
    const { seen, close } = crowdOf(rig);
    for (let kill = 0; kill < KILLS; kill++) {
      await sleep(500 + ((kill * 617) % 1500));
      const replica = (kill * 7) % 3 ? rig.a : rig.b;
      await replica.stop("SIGKILL");
      await replica.start();
      if (kill !== KILLS >> 1) continue;
      await rig.postgres.stop("immediate");
      await expect
        .poll(() => refusalOf(fetch(`${rig.url}/api/ready`)), { timeout: 10_000 })
        .toBe("503 storage_away");
      expect(await refusalOf(fetch(`${rig.url}/api/visitors`, { method: "POST" }))).toBe("503 storage_away");
      for (const path of ["/", "/admin"])
        expect(await (await fetch(rig.url + path)).text()).toContain("连不上数据库");
      await sleep(3000);
      await rig.postgres.start();
    }
    await close();

    const stored = (table: string) => rowsOf(rig.office.db, table);
    const messages = await stored("messages");
    const sent = messages.filter(({ author }) => author === "shopper").map(({ id }) => id);
    expect([seen.lost, sent.toSorted()]).toEqual([undefined, [...seen.accepted].sort()]);
    const replies = messages.filter(({ reply_to, status }) => reply_to && status === "complete");
    expect(replies.map(({ reply_to }) => reply_to).sort()).toEqual(sent.toSorted());
    expect([...seen.statuses].filter((status) => ![200, 409, 502, 503].includes(status))).toEqual([]);

    const filed = (await stored("requests")).filter(({ state }) => state === "filed");
    expect(filed.map(({ order_no }) => order_no).sort()).toEqual(seen.orders.toSorted());
    await expect.poll(() => stored("alerts"), { timeout: 120_000, interval: 1000 }).toEqual([]);
    const events = new Map(
      rig.alerts.map((alert) => [alert.id, alert.data.requestId ?? alert.data.handoffId]),
    );
    expect([...events.values()].sort()).toEqual(
      [...filed, ...(await stored("handoffs"))].map(({ id }) => id).sort(),
    );
    expect(seen.retries).toBeGreaterThan(0);
    if (FULL_SIZE)
      console.log(
        `${sent.length} messages, ${seen.retries} retries, ${filed.length} requests, ${events.size} alerts, ${rig.alerts.length - events.size} repeated`,
      );
  },
  sized(300_000, 1_800_000),
);

test.runIf(postgresPrograms && nginxPath)(
  "a rolling restart fails no request",
  async () => {
    const rig = await openCluster();
    const { seen, close } = crowdOf(rig);
    for (const replica of [rig.a, rig.b]) {
      await sleep(1000);
      await replica.stop("SIGTERM");
      await replica.start();
    }
    await close();
    expect([seen.retries, [...seen.statuses].sort()]).toEqual([0, [200, 409]]);
  },
  180_000,
);
