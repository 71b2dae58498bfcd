import { expect, test } from "vitest";
import { classifyFailure } from "@/lib/models/classify-failure";

const judge = (status: number, message: string) =>
  classifyFailure({ kind: "said", status, text: JSON.stringify({ error: { message } }) }, undefined, 0);

test.each([
  ["prompt is too long: 213462 tokens > 200000 maximum", 200000],
  ["This model's maximum prompt length is 131072 but the request contains 537812 tokens", 131072],
  ["Your request exceeded model token limit: 8192", 8192],
  ["Your input exceeds the context window of this model"],
  ["Please reduce the length of the messages or completion"],
  ["The number of tokens to keep from the initial prompt is greater than the context length"],
  ["prompt token count of 9000 exceeds the limit of 8000"],
  ["invalid params, context window exceeds limit"],
  ["Prompt exceeds max length"],
  ["Total tokens of image and text exceed max message tokens"],
  ["Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096"],
  ["Too many input tokens"],
  ["Prompt 超长"],
  ["输入内容过长，请缩短后重试"],
  ["请求超出了模型的最大上下文长度"],
])("an overflow is known by: %s", (message, window?) => {
  const { reason, lessons } = judge(400, message);
  expect([reason, lessons?.window]).toEqual(["overflow", window]);
});

test.each([
  [500, "context deadline exceeded", "server_error"],
  [400, "Invalid 'messages[1].name': string too long", "bad_request"],
  [400, "max_tokens exceeds the allowed range", "bad_request"],
  [403, "You have exceeded your tokens per day", "auth"],
  [429, "Too many tokens, please wait", "rate_limit"],
  [401, "The token is too long", "auth"],
])("%i %s is no overflow", (status, message, reason) => {
  expect(judge(status, message).reason).toBe(reason);
});
