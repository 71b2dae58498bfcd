"use client";
import type { ReactNode } from "react";
import { Bar, BarChart, CartesianGrid, Legend, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";

const COLOURS = ["#c2410c", "#78716c", "#d6d3d1"];
const AXIS = { tickLine: false, axisLine: false, tick: { fontSize: 12, fill: "#78716c" } };

export interface BarsProps {
  labels: string[];
  series: { label: string; series?: number[] }[];
  /** For measurements. Without it the values are counts. */
  unit?: string;
}

export default function Bars({ labels, series, unit }: BarsProps): ReactNode {
  const data = labels.map((label, step) => ({ label, values: series.map((one) => one.series?.[step]) }));
  return (
    <ResponsiveContainer>
      <BarChart data={data} barGap={1} margin={{ top: 8, right: 8 }}>
        <CartesianGrid vertical={false} stroke="#f0efed" />
        <XAxis dataKey="label" minTickGap={16} {...AXIS} />
        <YAxis width="auto" allowDecimals={Boolean(unit)} unit={unit} {...AXIS} />
        <Tooltip cursor={{ fill: "#f5f5f4" }} itemStyle={{ color: "#1c1917" }} />
        <Legend
          iconType="circle"
          iconSize={8}
          itemSorter={null}
          formatter={(name) => <span className="text-xs text-stone-600">{name}</span>}
        />
        {series.map(({ label }, index) => (
          <Bar
            key={label}
            name={label}
            dataKey={`values.${index}`}
            unit={unit}
            fill={COLOURS[index]}
            maxBarSize={24}
            radius={[2, 2, 0, 0]}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
    </ResponsiveContainer>
  );
}
