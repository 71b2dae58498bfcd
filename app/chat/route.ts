import { getRuntime } from "@/lib/server/runtime/runtime";
import { serveChatPage } from "@/lib/server/widget-files/chat-page";

export function GET(request: Request): Response {
  return serveChatPage(getRuntime(), request);
}
