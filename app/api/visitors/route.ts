import { postVisitor } from "@/lib/server/http/busiest-routes";
import { preflight } from "@/lib/server/http/route";

export const POST = postVisitor;

export const OPTIONS = preflight;
