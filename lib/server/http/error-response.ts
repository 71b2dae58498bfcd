import type { PhotoRefused } from "@/db/chat/photos";
import { storageFault } from "@/db/connection/faults";
import type { ErrorBody } from "@/lib/protocol/messages";
import { PHOTO_PROBLEMS } from "@/lib/protocol/photos";

/** Each code's status and its usual message. */
export const ERRORS = {
  invalid_json: [400, "请求内容不是有效的 JSON。"],
  invalid_request: [400, "请求的格式不对。"],
  invalid_role: [400, "只能以顾客的身份（role 为 user）发送消息。"],
  invalid_parts: [400, "消息里只能有文字，和先通过 attachments 上传的图片。"],
  too_many_photos: [400, PHOTO_PROBLEMS.count],
  unknown_photo: [400, "有一张图片已经失效，请重新选择。"],
  invalid_photo: [400, PHOTO_PROBLEMS.type],
  empty_message: [400, "请先输入内容再发送。"],
  message_too_long: [400, "消息太长了，请控制在 2000 字以内。"],
  invalid_values: [400, "填写的内容有误，请检查后再提交。"],
  invalid_token: [401, "会话已失效，请刷新页面后重试。"],
  invalid_identity: [401, "无法确认您的登录身份，请重新登录。"],
  identity_expired: [401, "登录已过期，请重新登录。"],
  invalid_signature: [401, "签名不对，或者没有这个数据来源。"],
  invalid_key: [401, "缺少 API 密钥，或密钥无效、已作废。"],
  origin_not_allowed: [403, "这个网站还没有获准使用导购助手。"],
  not_found: [404, "没有找到这个对话。"],
  message_id_taken: [409, "这个消息编号已被占用，请换一个。"],
  not_eligible: [409, "这个订单现在不能提交该申请。"],
  already_decided: [409, "这条申请已经有人处理过了。"],
  photo_limit: [409, "您发的图片已经达到上限。可以删除旧的对话后再试，或用文字说明。"],
  photos_closed: [409, "现在不能接收图片，请用文字说明。"],
  body_too_large: [413, "请求内容太大了。"],
  rejected_records: [422, "有记录无法写入。"],
  rate_limited: [429, "操作太频繁了，请稍后再试。"],
  too_many_pending: [429, "前面的消息还没回答完，请稍等再发。"],
  internal_error: [500, "服务出了点问题，请稍后再试。"],
  busy: [503, "现在咨询的人太多了，请稍后再试。"],
  restarting: [503, "服务正在重启，请稍后再试。"],
  storage_away: [503, "暂时连不上数据库，请稍后再试。"],
  storage_locked: [503, "数据库正忙，这次操作没有保存，请稍后再试。"],
  storage_unwritable: [503, "服务器的磁盘已满或无法写入，这次操作没有保存，请稍后再试。"],
} as const satisfies Record<string, [number, string]>;

export type ErrorCode = keyof typeof ERRORS;

const USUAL_RETRY_SECONDS = 5;

interface Particulars {
  message?: string;
  /** The form field at fault. */
  field?: string;
  retryAfterSeconds?: number;
}

/** Thrown anywhere under a route to refuse the request. */
export class Refusal extends Error {
  override name = "Refusal";
  constructor(
    readonly code: ErrorCode,
    readonly particulars: Particulars = {},
  ) {
    super(particulars.message ?? ERRORS[code][1]);
  }
}

export function errorResponse(
  status: number,
  code: string,
  message: string,
  more: Particulars = {},
): Response {
  const body: ErrorBody = { error: { code, message, ...(more.field && { field: more.field }) } };
  const response = Response.json(body, { status });
  if (status === 401) response.headers.set("www-authenticate", "Bearer");
  if (status === 429 || status === 503) {
    response.headers.set("retry-after", `${more.retryAfterSeconds ?? USUAL_RETRY_SECONDS}`);
  }
  return response;
}

const PHOTO_CODES = {
  unknown: "unknown_photo",
  "shopper-full": "photo_limit",
  "shop-full": "photos_closed",
} as const;

/** The answer to anything thrown. An unexpected error's own message is never sent. */
export function responseToError(error: unknown): Response {
  const fault = storageFault(error);
  // By name, because Next may load this module more than once.
  const name = (error as Error | null)?.name;
  const known =
    name === "PhotoRefused"
      ? PHOTO_CODES[(error as PhotoRefused).reason]
      : fault && (`storage_${fault}` as const);
  const { code, message, particulars } =
    name === "Refusal" ? (error as Refusal) : new Refusal(known ?? "internal_error");
  return errorResponse(ERRORS[code][0], code, message, particulars);
}
