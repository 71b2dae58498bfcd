// Each file in tests/fixtures/releases is a `daogou backup` of the same small shop, in a format that has been
// released. They are never regenerated: a new format adds a file.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { listApiKeys } from "@/db/chat/api-keys";
import { findConversationOwner } from "@/db/chat/conversations";
import { listMemories } from "@/db/chat/memories";
import { listChangedRequests } from "@/db/chat/requests";
import { countFunnel } from "@/db/console/sales";
import { prepareDatabase } from "@/db/open-database";
import { resolveBriefing } from "@/lib/agent/briefing";
import { readTranscript } from "@/lib/chat/transcript";
import { restoreBackup } from "@/lib/owner/backup/restore";
import { restoreSharedBackup } from "@/lib/owner/backup/shared-backup";
import { ownerSetupPath } from "@/lib/owner/console/owner-setup";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import { withdrawRequest } from "@/lib/shop/requests/follow-up";
import { shopOf } from "@/lib/shop/shop";
import { converse } from "../../../support/conversation";
import { makeHome, packageRoot } from "../../../support/home";
import { databaseEnvOf, onPostgres } from "../../../support/postgres";

const folder = join(packageRoot, "tests/fixtures/releases");

test.each(readdirSync(folder))("%s opens whole", async (file) => {
  const home = makeHome();
  if (!onPostgres) restoreBackup(home.path, join(folder, file), packageRoot);
  const runtime = createRuntime({
    home: home.path,
    packageRoot,
    env: databaseEnvOf(home.path),
    log: pino({ enabled: false }),
  });
  const { db } = runtime;
  onTestFinished(() => db.close().then(home.remove));
  await prepareDatabase(db);
  await runtime.shareSettings();
  if (onPostgres) await restoreSharedBackup(runtime, join(folder, file));

  const snapshot = runtime.config.current();
  expect(snapshot).toMatchObject({
    problems: [],
    env: { EXAMPLE_SETTING: "1" },
    config: { shop: { name: "示例文具店" }, roles: { default: "cloud" } },
  });
  expect((await resolveBriefing(shopOf(runtime), snapshot, "widget")).commands).toContainEqual({
    name: "gifts",
    description: "挑礼物",
  });
  expect(await ownerSetupPath(runtime)).toBeNull();
  expect(await listApiKeys(db)).toMatchObject([{ name: "ERP" }]);

  const { messages, handoff } = await readTranscript(runtime, "kept");
  expect([messages[0].parts, handoff.state]).toEqual([
    [{ type: "text", text: "我的P100想买个墨盒" }],
    "away",
  ]);
  const visitorId = await findConversationOwner(db, "kept");
  expect(await listMemories(db, visitorId)).toMatchObject([{ text: "机型：P100" }]);

  const { ask } = converse(runtime, { visitorId });
  expect((await ask("有墨盒吗")).cards).toMatchObject([
    { sku: "INK-1", priceCents: 5990, fit: { verdict: "conditional", note: "需升级固件" } },
  ]);
  expect((await ask("包邮吗")).text).toContain("满49元");
  expect((await ask("查询订单 20260102000000000001，手机尾号 1234")).one("order")).toMatchObject({
    items: [{ quantity: 2 }],
    requests: [{ state: "filed" }],
  });

  const [request] = await listChangedRequests(db, { after: { updatedAt: 0, id: "" }, limit: 9 });
  const shopper = {
    visitorId: request.visitorId,
    conversationId: "kept",
    customerId: null,
    clientAddress: "",
  };
  expect(await withdrawRequest(shopOf(runtime), shopper, request.id)).toMatchObject({
    proposal: { state: "withdrawn", filed: { answers: expect.arrayContaining([expect.anything()]) } },
  });
  expect((await countFunnel(db, { from: 0, to: request.filedAt + 60_000 })).shown).toBe(1);
});
