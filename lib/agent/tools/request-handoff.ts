import { z } from "zod";
import { clip } from "../context/shorten";
import { remark, turnTool } from "./tool";

export const requestHandoffTool = turnTool({
  name: "request_handoff",
  description: "转给人工客服。顾客要找真人、投诉，或问题解决不了时使用。",
  input: z.object({ reason: z.string().max(2000).optional().describe("一句话原因") }),
  toolset: "handoff",
  status: "正在联系人工客服…",
  async run({ reason }, { turn, shopperTexts }) {
    // 转人工 alone tells the staff nothing, so the message before it goes along.
    const card = await turn.requestHandoff(
      clip(reason || shopperTexts.slice(turn.message.text.length > 12 ? -1 : -2).join("；"), 200),
    );
    return remark(card.message, {
      parts: [{ type: "data-handoff", id: card.id, data: card }],
      final: true,
      action: "handoff",
    });
  },
});
