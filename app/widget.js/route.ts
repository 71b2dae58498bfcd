import { serveLoader } from "@/lib/embedding/widget-files";
import { getRuntime } from "@/lib/runtime/runtime";

export function GET(request: Request): Promise<Response> {
  return serveLoader(getRuntime(), request);
}
