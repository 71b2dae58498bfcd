// Downloads a real encoder from the hub. It is an English one, so it proves the download and the runtime, not Chinese.
import { expect, onTestFinished, test } from "vitest";
import { direction, dot } from "@/lib/shop/meaning/vectors";
import { openTestRuntime } from "../support/runtime";

const model = process.env.DAOGOU_LIVE_ENCODER;

test.skipIf(!model)(
  "a hub's encoder puts like sentences nearer than unlike ones",
  { timeout: 600_000 },
  async () => {
    const { runtime, close } = openTestRuntime({ encoder: { model } }, { env: process.env });
    onTestFinished(() => {
      runtime.encoders.close();
      close();
    });
    await runtime.encoders.start();
    const state = runtime.encoders.state();
    expect(state).toMatchObject({ stage: "ready" });
    const texts = [
      "my neck hurts every morning",
      "memory foam neck pillow",
      `steel frying pan ${"and lid ".repeat(400)}`,
    ];
    const [need, pillow, pan] = (await state.encoder.encode(texts)).map((vector) => direction(vector));
    expect(dot(need, pillow)).toBeGreaterThan(dot(need, pan) + 0.2);
  },
);
