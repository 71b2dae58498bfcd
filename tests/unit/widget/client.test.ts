import { describe, expect, it } from "vitest";
import { readStream } from "@/lib/widget/client/api";
import { applyChunk } from "@/lib/widget/client/transcript";
import { whenText } from "@/lib/widget/panel/when-text";

const start = { type: "start", messageId: "r", messageMetadata: { author: "ai", status: "streaming" } };
const delta = (text) => ({ type: "text-delta", id: "0", delta: text });
const cards = (id, sku) => ({ type: "data-products", id, data: { products: [{ sku }] } });
const partsAfter = (...chunks) => [start, ...chunks].reduce(applyChunk, undefined).parts;

describe("a reply built from chunks", () => {
  it("replaces a part by its id, in place, and never keeps a status", () => {
    const status = { type: "data-status", data: { label: "正在查找" } };
    expect(
      partsAfter(status, cards("a", "1"), delta("甲"), cards("a", "2"), cards("b", "3"), delta("乙")),
    ).toMatchObject([cards("a", "2"), { text: "甲乙" }, cards("b", "3")]);
  });

  it("loses its text to a reset and keeps its cards", () => {
    const parts = partsAfter(cards("a", "1"), delta("错"), { type: "data-reset", data: {} }, delta("对"));
    expect(parts).toMatchObject([cards("a", "1"), { text: "对" }]);
  });
});

it("reads a stream cut at every byte, and tells a whole one from a broken one", async () => {
  const read = async (text) => {
    const chunks = [];
    const body = ReadableStream.from([...Buffer.from(text)].map((byte) => Uint8Array.of(byte)));
    return { whole: await readStream(new Response(body), (chunk) => chunks.push(chunk)), chunks };
  };
  const frames = `: keep-alive\n\ndata: ${JSON.stringify(delta("兔笼📷"))}\n\n`;
  expect(await read(`${frames}data: [DONE]\n\n`)).toEqual({ whole: true, chunks: [delta("兔笼📷")] });
  expect(await read(`${frames}data: {"ty`)).toEqual({ whole: false, chunks: [delta("兔笼📷")] });
});

it("gives times as a chat app does", () => {
  const at = (text) => new Date(text).getTime();
  const times = ["2026-03-01T08:05", "2026-02-28T23:59", "2026-01-09T14:00", "2025-12-31T09:00"];
  expect(times.map((time) => whenText(at(time), at("2026-03-01T12:00")))).toEqual([
    "08:05",
    "昨天 23:59",
    "1月9日 14:00",
    "2025年12月31日 09:00",
  ]);
});
