// Runs an action by code: a button's, an exact command's or basic mode's.

import type { Action, Button } from "@/db/schema/chat/conversation-state";
import { shopContents } from "@/db/shop/shop-meta";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { Shop } from "@/lib/shop/shop";
import { whyUnusable } from "./briefing";
import type { Ledger } from "./ledger";
import { ALL_TOOLS } from "./tools/all-tools";
import { requestHandoffTool } from "./tools/request-handoff";
import { searchProductsTool } from "./tools/search-products";
import { showSearch } from "./tools/show-search";
import type { Finding, Tool, TurnContext } from "./tools/tool";

const toolOf = (action: Action): Tool | undefined =>
  "search" in action ? searchProductsTool : ALL_TOOLS.find(({ name }) => name === action.tool);

/** A test of whether an action can work in this shop. Asking for a person works whatever the toolsets say. */
export async function actionTest(shop: Shop, snapshot: ConfigSnapshot): Promise<(action: Action) => boolean> {
  const contents = await shopContents(shop.db);
  return (action) => {
    const tool = toolOf(action);
    return !!tool && (tool === requestHandoffTool || !whyUnusable(tool, snapshot, contents));
  };
}

export async function usableButtons(
  shop: Shop,
  snapshot: ConfigSnapshot,
  buttons: Button[],
): Promise<Button[]> {
  const can = await actionTest(shop, snapshot);
  return buttons.filter(({ action }) => can(action));
}

/** Undefined when the action cannot work here. `more` is laid over what it finds. */
export async function act(
  context: TurnContext,
  ledger: Ledger,
  action: Action,
  more?: Partial<Finding>,
): Promise<Finding | undefined> {
  const tool = toolOf(action);
  if (!tool || !(await actionTest(context.shop, context.turn.snapshot))(action)) return undefined;
  const run = async (): Promise<Finding> => ({
    ...(await ("search" in action ? showSearch(context, action.search) : tool.run(action.input, context))),
    ...more,
  });
  return ledger.run({ tool, input: "search" in action ? action.search : action.input, run }, "code");
}
