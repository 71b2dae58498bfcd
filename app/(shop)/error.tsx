"use client";
import type { ReactNode } from "react";
import { Empty } from "./_ui/empty";

export default function PageError(): ReactNode {
  return (
    <Empty heading="h1" title="页面没能打开" note="请稍后再试，购物车里的商品不会丢失。">
      <button type="button" onClick={() => location.reload()} className="button-primary">
        重新加载
      </button>
    </Empty>
  );
}
