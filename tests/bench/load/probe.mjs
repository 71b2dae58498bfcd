// Loaded into a measured server with --import. It answers the benchmark's questions, and is otherwise idle.
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";

const session = new Session();

const answers = {
  usage() {
    const { user, system } = process.cpuUsage();
    return { cpuMs: (user + system) / 1000, rss: process.memoryUsage.rss() };
  },
  retained() {
    globalThis.gc();
    return process.memoryUsage();
  },
  async startProfile() {
    session.connect();
    await session.post("Profiler.enable");
    await session.post("Profiler.start");
  },
  async saveProfile(file) {
    writeFileSync(file, JSON.stringify((await session.post("Profiler.stop")).profile));
    session.disconnect();
  },
};

process.on("message", async ({ id, name, input }) =>
  process.send({ id, output: await answers[name](input) }),
);
process.on("disconnect", () => process.exit(1));
