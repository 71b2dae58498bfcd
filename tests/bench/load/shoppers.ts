import { randomUUID } from "node:crypto";
import { Agent, type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import { createParser } from "eventsource-parser";
import { messageBody } from "../../support/shopper";
import type { Server } from "./processes";
import { questionAt } from "./questions";

const TURNS_A_CONVERSATION = 3;
const SILENCE_MS = 60_000;

/** The same clock in every process of the machine. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export interface Reply {
  question: string;
  sentAt: number;
  cardsAt?: number;
  text: string;
  /** How long the text was at each moment that it grew. */
  arrivals: { length: number; at: number }[];
}

// Node's own client, since `fetch` would take processor time from the server that is being measured.
const agent = new Agent({ keepAlive: true, timeout: 4000 });
let asked = 0;

function post(url: string, body: unknown, headers = {}): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method: "POST", agent, headers }, resolve).on("error", reject);
    sent.setTimeout(SILENCE_MS, () => sent.destroy(new Error(`${url} went silent`)));
    sent.end(JSON.stringify(body));
  });
}

async function ask(server: Server, token: string, conversationId: string, question: string): Promise<Reply> {
  const reply: Reply = { question, sentAt: now(), text: "", arrivals: [] };
  const response = await post(`${server.url}/api/chat`, messageBody(conversationId, reply.question), {
    authorization: `Bearer ${token}`,
  });
  if (response.statusCode !== 200) throw new Error(`${server.name} answered ${response.statusCode}`);
  const parser = createParser({
    onEvent({ data }) {
      const chunk = data === "[DONE]" ? {} : JSON.parse(data);
      if (chunk.type === "data-products") reply.cardsAt ??= now();
      if (chunk.type !== "text-delta") return;
      reply.text += chunk.delta;
      reply.arrivals.push({ length: reply.text.length, at: now() });
    },
  });
  return new Promise((resolve, reject) => {
    response.setEncoding("utf8").on("data", parser.feed);
    response.on("error", reject).on("end", () => resolve(reply));
  });
}

const newVisitor = async (server: Server): Promise<string> =>
  (await json(await post(`${server.url}/api/visitors`, {}))).token;

/** As a new visitor's first message. */
export const askFirst = async (server: Server, question: string): Promise<Reply> =>
  ask(server, await newVisitor(server), randomUUID(), question);

/** One seat, taken by one new visitor after another for as long as `goesOn` allows another question. */
export async function keepAsking(server: Server, goesOn: () => boolean, onReply: (reply: Reply) => void) {
  let token = "";
  let conversationId = "";
  for (let turn = 0; goesOn(); turn++) {
    if (turn % TURNS_A_CONVERSATION === 0) {
      conversationId = randomUUID();
      if (server.hasVisitors) token = await newVisitor(server);
    }
    onReply(await ask(server, token, conversationId, questionAt(asked++)));
  }
}

/** Asks `count` questions from `seats` seats at once. */
export async function askMany(server: Server, count: number, seats: number): Promise<Reply[]> {
  const replies: Reply[] = [];
  let left = count;
  const seat = () =>
    keepAsking(
      server,
      () => left-- > 0,
      (reply) => replies.push(reply),
    );
  await Promise.all(Array.from({ length: seats }, seat));
  return replies;
}
