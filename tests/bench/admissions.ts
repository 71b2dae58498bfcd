import { setTimeout as sleep } from "node:timers/promises";
import { openShopper } from "../support/shopper";

/** Admission ends when the response's headers arrive: the message is stored by then. */
export async function timeAdmissions(label: string, url: string, goOn: (sent: number) => boolean) {
  const times: number[] = [];
  while (goOn(times.length)) {
    const shopper = await openShopper(url);
    const started = performance.now();
    const response = await shopper.post("推荐一个三脚架");
    times.push(performance.now() - started);
    if (!response.ok) throw new Error(await response.text());
    await response.text();
    await sleep(200);
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => Math.round(times[Math.ceil(times.length * share) - 1]);
  console.log(
    `Admission ${label}: ${times.length} messages, median ${at(0.5)} ms, p95 ${at(0.95)} ms, longest ${at(1)} ms`,
  );
}
