import { createHmac } from "node:crypto";
import { z } from "zod";
import type { AlertEvent } from "@/db/schema/chat/records";
import type { Config } from "@/lib/config/schema";

export type AlertConfig = Config["alerts"][number];

interface Sending {
  url: URL;
  secret: string | undefined;
  event: AlertEvent;
  text: string;
  now: number;
}

interface Receiver {
  request(sending: Sending): { url: URL; body: string; headers?: Record<string, string> };
  /** Robots answer 200 to a message that they refuse, and say so in the body. Code 0 is success. */
  answer?: z.ZodType<{ code: number; message: string }>;
  perMinute: number;
  /** The pause after each message, where the maker also limits a second. */
  pauseMs?: number;
}

const words = z.string().catch("");

const errcodeAnswer = z
  .object({ errcode: z.coerce.number(), errmsg: words })
  .transform(({ errcode, errmsg }) => ({ code: errcode, message: errmsg }));

/** Each `perMinute` is half the maker's limit, since two of our minutes can fall within one of theirs. */
export const RECEIVERS: Record<AlertConfig["type"], Receiver> = {
  wecom: {
    request: ({ url, text }) => ({ url, body: JSON.stringify({ msgtype: "text", text: { content: text } }) }),
    answer: errcodeAnswer,
    perMinute: 10,
  },
  dingtalk: {
    request({ url, secret, text, now }) {
      if (secret) {
        url.searchParams.set("timestamp", `${now}`);
        url.searchParams.set(
          "sign",
          createHmac("sha256", secret).update(`${now}\n${secret}`).digest("base64"),
        );
      }
      return { url, body: JSON.stringify({ msgtype: "text", text: { content: text } }) };
    },
    answer: errcodeAnswer,
    perMinute: 10,
  },
  feishu: {
    request({ url, secret, text, now }) {
      const timestamp = `${Math.floor(now / 1000)}`;
      // Unlike 钉钉, 飞书 counts in seconds, uses the whole string as the key, and signs an empty message.
      const signed = secret && {
        timestamp,
        sign: createHmac("sha256", `${timestamp}\n${secret}`).digest("base64"),
      };
      return { url, body: JSON.stringify({ ...(signed || {}), msg_type: "text", content: { text } }) };
    },
    answer: z.object({ code: z.number(), msg: words }).transform(({ code, msg }) => ({ code, message: msg })),
    perMinute: 50,
    // It takes five a second, which leaves one for a test message.
    pauseMs: 260,
  },
  webhook: {
    request({ url, secret, event, now }) {
      const body = JSON.stringify(event);
      const timestamp = `${Math.floor(now / 1000)}`;
      if (!secret) return { url, body };
      const signature = createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex");
      return {
        url,
        body,
        headers: { "x-daogou-timestamp": timestamp, "x-daogou-signature": `sha256=${signature}` },
      };
    },
    perMinute: 600,
  },
};
