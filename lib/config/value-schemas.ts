import { z } from "zod";

export const envName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "应填环境变量的名字（如 CLOUD_API_KEY），密钥本身请写在 .env 里");

export const webAddress = z.url({ protocol: /^https?$/, error: "应为 http:// 或 https:// 开头的网址" });
