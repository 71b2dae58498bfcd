import { buildKitTool } from "./build-kit";
import { checkFitTool } from "./check-fit";
import { compareProductsTool } from "./compare-products";
import { getOrderTool } from "./get-order";
import { getProductTool } from "./get-product";
import { getRequestsTool } from "./get-requests";
import { loadSkillTool } from "./load-skill";
import { memoryTool } from "./memory";
import { proposeOrderChangeTool } from "./propose-order-change";
import { quoteTool } from "./quote";
import { requestHandoffTool } from "./request-handoff";
import { searchPoliciesTool } from "./search-policies";
import { searchProductsTool } from "./search-products";
import type { ShopContext, Tool } from "./tool";

/** Tools that read only public data, and so work outside a conversation too. */
export const SHOP_TOOLS: Tool<ShopContext>[] = [
  searchProductsTool,
  getProductTool,
  searchPoliciesTool,
  checkFitTool,
  compareProductsTool,
  buildKitTool,
  quoteTool,
];

export const ALL_TOOLS: Tool[] = [
  ...SHOP_TOOLS,
  getOrderTool,
  proposeOrderChangeTool,
  getRequestsTool,
  requestHandoffTool,
  memoryTool,
  loadSkillTool,
];
