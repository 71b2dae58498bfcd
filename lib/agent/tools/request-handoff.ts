import { z } from "zod";
import { clip } from "@/lib/protocol/text";
import { remark, turnTool } from "./tool";

export const requestHandoffTool = turnTool({
  name: "request_handoff",
  description: "转给人工客服。顾客要找真人、投诉，或问题解决不了时使用。",
  input: z.object({
    reason: z.string().max(2000).optional().describe("一句话原因"),
    urgent: z.boolean().optional().describe("顾客报告了受伤、触电、起火、冒烟或漏气"),
  }),
  toolset: "handoff",
  status: "正在联系人工客服…",
  async run({ reason, urgent }, { turn, shopperTexts }) {
    // 转人工 alone tells the staff nothing, so the message before it goes along.
    const card = await turn.requestHandoff(
      clip(reason || shopperTexts.slice(turn.message.text.length > 12 ? -1 : -2).join("；"), 200),
      urgent,
    );
    return remark(urgent ? `${turn.snapshot.config.handoff.safetyNotice}\n\n${card.message}` : card.message, {
      // No goods stay on the screen beside a safety notice.
      skus: urgent ? [] : undefined,
      parts: [{ type: "data-handoff", id: card.id, data: card }],
      final: true,
      action: "handoff",
    });
  },
});
