import { setTimeout } from "node:timers/promises";
import { claimAlert, deleteAlert, deleteAlertsBefore, nextDueAlert } from "@/db/chat/alerts";
import type { ChatServices } from "../services";
import { type AlertConfig, RECEIVERS } from "./receivers";
import { sendAlert } from "./send-alert";

const FIRST_RETRY_MS = 5_000;
const LONGEST_RETRY_MS = 30 * 60_000;
const GIVE_UP_AFTER_MS = 3 * 24 * 3_600_000;

async function deliverTo(services: ChatServices, alert: AlertConfig): Promise<void> {
  const { db, now, chat, log } = services;
  const receiver = alert.urlEnv;
  const { perMinute, pauseMs } = RECEIVERS[alert.type];
  while (!chat.closing) {
    const due = await nextDueAlert(db, receiver, now());
    if (!due || (await chat.limits.alerts.take(receiver, perMinute)) > 0) return;
    // Postponed first: if the disk is full, nothing is sent that could not then be crossed off.
    if (!(await claimAlert(db, due, now() + Math.min(FIRST_RETRY_MS * 3 ** due.attempts, LONGEST_RETRY_MS))))
      return;
    const delivery = await sendAlert(services, alert, due.event);
    if (!delivery.ok) {
      log.warn({ receiver, attempts: due.attempts + 1, reason: delivery.reason }, "alert not delivered");
      return;
    }
    await deleteAlert(db, due.id);
    if (pauseMs) await setTimeout(pauseMs);
  }
}

/** Sends what is due in the outbox. Delivery is at least once: a crash just after sending repeats it. */
export async function deliverAlerts(services: ChatServices): Promise<void> {
  const count = await deleteAlertsBefore(services.db, services.now() - GIVE_UP_AFTER_MS);
  if (count > 0) services.log.error({ count }, "alerts given up");
  const receivers = new Map(services.config.current().config.alerts.map((alert) => [alert.urlEnv, alert]));
  await Promise.all([...receivers.values()].map((alert) => deliverTo(services, alert)));
}
