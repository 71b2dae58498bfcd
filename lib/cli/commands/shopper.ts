import { findConversationOwner } from "@/db/chat/conversations";
import { eraseShopper } from "@/db/chat/erasure";
import { findVisitorId, readShopperData } from "@/db/chat/shopper-data";
import { openHome } from "../open-home";

export async function shopper(
  action: "export" | "erase",
  { customer, conversation }: { customer?: string; conversation?: string },
): Promise<void> {
  if (!customer === !conversation)
    throw new Error("请用 --customer 顾客编号 或 --conversation 对话编号 指定一位顾客，二选一。");
  const { db } = await openHome();
  const visitorId = customer
    ? await findVisitorId(db, customer)
    : await findConversationOwner(db, conversation ?? "");
  if (!visitorId) throw new Error("没有找到这位顾客的记录。");
  if (action === "export") return console.log(JSON.stringify(await readShopperData(db, visitorId), null, 2));
  await eraseShopper(db, visitorId);
  console.log("已删除这位顾客的全部对话、申请和记忆。导入的订单和已有的备份没有改动。");
}
