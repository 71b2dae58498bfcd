import { serveChatPage } from "@/lib/embedding/chat-page";
import { getRuntime } from "@/lib/runtime/runtime";

export function GET(request: Request): Response {
  return serveChatPage(getRuntime(), request);
}
