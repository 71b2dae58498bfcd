import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import type { Tensor } from "onnxruntime-common";
import { ENCODER_FILES } from "./download-encoder";

const MOST_TOKENS = 128;

export async function loadEncoder(
  onnx: typeof import("onnxruntime-common"),
  folder: string,
  pooling: string | undefined,
): Promise<{ id: string; encode(text: string): Promise<Float32Array> }> {
  const readJson = (file: string) => JSON.parse(readFileSync(join(folder, file), "utf8"));
  const tokenizer = new Tokenizer(readJson(ENCODER_FILES.tokenizer), readJson(ENCODER_FILES.tokenizerConfig));
  // The BGE family is trained to put a sentence's meaning in its first token. Most others average all tokens.
  const isBge =
    /\bbge\b/i.test(readJson(ENCODER_FILES.config)._name_or_path ?? "") || /bge[^/\\]*$/i.test(folder);
  const firstOnly = pooling ? pooling === "cls" : isBge;
  const weights = readFileSync(join(folder, ENCODER_FILES.weights));
  // More threads would spin on the cores that the server needs.
  const session = await onnx.InferenceSession.create(weights, { intraOpNumThreads: 1 });
  return {
    id: createHash("sha256").update(weights).update(`${firstOnly}`).digest("base64url").slice(0, 12),
    async encode(text) {
      const all = tokenizer.encode(text).ids;
      // The last token closes the sentence, however much is cut before it.
      const ids = all.length > MOST_TOKENS ? [...all.slice(0, MOST_TOKENS - 1), ...all.slice(-1)] : all;
      const feeds = session.inputNames.map((name) => {
        const values = name === "input_ids" ? ids : ids.map(() => Number(name === "attention_mask"));
        return [name, new onnx.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length])];
      });
      const output = (await session.run(Object.fromEntries(feeds)))[session.outputNames[0] ?? ""] as Tensor;
      const [states, width] = [output.data as Float32Array, output.dims.at(-1) ?? 0];
      const sum = new Float32Array(width);
      for (let at = 0; at < (firstOnly ? width : states.length); at++)
        (sum[at % width] as number) += states[at] as number;
      return sum;
    },
  };
}
