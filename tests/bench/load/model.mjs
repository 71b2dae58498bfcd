// The scripted model, in a process of its own. It tells its parent when it wrote each sentence's stop.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { writeReply } from "./write-reply.mjs";

const SENTENCE_END = /^。$/;
const PRODUCT = /"title":"(?<title>[^"]+)","price":"(?<price>[^"]+)".*?"stock":"(?<stock>[^"]+)"/g;

let pace = {};
let serial = 0;
/** The stock route looks nothing up, so its replies speak of the products that were last seen. */
let products = [];

const now = () => Number(process.hrtime.bigint()) / 1e6;
const event = (fields) =>
  `data: ${JSON.stringify({ id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: "scripted", ...fields })}\n\n`;
const delta = (content) => event({ choices: [{ index: 0, delta: { content }, finish_reason: null }] });
const FINISH = `${event({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] })}data: [DONE]\n\n`;

function speak(tokens, response) {
  const { tokenMs, firstTokenMs = 0 } = pace;
  const askedAt = now();
  const sentences = [];
  let length = 0;
  let next = 0;
  const writeDue = () => {
    if (response.destroyed) return;
    // Tokens keep to a timetable, so a late timer does not slow the reply.
    const wait = () => askedAt + firstTokenMs + next * tokenMs - now();
    for (; next < tokens.length && wait() < 1; next++) {
      length += tokens[next].length;
      if (SENTENCE_END.test(tokens[next])) sentences.push({ length, at: now() });
      response.write(delta(tokens[next]));
    }
    if (next < tokens.length) return void setTimeout(writeDue, Math.ceil(wait()));
    process.send({ spoken: { text: tokens.join(""), sentences, askedAt, endedAt: now() } });
    response.end(FINISH);
  };
  response.writeHead(200, { "content-type": "text/event-stream" });
  writeDue();
}

const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
  const body = await json(request).catch(() => undefined);
  if (!body) return response.destroy();
  const found = [...body.messages.at(-1).content.matchAll(PRODUCT)].map(({ groups }) => groups);
  if (body.tools) products = found;
  const told = pace.falsePrices ? products.map((product) => ({ ...product, price: "¥7,654" })) : products;
  speak(writeReply(told, serial++), response);
});

process.on("message", ({ id, input }) => {
  pace = input;
  process.send({ id });
});
process.on("disconnect", () => process.exit());
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));
