import { getRuntime } from "@/lib/runtime/runtime";

export function GET(): Response {
  getRuntime();
  return Response.json({ status: "ok", mode: "basic" });
}
