import type { ReactNode } from "react";
import type { IntervalChart as Data } from "@/core/contract/charts";
import { chartWidth, clip } from "./bar-chart";
import { Figure } from "./figure";

const rowHeight = 48;
const format = (value: number): string => value.toFixed(2);

export function IntervalChart({ chart }: { chart: Data }): ReactNode {
  const { title } = chart;
  const rows = chart.rows.map(({ mean = 0, interval, ...row }) => ({
    ...row,
    estimate: interval && { mean, low: interval[0], high: interval[1] },
  }));
  const reach = Math.max(
    1e-9,
    ...rows.flatMap(({ estimate }) => (estimate ? [-estimate.low, estimate.high] : [])),
  );
  const x = (value: number): number => chartWidth / 2 + (value / reach) * (chartWidth / 2 - 20);
  const table = {
    head: ["Comparison", "Groups", "Estimate", "95% interval"],
    rows: rows.map(({ label, groups, estimate, missing }) => [
      label,
      groups,
      ...(estimate
        ? [format(estimate.mean), `${format(estimate.low)} to ${format(estimate.high)}`]
        : ["No data", missing]),
    ]),
  };
  return (
    <Figure title={title} width={chartWidth} height={rows.length * rowHeight + 8} table={table}>
      {rows.map(({ label, groups, estimate, missing }, row) => (
        <g key={label} transform={`translate(0 ${row * rowHeight})`}>
          <text x={0} y={14}>
            {clip(label, 34)} ({groups})
          </text>
          {estimate ? (
            <>
              <text x={chartWidth} y={14} textAnchor="end">
                {format(estimate.mean)} [{format(estimate.low)}, {format(estimate.high)}]
              </text>
              <line x1={0} x2={chartWidth} y1={30} y2={30} stroke="var(--color-line)" />
              <line x1={x(0)} x2={x(0)} y1={21} y2={39} stroke="var(--color-edge)" />
              <text x={x(0)} y={51} textAnchor="middle" fill="var(--color-soft)">
                0
              </text>
              <line
                x1={x(estimate.low)}
                x2={x(estimate.high)}
                y1={30}
                y2={30}
                stroke="var(--color-accent)"
                strokeWidth={3}
              />
              <circle cx={x(estimate.mean)} cy={30} r={5} fill="var(--color-accent)" />
            </>
          ) : (
            <text x={0} y={34} fill="var(--color-soft)">
              {missing}
            </text>
          )}
        </g>
      ))}
    </Figure>
  );
}
