import { expect, test } from "vitest";
import { handBack, sendStaffReply } from "@/lib/chat/handoff";
import { endNews, pushNews } from "@/lib/chat/news";
import { openRoutes } from "../../support/routes";
import { followReply, refusalOf } from "../../support/shopper";

const askForNews = (visitor) => visitor.request("GET", `${visitor.path}/news`);
const listen = async (visitor) => followReply(await askForNews(visitor)).until("news");
const lastId = async (visitor) => (await visitor.transcript()).messages.at(-1).id;

async function chatting(shopper) {
  const visitor = await shopper();
  await visitor.ask("你好");
  return visitor;
}

test("a listener hears of each new message in its own conversation, with or without a hand-off", async () => {
  const { shopper, runtime } = openRoutes();
  const [visitor, other] = [await chatting(shopper), await chatting(shopper)];
  const [news, otherNews] = [await listen(visitor), await listen(other)];
  const expected = [await lastId(visitor)];
  for (const act of [
    () => sendStaffReply(runtime, visitor.conversationId, "小王", "刚才说错了"),
    () => handBack(runtime, visitor.conversationId),
  ]) {
    await act();
    await pushNews(runtime);
    await news.until("news");
    expected.push(await lastId(visitor));
  }
  await pushNews(runtime);
  endNews(runtime.chat.news);
  expect((await news.end()).chunks).toEqual(expected.map((messageId) => ({ type: "news", messageId })));
  expect((await otherNews.end()).chunks).toHaveLength(1);
});

test("a listener that does not read is kept only the newest event", async () => {
  const { shopper, runtime } = openRoutes();
  const visitor = await chatting(shopper);
  const reader = (await askForNews(visitor)).body.getReader();
  await reader.read();
  for (const text of ["一", "二", "三"]) {
    await sendStaffReply(runtime, visitor.conversationId, "小王", text);
    await pushNews(runtime);
  }
  expect(`${(await reader.read()).value}`).toContain(await lastId(visitor));
  await reader.cancel();
  expect(runtime.chat.news.listeners.size).toBe(0);
});

test("news is for the conversation's owner, for eight listeners, and not from a stopping server", async () => {
  const { shopper, runtime } = openRoutes();
  const visitor = await chatting(shopper);
  const stranger = await shopper({ conversationId: visitor.conversationId });
  expect(await refusalOf(askForNews(stranger))).toBe("404 not_found");
  await askForNews(visitor);
  expect(runtime.chat.news.listeners.size).toBe(0);

  const oldest = await listen(visitor);
  for (let count = 0; count < 8; count++) await listen(visitor);
  await oldest.end();
  expect(runtime.chat.news.listeners.size).toBe(8);
  runtime.chat.closing = true;
  endNews(runtime.chat.news);
  expect(await refusalOf(askForNews(visitor))).toBe("503 restarting");
});
