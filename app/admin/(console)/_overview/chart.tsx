"use client";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { BarsProps } from "./bars";

// The chart library is large, so the figures show first and the server never loads it.
const Bars = dynamic(() => import("./bars"), {
  ssr: false,
  loading: () => <div className="h-full animate-pulse rounded-lg bg-stone-50" />,
});

export function Chart(props: BarsProps): ReactNode {
  const empty = !props.series.some(({ series }) => series?.some(Boolean));
  if (empty) return <p className="py-10 text-center text-stone-500">这段时间还没有数据</p>;
  return (
    <div className="h-52">
      <Bars {...props} />
    </div>
  );
}
