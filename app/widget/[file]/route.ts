import { panelAnswer } from "@/lib/embedding/widget-files";
import { getRuntime } from "@/lib/runtime/runtime";

export async function GET(_: Request, { params }: { params: Promise<{ file: string }> }): Promise<Response> {
  const { body, ...init } = await panelAnswer(getRuntime(), {}, (await params).file);
  return new Response(body, init);
}
