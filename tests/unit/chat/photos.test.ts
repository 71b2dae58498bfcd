import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { eraseIdle, eraseShopper } from "@/db/chat/erasure";
import { discardUnsentPhotos } from "@/db/chat/photos";
import { readShopperData } from "@/db/chat/shopper-data";
import { startModelServer } from "../../support/model-server";
import { picture } from "../../support/pictures";
import { openRoutes } from "../../support/routes";
import { followReply, refusalOf } from "../../support/shopper";

const urlOf = async (shopper, bytes?: Buffer) =>
  (await (await shopper.upload(bytes ?? (await picture()))).json()).url;

test("a photo is turned upright, scaled down and stripped, and only its shopper can read it", async () => {
  const rig = openRoutes();
  const [me, other] = [await rig.shopper(), await rig.shopper()];
  const tagged = await picture(3000, 1500, (image) =>
    image
      .withExif({ IFD0: { Artist: "secret-name" } })
      .withMetadata({ orientation: 6 })
      .jpeg(),
  );
  expect(tagged.includes("secret-name")).toBe(true);
  const url = await urlOf(me, Buffer.concat([tagged, Buffer.from("<script>")]));

  const stored = Buffer.from(await (await me.request("GET", url)).arrayBuffer());
  expect(await sharp(stored).metadata()).toMatchObject({ format: "jpeg", width: 800, height: 1600 });
  expect(stored.toString("latin1")).not.toMatch(/secret-name|Exif|<script>/);
  expect(await refusalOf(other.request("GET", url))).toBe("404 not_found");
  expect(await refusalOf(other.postPhotos([url], "看看"))).toBe("400 unknown_photo");
  expect(await rig.rows("messages")).toEqual([]);
});

test.each([
  ["a GIF", () => picture(9, 9, (image) => image.gif()), 400, "JPG、PNG 或 WebP"],
  [
    "an SVG",
    async () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'),
    400,
    "JPG、PNG 或 WebP",
  ],
  ["nothing", async () => Buffer.alloc(0), 400, "JPG、PNG 或 WebP"],
  ["half a PNG", async () => (await picture(400, 400)).subarray(0, 200), 400, "损坏"],
  ["too many pixels", () => picture(8000, 7000, (image) => image.png({ compressionLevel: 1 })), 400, "像素"],
  ["too many bytes", async () => Buffer.alloc(10 * 1024 * 1024 + 1), 413, "10 MB"],
])("%s is refused with its cause", async (_name, make, status, cause) => {
  const response = await (await openRoutes().shopper()).upload(await make());
  expect([response.status, (await response.json()).error.message]).toEqual([
    status,
    expect.stringContaining(cause),
  ]);
});

test("a message takes three photos, a shopper sixty, and the owner can turn them off", async () => {
  const rig = openRoutes();
  const me = await rig.shopper();
  const webp = await picture(9, 9, (image) => image.webp());
  const urls = [];
  for (let count = 0; count < 60; count++) {
    rig.clock.time += 3000;
    urls.push(await urlOf(me, webp));
  }
  expect(await refusalOf(me.upload(webp))).toBe("409 photo_limit");
  expect(await refusalOf(me.postPhotos(urls.slice(0, 4)))).toBe("400 too_many_photos");
  await followReply(await me.postPhotos(urls.slice(0, 3))).end();
  await discardUnsentPhotos(rig.db, rig.clock.time + 1);
  expect(await rig.rows("photos")).toHaveLength(3);

  rig.home.configure({ limits: { photoMegabytesPerDay: 0 } });
  expect(await refusalOf(me.upload(webp))).toBe("409 photos_closed");
});

test("photos are exported, and go with their conversation, their shopper or retention", async () => {
  const rig = openRoutes();
  const shoppers = [await rig.shopper(), await rig.shopper(), await rig.shopper()];
  for (const shopper of shoppers) await followReply(await shopper.postPhotos([await urlOf(shopper)])).end();
  const [, second] = await rig.rows("photos");
  expect((await readShopperData(rig.db, second.visitor_id)).photos).toMatchObject([
    { jpeg: second.jpeg.toString("base64") },
  ]);

  await shoppers[0].request("DELETE", shoppers[0].path);
  expect(await rig.rows("photos")).toHaveLength(2);
  await eraseShopper(rig.db, second.visitor_id);
  expect(await rig.rows("photos")).toHaveLength(1);
  await eraseIdle(rig.db, rig.clock.time + 1, {});
  expect(await rig.rows("photos")).toEqual([]);
});

async function withModel(entry) {
  const model = await startModelServer(() => ({ text: "看到了。" }));
  onTestFinished(model.close);
  const me = await openRoutes({ models: { main: entry(model) } }).shopper();
  const url = await urlOf(me);
  const base64 = Buffer.from(await (await me.request("GET", url)).arrayBuffer()).toString("base64");
  return { model, me, url, base64 };
}

test.each([
  ["ollama", (message) => message.images[0]],
  ["openai-compatible", (message) => message.content[0].image_url.url.replace("data:image/jpeg;base64,", "")],
])(
  "a vision model is sent the picture through %s, with the question that follows it too",
  async (provider, pictureIn) => {
    const { model, me, url, base64 } = await withModel(({ config }) => ({
      ...{ provider, model: "scripted", vision: true },
      baseUrl: new URL(provider === "ollama" ? "/" : "/v1", config.baseUrl).href,
    }));
    expect((await followReply(await me.postPhotos([url])).end()).text).toBe("看到了。");
    await me.ask("这是什么");
    expect(model.requests.map(({ body }) => pictureIn(body.messages.at(-1)))).toEqual([base64, base64]);
  },
);

test.each(["", "这是什么"])(
  "any other model gets none, and the shopper is offered a person: “%s”",
  async (text) => {
    const { model, me, url, base64 } = await withModel(({ config }) => config);
    const reply = await followReply(await me.postPhotos([url], text)).end();
    expect(reply.text).toContain("看不到图片");
    expect(reply.data("choices")).toMatchObject({ options: [{ label: "转人工" }] });
    expect(model.requests).toHaveLength(text ? 1 : 0);
    expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain(base64);
    expect((await me.transcript()).messages[0].parts[0]).toEqual({
      type: "file",
      url,
      mediaType: "image/jpeg",
    });
  },
);
