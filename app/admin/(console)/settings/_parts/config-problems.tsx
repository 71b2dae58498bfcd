import type { ReactNode } from "react";
import { Notice } from "@/app/admin/_ui/notice";
import { describeProblem } from "@/lib/config/parse-config";
import { getRuntime } from "@/lib/server/runtime/runtime";

export function ConfigProblems(): ReactNode {
  const problems = new Set(getRuntime().config.current().problems.map(describeProblem));
  if (problems.size === 0) return null;
  return (
    <Notice tone="bad">
      <p className="font-medium">数据文件夹里的配置文件有错，它的内容没有生效。改正并保存后会自动恢复。</p>
      <ul className="list-disc pl-5">
        {[...problems].map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
      </ul>
    </Notice>
  );
}
