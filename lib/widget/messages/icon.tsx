import type { ReactNode } from "react";

// One stroked path each, on a 24-unit grid. An icon library would take 2 kB of the panel's 50.
const PATHS = {
  down: "m6 9 6 6 6-6",
  left: "m15 6-6 6 6 6",
  right: "m9 6 6 6-6 6",
  send: "M12 19V5m-6 6 6-6 6 6",
  check: "m5 13 4 4L19 7",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  thumb: "M7 11v9H3v-9h4l4-8c2 0 3 1 3 3l-1 3h6q2 0 2 2l-2 7q-.5 2-2 2H7",
  spark: "M12 3q1 8 9 9-8 1-9 9-1-8-9-9 8-1 9-9",
  book: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  headset: "M4 13v-2a8 8 0 0 1 16 0v6q0 4-7 4M4 12h3v5H4zm16 0h-3v5h3",
  picture: "M4 4h16v16H4zm0 12 5-5 5 5 2-2 4 4M15 8.5h.1",
  stop: "M12 3a9 9 0 1 0 .01 0M10 10h4v4h-4z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13m-8 4v5m4-5v5",
  compose: "M12 3a9 9 0 0 0-8 13l-1 5 5-1a9 9 0 1 0 4-17m-4 9h8m-4-4v8",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  person: "M12 4a4 4 0 1 0 .01 0M4 21q1-6 8-6t8 6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 15 }: { name: IconName; size?: number }): ReactNode {
  return (
    <svg
      className="dg-icon"
      data-icon={name}
      width={size}
      height={size}
      viewBox="0 0 24 24"
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
