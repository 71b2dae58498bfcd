import { z } from "zod";
import { type PullProgress, pullOllamaModel } from "@/lib/models/ollama/api";
import { faultOf } from "@/lib/models/wire/fault";
import { ollamaServerOf } from "@/lib/owner/console/settings/ollama-server";
import { withoutSecrets } from "@/lib/owner/console/settings/secrets";
import { accountRoute, audit } from "@/lib/server/console-access";
import { responseToError } from "@/lib/server/http/error-response";
import { readJson } from "@/lib/server/http/read-input";
import { getRuntime } from "@/lib/server/runtime/runtime";

export type PullEvent = PullProgress | { error: string };

const bodySchema = z.object({
  model: z.string().regex(/^\w[\w./:-]{0,199}$/, "应为 qwen3:4b-instruct 这样的名称"),
});

async function* pullEvents(model: string, signal: AbortSignal): AsyncGenerator<PullEvent> {
  const runtime = getRuntime();
  const server = ollamaServerOf(runtime.config.current());
  try {
    yield* pullOllamaModel(server, model, signal);
    await runtime.models.refresh(runtime.config.current());
  } catch (error) {
    const { kind, text } = faultOf(error);
    const said = withoutSecrets(text, [server.apiKey]).slice(0, 300);
    if (kind === "unreachable") yield { error: "连不上 Ollama，请确认它已经启动。" };
    else yield { error: /does not exist/.test(said) ? "没有这个模型，请核对名称。" : `下载失败：${said}` };
  }
}

/** Streams the download's progress as server-sent events. Leaving stops it, and Ollama keeps what it has. */
export const POST = accountRoute("owner", async (request, account) => {
  const body = await readJson(request, bodySchema).catch(responseToError);
  if (body instanceof Response) return body;
  await audit(account, "下载模型", body.model);
  const events = pullEvents(body.model, request.signal);
  const stream = new ReadableStream<string>({
    async pull(controller) {
      const { done, value } = await events.next();
      if (done) controller.close();
      else controller.enqueue(`data: ${JSON.stringify(value)}\n\n`);
    },
  });
  return new Response(stream.pipeThrough(new TextEncoderStream()), {
    headers: { "content-type": "text/event-stream", "x-accel-buffering": "no" },
  });
});
