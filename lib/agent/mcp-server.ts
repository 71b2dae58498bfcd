import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { shopContents } from "@/db/shop/shop-meta";
import type { ConfigSnapshot } from "@/lib/config/types";
import { ordersNumbered } from "@/lib/shop/orders/access";
import { orderCard } from "@/lib/shop/orders/order-card";
import type { Shop } from "@/lib/shop/shop";
import { version } from "@/package.json";
import { whyUnusable } from "./briefing";
import { SHOP_TOOLS } from "./tools/all-tools";
import { getOrderTool, showOrder } from "./tools/get-order";
import { type Finding, remark } from "./tools/tool";

const annotations = { readOnlyHint: true, openWorldHint: false };

/** What the agent's model would read, and beside it the cards, which carry links and pictures. */
function resultOf({ facts, parts = [] }: Finding): CallToolResult {
  const structuredContent = { ...facts, cards: parts.map(({ type, data }) => ({ type, data })) };
  return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent };
}

/** The agent's own tools for an outside client. A key is the shop's own authority, so it opens any order, masked. */
export async function createMcpServer(
  shop: Shop,
  snapshot: ConfigSnapshot,
  { keyed }: { keyed: boolean },
): Promise<McpServer> {
  const server = new McpServer({ name: "daogou", title: shop.settings.name, version });
  const contents = await shopContents(shop.db);
  for (const tool of SHOP_TOOLS) {
    const registered = server.registerTool(
      tool.name,
      { description: tool.description, inputSchema: tool.input, annotations },
      async (input) => resultOf(await tool.run(input, { shop, state: {} })),
    );
    if (whyUnusable(tool, snapshot, contents)) registered.disable();
  }
  if (keyed && !whyUnusable(getOrderTool, snapshot, contents)) {
    const { name, description, input } = getOrderTool;
    server.registerTool(
      name,
      { description, inputSchema: input.required({ orderNo: true }), annotations },
      async ({ orderNo }) => {
        const [order] = await ordersNumbered(shop, orderNo);
        return resultOf(order ? showOrder(await orderCard(shop, order)) : remark("没有这个订单。"));
      },
    );
  }
  return server;
}
