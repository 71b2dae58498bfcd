// One server's figures for Prometheus. No label holds anything that a shopper wrote.
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { ChatState } from "@/lib/chat/chat-state";
import type { Runtime } from "./runtime/runtime";

const SECONDS = [0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

export function createMetrics({ chat, db, models, config }: Runtime): NonNullable<ChatState["metrics"]> {
  const registry = new Registry();
  const about = (name: string, help: string) => ({ name: `daogou_${name}`, help, registers: [registry] });
  const histogram = (name: string, help: string) => new Histogram({ ...about(name, help), buckets: SECONDS });
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      ...about(name, help),
      collect() {
        this.set(read());
      },
    });

  const turns = new Counter({
    ...about("turns_total", "Replies that have ended"),
    labelNames: ["author", "status"],
  });
  const fallbacks = new Counter(
    about("fallbacks_total", "Replies in which a model failed and another, or basic mode, answered"),
  );
  const withheld = new Counter({
    ...about("withheld_sentences_total", "Sentences that the claim check kept from a shopper"),
    labelNames: ["kind"],
  });
  const times = {
    firstCardMs: histogram("first_card_seconds", "From a message's arrival to the first card"),
    firstAnswerMs: histogram("first_answer_seconds", "From a message's arrival to the answer's first words"),
    totalMs: histogram("turn_seconds", "From a message's arrival to the reply's end"),
  };
  gauge("unfinished_replies", "Replies being written, or waiting for an earlier one", chat.replies.count);
  gauge("model_queue_length", "Calls waiting for a model", () => models.queued(config.current()));
  gauge("database_up", "Whether the database can be reached", () => Number(db.peers.isConnected()));
  let watchesProcess = false;

  return {
    count({ message: { metadata }, figures, flags, trace }) {
      turns.inc({ author: metadata.author, status: metadata.status });
      if (flags.includes("fallback")) fallbacks.inc();
      for (const event of trace)
        if (event.type === "claim" && !event.replacement) withheld.inc({ kind: event.kind });
      for (const [name, time] of Object.entries(times)) {
        const ms = figures[name as keyof typeof times];
        if (ms !== null) time.observe(ms / 1000);
      }
    },
    render() {
      // Its samplers wake the process, so a shop that nobody scrapes goes without them.
      if (!watchesProcess) collectDefaultMetrics({ register: registry });
      watchesProcess = true;
      return registry.metrics();
    },
  };
}
