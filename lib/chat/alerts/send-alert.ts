import { randomUUID } from "node:crypto";
import type { AlertEvent } from "@/db/schema/chat/records";
import type { Config } from "@/lib/config/schema";
import { cutText } from "@/lib/protocol/text";
import type { ChatServices } from "../services";
import { type AlertConfig, RECEIVERS } from "./receivers";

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
    case "source.stalled": {
      const { source, reason, held } = event.data;
      return [
        heading(
          `数据来源「${plain(source, 40)}」${held ? "在等您确认" : "同步出了问题"}，价格和库存可能已经过时`,
        ),
        `原因：${plain(reason, 200)}`,
        link("/admin/sources"),
      ].join("\n");
    }
    case "test":
      return heading("这是一条测试消息。能看到它，说明提醒已经设置好了。");
  }
}

const TIMEOUT_MS = 10_000;

/** `reason` is for the owner and holds no secret; `detail` is the receiver's own words, so it is never logged. */
export type Delivery = { ok: true } | { ok: false; reason: string; detail?: string };

/** One attempt. */
export async function sendAlert(
  services: ChatServices,
  alert: AlertConfig,
  event: AlertEvent,
): Promise<Delivery> {
  const { config, env } = services.config.current();
  const address = env[alert.urlEnv]?.trim() ?? "";
  const secret = alert.secretEnv && env[alert.secretEnv]?.trim();
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    return { ok: false, reason: `.env 里的 ${alert.urlEnv} 没有填写，或者不是网址` };
  }
  if (alert.secretEnv && !secret) return { ok: false, reason: `.env 里没有填写 ${alert.secretEnv}` };

  const receiver = RECEIVERS[alert.type];
  const text = alertText(event, config.shop);
  const { url, body, headers } = receiver.request({
    url: new URL(address),
    secret,
    event,
    text,
    now: services.now(),
  });
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json; charset=utf-8", ...headers },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok || !receiver.answer) {
      await response.body?.cancel();
      return response.ok ? { ok: true } : { ok: false, reason: `对方返回了 HTTP ${response.status}` };
    }
    const answer = receiver.answer.safeParse(await response.json().catch(() => null)).data;
    if (!answer) return { ok: false, reason: "对方的回应不像是群机器人发出的，请检查地址和类型" };
    if (answer.code === 0) return { ok: true };
    return { ok: false, reason: `机器人拒收（错误码 ${answer.code}）`, detail: answer.message.slice(0, 200) };
  } catch (error) {
    // The error's own message may quote the address.
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return {
      ok: false,
      reason: name === "TimeoutError" ? "对方没有及时回应" : `连接不上对方（${cause?.code ?? name}）`,
    };
  }
}

/** Sends a test message now, without the outbox, so that the owner sees what went wrong. */
export function sendTestAlert(services: ChatServices, alert: AlertConfig): Promise<Delivery> {
  return sendAlert(services, alert, { id: randomUUID(), type: "test", createdAt: services.now(), data: {} });
}
