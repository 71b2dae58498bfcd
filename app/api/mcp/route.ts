import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { z } from "zod";
import { createMcpServer } from "@/lib/agent/mcp-server";
import { hasApiKey } from "@/lib/http/api-key";
import { readJson } from "@/lib/http/read-input";
import { preflight, publicRoute } from "@/lib/http/route";
import { shopOf } from "@/lib/runtime/runtime";

// One message a request: a batch would slip past the address's limit.
const messageSchema = z.looseObject({});

export const POST = publicRoute(async (context) => {
  const { runtime, snapshot, request } = context;
  const keyed = await hasApiKey(context);
  const parsedBody = await readJson(request, messageSchema);
  const server = await createMcpServer(shopOf(runtime), snapshot, { keyed });
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await server.close();
  }
});

export const OPTIONS = preflight;
