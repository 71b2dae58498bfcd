import { openApiDocument } from "@/lib/http/openapi";
import { publicRoute } from "@/lib/http/route";

export const GET = publicRoute(() => Response.json(openApiDocument()));
