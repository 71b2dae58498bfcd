import { z } from "zod";
import { remark, turnTool } from "./tool";

export const requestHandoffTool = turnTool({
  name: "request_handoff",
  description: "转给人工客服。顾客要找真人、投诉，或问题解决不了时使用。",
  input: z.object({ reason: z.string().max(2000).optional().describe("一句话原因") }),
  toolset: "handoff",
  status: "正在联系人工客服…",
  async run({ reason }, { turn }) {
    const card = await turn.requestHandoff((reason || turn.message.text).slice(0, 200));
    return remark(card.message, {
      parts: [{ type: "data-handoff", id: card.id, data: card }],
      final: true,
      action: "handoff",
    });
  },
});
