import { servePanelFile } from "@/lib/embedding/widget-files";
import { getRuntime } from "@/lib/runtime/runtime";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ file: string }> },
): Promise<Response> {
  return servePanelFile(getRuntime(), request, (await params).file);
}
