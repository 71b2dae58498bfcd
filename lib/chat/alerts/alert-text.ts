import type { AlertEvent } from "@/db/schema/chat/records";
import type { Config } from "@/lib/config/schema";
import { cutText } from "@/lib/protocol/text";

/**
 * One line that can mention nobody (`<@id>`, `<at …>`, `@all`) and carries no link of its writer's.
 * Three of these stay within 企业微信's 2,048 bytes.
 */
function plain(text: string, length: number): string {
  const line = text
    .replace(/[a-z][a-z\d+.-]*:\/\/[!-~]+|www\.[!-~]+/gi, "（链接已略去）")
    .replace(/[<>@[\]]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0))
    .replace(/[\s\p{Cf}]+/gu, " ");
  return cutText(line, length);
}

/** Every alert starts with 导购, which can therefore serve as a robot's required keyword. */
export function alertText(event: AlertEvent, shop: Config["shop"]): string {
  const heading = (news: string): string => `【导购】${plain(shop.name, 40)}：${news}`;
  const link = (path: string): string =>
    shop.publicUrl ? `去处理：${shop.publicUrl.replace(/\/+$/, "")}${path}` : "请到导购后台处理。";
  switch (event.type) {
    case "handoff.requested": {
      const { conversationId, reason, outsideHours, urgent } = event.data;
      return [
        heading(
          `${urgent ? "有顾客报告安全问题，请立即处理" : "有顾客需要人工客服"}${outsideHours ? "（非工作时间）" : ""}`,
        ),
        `原因：${plain(reason, 200) || "未说明"}`,
        link(`/admin/conversations/${conversationId}`),
      ].join("\n");
    }
    case "request.filed": {
      const { title, orderNo } = event.data;
      return [
        heading(`有顾客提交了「${title}」`),
        `订单：${plain(orderNo, 64)}`,
        link("/admin/requests"),
      ].join("\n");
    }
    case "test":
      return heading("这是一条测试消息。能看到它，说明提醒已经设置好了。");
  }
}
