import { loaderAnswer } from "@/lib/embedding/widget-files";
import { getRuntime } from "@/lib/runtime/runtime";

export async function GET(): Promise<Response> {
  const { body, ...init } = await loaderAnswer(getRuntime(), {});
  return new Response(body, init);
}
