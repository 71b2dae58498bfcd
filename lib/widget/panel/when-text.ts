/** A time as chat apps give it, on the shopper's own clock: 14:05, 昨天 14:05, 3月8日 14:05. */
export function whenText(ms: number, now: number): string {
  const date = new Date(ms);
  const today = new Date(now);
  const clock = date.toTimeString().slice(0, 5);
  if (date.toDateString() === today.toDateString()) return clock;
  const year = date.getFullYear() === today.getFullYear() ? "" : `${date.getFullYear()}年`;
  today.setDate(today.getDate() - 1);
  if (date.toDateString() === today.toDateString()) return `昨天 ${clock}`;
  return `${year}${date.getMonth() + 1}月${date.getDate()}日 ${clock}`;
}
