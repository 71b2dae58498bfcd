import { listCategories } from "@/db/products";
import { shopContents } from "@/db/shop-meta";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { Page } from "@/lib/protocol/messages";
import type { Shop } from "@/lib/shop/types";
import { whyUnusable } from "./offer";
import { checkFitTool } from "./tools/check-fit";
import { getOrderTool } from "./tools/get-order";
import { searchPoliciesTool } from "./tools/search-policies";
import type { Tool } from "./tools/tool";
import { productOnPage } from "./understand/note-shopper";

/** Opening questions for a page: about its product or order, else the owner's, else ones the shop's data can answer. */
export async function startersFor(shop: Shop, snapshot: ConfigSnapshot, page: Page): Promise<string[]> {
  const contents = await shopContents(shop.db);
  const using = (tool: Tool, text: string): string[] => (whyUnusable(tool, snapshot, contents) ? [] : [text]);
  const dispatch = using(searchPoliciesTool, "下单后多久发货？");
  if (await productOnPage(shop, page)) {
    return [
      "介绍一下这款",
      ...using(checkFitTool, "这款适配我的机型吗？"),
      "有比这款便宜点的吗？",
      ...dispatch,
    ];
  }
  if (page.orderNo && contents.orders) return ["这个订单到哪了？", "我要开发票", "我要退货"];
  const [category] = await listCategories(shop.db);
  return (
    snapshot.config.widget.starters ?? [
      category ? `推荐几款${category.name}` : "帮我推荐一下",
      ...using(getOrderTool, "查一下我的订单"),
      ...dispatch,
    ]
  );
}
