import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { DEFAULT_ENCODER } from "@/lib/config/schema";
import type { ConfigSnapshot, LiveConfig } from "@/lib/config/types";
import { resolveModel } from "../resolve-model";
import { downloadEncoder } from "./download-encoder";
import { startLocalEncoder, UnreadableEncoder } from "./local-encoder";
import { startServedEncoder } from "./served-encoder";
import type { Encoder, EncoderState, Encoders } from "./types";

const HUB = "https://huggingface.co";
const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;
/** The wait after a first failure. It doubles with each one in a row. */
const RETRY_MS = { first: 10_000, longest: 1_800_000 };

function choose({ config: { encoder, models, roles }, env }: ConfigSnapshot) {
  const entry = roles.embedding && models?.[roles.embedding];
  if (entry) return { name: entry.model, served: resolveModel(roles.embedding ?? "", entry, env) };
  // `models: {}` promises that nothing is contacted unasked.
  if (encoder === "off" || (!encoder && models && Object.keys(models).length === 0)) return undefined;
  const { model: name = DEFAULT_ENCODER, mirror = env.HF_ENDPOINT || HUB, pooling } = encoder ?? {};
  return { name, mirror, pooling };
}

export function createEncoders({
  home,
  packageRoot,
  config,
  now,
}: {
  home: string;
  packageRoot: string;
  config: LiveConfig;
  now(): number;
}): Encoders {
  let state: EncoderState = { stage: "off" };
  let run: { key: string; stop: AbortController; started: Promise<void> } | undefined;
  let failure = { at: 0, waitMs: 0, retried: true };

  const load = async (
    choice: NonNullable<ReturnType<typeof choose>>,
    signal: AbortSignal,
  ): Promise<Encoder> => {
    const { name, served, mirror: hub, pooling } = choice;
    if (served) return startServedEncoder(served);
    const own = resolve(home, name);
    if (existsSync(own)) return startLocalEncoder(packageRoot, { folder: own, pooling });
    if (!HUB_ID.test(name)) throw new Error(`找不到文件夹 ${own}。`);
    const folder = join(home, "encoders", name.replace("/", "--"));
    const onProgress = (done: number, total: number): void => {
      if (!signal.aborted) state = { stage: "downloading", name, done, total };
    };
    await downloadEncoder({ hub, model: name, folder, signal, onProgress });
    signal.throwIfAborted();
    state = { stage: "loading", name };
    return startLocalEncoder(packageRoot, { folder, pooling }).catch(async (error: unknown) => {
      // What came may have been a login page, so the next try fetches it anew.
      if (error instanceof UnreadableEncoder) await rm(folder, { recursive: true, force: true });
      throw error;
    });
  };
  const stop = (): void => {
    run?.stop.abort();
    if (state.stage === "ready") state.encoder.close();
    state = { stage: "off" };
  };
  const failed = (name: string, error: unknown): void => {
    // One that worked for long before this failure starts its waits afresh.
    const doubled = now() - failure.at > RETRY_MS.longest * 2 ? 0 : failure.waitMs * 2;
    failure = { at: now(), waitMs: Math.min(doubled || RETRY_MS.first, RETRY_MS.longest), retried: false };
    stop();
    state = { stage: "failed", name, reason: (error as Error).message };
  };

  return {
    start() {
      const choice = choose(config.current());
      const key = JSON.stringify(choice ?? null);
      if (run?.key === key && (failure.retried || now() < failure.at + failure.waitMs)) return run.started;
      if (run?.key !== key) {
        stop();
        failure.waitMs = 0;
        if (choice) state = { stage: "loading", name: choice.name };
      }
      failure.retried = true;
      const controller = new AbortController();
      const { signal } = controller;
      const started = choice
        ? load(choice, signal).then(
            (encoder) => {
              if (signal.aborted) encoder.close();
              else state = { stage: "ready", name: choice.name, encoder };
            },
            (error: unknown) => void (signal.aborted || failed(choice.name, error)),
          )
        : Promise.resolve();
      run = { key, stop: controller, started };
      return started;
    },
    state: () => state,
    fail(encoder, error) {
      if (state.stage === "ready" && state.encoder === encoder) failed(state.name, error);
    },
    close: stop,
  };
}
