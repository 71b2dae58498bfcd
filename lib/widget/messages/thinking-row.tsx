import { type ReactNode, useEffect, useState } from "react";
import { Icon } from "./icon";

interface Props {
  text: string;
  running: boolean;
  /** The server's own count, once it is known. */
  thinkingMs?: number;
}

export function ThinkingRow({ text, running, thinkingMs }: Props): ReactNode {
  const [countedMs, setCountedMs] = useState(0);
  useEffect(() => {
    if (!running) return;
    let last = Date.now();
    const timer = setInterval(() => {
      const step = Date.now() - last;
      last += step;
      setCountedMs((ms) => ms + step);
    }, 250);
    return () => clearInterval(timer);
  }, [running]);

  const seconds = Math.max(1, Math.round((running ? countedMs : (thinkingMs ?? countedMs)) / 1000));
  const label = (
    <>
      <Icon name="spark" />
      {running ? "正在思考" : "已思考"} {seconds} 秒
    </>
  );
  if (!text.trim())
    return (
      <p className="dg-thinking dg-fold-label" data-running={running}>
        {label}
      </p>
    );
  return (
    <details className="dg-thinking dg-fold" data-running={running}>
      <summary className="dg-fold-label">
        {label}
        <Icon name="down" />
      </summary>
      <div className="dg-fold-body">
        <b>思考草稿，请以正式回复为准</b>
        <p>{text.trim()}</p>
      </div>
    </details>
  );
}
