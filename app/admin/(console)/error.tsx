"use client";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../_ui/button";
import { EmptyState } from "../_ui/page-parts";

export default function ConsoleError(): ReactNode {
  return (
    <EmptyState icon={TriangleAlert} title="这个页面没能打开">
      <p className="mb-3">请再试一次。如果一直这样，原因会写在启动 Daogou 的窗口里。</p>
      <Button type="button" onClick={() => location.reload()}>
        重新加载
      </Button>
    </EmptyState>
  );
}
