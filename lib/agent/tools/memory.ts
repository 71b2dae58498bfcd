import { z } from "zod";
import { editMemory, entryFor, rememberedDevice } from "../remember";
import { remark, turnTool } from "./tool";

export const memoryTool = turnTool({
  name: "memory",
  description: "记住、更正或忘掉顾客的一条长期偏好。不要记电话、地址和订单。",
  input: z.object({
    action: z.enum(["add", "replace", "remove"]),
    text: z.string().max(2000).optional().describe("新内容，一句话"),
    old: z.string().max(2000).optional().describe("旧内容里的一段文字"),
  }),
  toolset: "memory",
  status: "正在更新偏好…",
  async run({ action, text, old }, context) {
    const remove = action === "add" ? undefined : old || (action === "remove" ? text : undefined);
    const add = action === "remove" || !text?.trim() ? undefined : await entryFor(context.shop, text);
    if (!add && !remove) return remark("请告诉我要记住或忘掉什么。");
    const outcome = await editMemory(context, { add, remove });
    if (outcome === "off") return remark("您已关闭记忆，这次不会保存。");
    if (add) {
      const device = rememberedDevice([add]);
      const happened = device ? ({ type: "device-given", device } as const) : undefined;
      return remark("好的，已经记下了。您可以随时在菜单里查看或删除。", { action: "memory", happened });
    }
    return outcome === "changed"
      ? remark("好的，已经删掉这条记忆。", { action: "memory" })
      : remark("没有找到这条记忆。");
  },
});
