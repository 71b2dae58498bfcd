import { afterEach, expect, test, vi } from "vitest";
import { createReplyStream } from "@/lib/chat/reply-stream";

const delta = (text: string) => ({ type: "text-delta", id: "0", delta: text }) as const;
const nextWrite = async (reader) => Buffer.from((await reader.read()).value).toString();

afterEach(() => vi.useRealTimers());

test("what is sent within one tick leaves as one write", async () => {
  const stream = createReplyStream();
  const write = nextWrite(stream.read().getReader());
  stream.send(delta("一"));
  await Promise.resolve();
  stream.send(delta("二"));
  expect(await write).toMatch(/一.*二/s);
});

test("a silent reply sends keep-alive comments, and leaves no timer though a reader never reads", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const stream = createReplyStream();
  stream.read();
  const write = nextWrite(stream.read().getReader());
  await vi.advanceTimersByTimeAsync(15_000);
  expect(await write).toBe(": keep-alive\n\n");
  stream.end();
  await new Promise(process.nextTick);
  expect(vi.getTimerCount()).toBe(0);
});

test("readers of one reply are bounded, and the newest gets all of it", async () => {
  const stream = createReplyStream();
  stream.send(delta("一"));
  const readers = Array.from({ length: 100 }, () => stream.read());
  stream.end();
  const texts = await Promise.all(readers.map((reader) => new Response(reader).text()));
  expect(texts.filter(Boolean)).toHaveLength(8);
  expect(texts.at(-1)).toMatch(/一.*\[DONE\]/s);
});
