import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { z } from "zod";
import { createMcpServer } from "@/lib/agent/mcp-server";
import { hasApiKey } from "@/lib/server/http/api-key";
import { errorResponse } from "@/lib/server/http/error-response";
import { withRpcErrors } from "@/lib/server/http/json-rpc";
import { readJson } from "@/lib/server/http/read-input";
import { preflight, publicRoute } from "@/lib/server/http/route";
import { shopOf } from "@/lib/shop/shop";

// One message a request: a batch would slip past the address's limit.
const messageSchema = z.looseObject({});

export const POST = withRpcErrors(
  publicRoute(async (context) => {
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
  }),
);

/** There is no session, so no stream to open and nothing to end. */
export const GET = withRpcErrors(
  publicRoute(() => {
    const response = errorResponse(405, "method_not_allowed", "这个地址只接受 POST。");
    response.headers.set("allow", "POST, OPTIONS");
    return response;
  }),
);
export const DELETE = GET;

export const OPTIONS = preflight;
