import type { ReactNode } from "react";

export function Waiting({ label }: { label?: string }): ReactNode {
  return (
    <p className="dg-waiting">
      <i className="dg-pulse" />
      <i className="dg-pulse" />
      <i className="dg-pulse" />
      <span className={label ? undefined : "dg-unseen"}>{label ?? "请稍候"}</span>
    </p>
  );
}

export function Failure({ message, retry }: { message: string; retry(): void }): ReactNode {
  return (
    <div className="dg-empty" role="alert">
      <p>{message}</p>
      <button type="button" className="dg-button" onClick={retry}>
        重试
      </button>
    </div>
  );
}
