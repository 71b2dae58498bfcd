import { expect, onTestFinished, test } from "vitest";
import { eraseShopperOf } from "@/lib/owner/console/erase-shopper";
import { createHold, startModelServer } from "../../../support/model-server";
import { openRoutes } from "../../../support/routes";

test("erasing a shopper stops the reply running in their other conversation, and spares others", async () => {
  const { held, release } = createHold();
  const model = await startModelServer(({ user }) => ({
    text: user.includes("慢慢说") ? ["好的。", "请稍等。", held, "说完了。"] : "您好。",
  }));
  onTestFinished(() => {
    release();
    return model.close();
  });
  const rig = openRoutes({ models: { scripted: model.config } });
  const [leaving, staying] = [await rig.shopper(), await rig.shopper()];
  await leaving.ask("你好");
  await staying.ask("你好");
  const reply = await (await rig.shopper({ token: leaving.token })).start("慢慢说");
  await reply.until("text-delta");

  expect(await eraseShopperOf(rig.runtime, leaving.conversationId)).toBe(true);
  expect((await reply.end()).text).not.toContain("说完了");
  expect(await rig.rows("conversations")).toMatchObject([{ id: staying.conversationId }]);
  expect(await rig.rows("messages")).toHaveLength(2);
  expect(await eraseShopperOf(rig.runtime, leaving.conversationId)).toBe(false);
});
