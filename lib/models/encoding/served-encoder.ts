import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import { z } from "zod";
import type { ResolvedModel } from "../resolve-model";
import { faultOf } from "../wire/fault";
import { sendRequest } from "../wire/send-request";
import type { Encoder } from "./types";

const PATIENCE_MS = 1000;
/** So many failures in a row take it out of use, so that shoppers stop waiting for it. */
const MOST_MISSES = 3;

const vector = z.array(z.number()).min(1);
const fromOllama = z.object({ embeddings: z.array(vector) }).transform(({ embeddings }) => embeddings);
const fromOpenAi = z
  .object({ data: z.array(z.object({ index: z.number().default(0), embedding: vector })) })
  .transform(({ data }) => data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding));

/** A server's own words may quote the key or a shopper, so only its status is passed on. */
function inOwnersWords(error: unknown): Error {
  const fault = faultOf(error);
  const status = fault?.kind === "said" ? fault.status : undefined;
  if (!status) return new Error("连不上它的服务，或没有及时得到回答。请检查地址。");
  const advice =
    status === 401 || status === 403 ? "请检查密钥" : "请检查它是不是向量模型，名称和地址是否正确";
  return new Error(`它的服务拒绝了请求（${status}），${advice}。`);
}

/** An embedding model on Ollama or an OpenAI-compatible server. It is tried once before it is taken into use. */
export async function startServedEncoder(entry: ResolvedModel): Promise<Encoder> {
  const { provider, baseUrl, apiKey, model, lacks, timeouts } = entry;
  if (lacks) throw new Error(lacks === "key" ? `缺少密钥 ${entry.apiKeyEnv}。` : "缺少服务地址。");
  const isOllama = provider === "ollama";
  const encode = async (input: string[], signal = AbortSignal.timeout(timeouts.firstTokenMs)) => {
    const { response } = sendRequest({
      url: `${baseUrl}${isOllama ? "/api/embed" : "/embeddings"}`,
      apiKey,
      body: JSON.stringify({
        model,
        input,
        ...(isOllama ? { keep_alive: "24h" } : { encoding_format: "float" }),
      }),
      signal,
    });
    const body = await response.then(json).catch((error: unknown) => {
      throw inOwnersWords(error);
    });
    const vectors = (isOllama ? fromOllama : fromOpenAi).safeParse(body).data;
    if (vectors?.length !== input.length) throw new Error("它的回答里没有向量，请检查它是不是向量模型。");
    return vectors.map((values) => Float32Array.from(values));
  };
  let misses = 0;
  const [sample] = await encode(["你好"]);
  return {
    id: createHash("sha256").update(`${baseUrl} ${model} ${sample?.length}`).digest("base64url").slice(0, 12),
    // The most that DashScope takes in one request.
    batch: 10,
    encode: (texts) => encode(texts),
    async encodeNow(text) {
      try {
        const [vector] = await encode([text], AbortSignal.timeout(PATIENCE_MS));
        misses = 0;
        return vector;
      } catch (error) {
        if (++misses >= MOST_MISSES) throw error;
        return undefined;
      }
    },
    close() {},
  };
}
