import type { ReactNode } from "react";
import {
  CartesianGrid,
  ErrorBar,
  ReferenceLine,
  Scatter,
  ScatterChart,
  XAxis,
  YAxis,
} from "recharts";
import type { IntervalChart as Data, IntervalRow } from "@/core/contract/charts";
import {
  axisHeight,
  formatted,
  Lines,
  lineHeight,
  rowNames,
  rowScale,
  still,
  ticksFor,
  valueAxis,
  wrapped,
} from "./drawing";
import { Figure } from "./figure";
import { OneNumber } from "./one-number";

const accent = "var(--color-accent)";

function intervalOf({ interval, missing = "" }: IntervalRow, digits: number): string {
  return interval?.map((end) => formatted(end, digits)).join(" to ") ?? missing;
}

function Drawing({
  chart: { rows, digits, range },
  width,
}: {
  chart: Data;
  width: number;
}): ReactNode {
  const names = rowNames(
    rows.map(({ label, groups }) => [label, `n = ${groups}`]),
    width,
  );
  const captions = rows.map((row) =>
    wrapped(
      row.mean === undefined
        ? intervalOf(row, digits)
        : `${formatted(row.mean, digits)} (${intervalOf(row, digits)})`,
      width - names.width - 8,
    ),
  );
  const captionHeight = Math.max(...captions.map(({ length }) => length)) * lineHeight;
  const rowHeight = Math.max(names.rowHeight, 2 * captionHeight + 20);
  const data = rows.flatMap(({ mean, interval }, row) =>
    mean === undefined
      ? []
      : { row, mean, reach: interval ? [mean - interval[0], interval[1] - mean] : [0, 0] },
  );
  const ticks = ticksFor(
    range ?? [0, ...rows.flatMap(({ mean = 0, interval }) => interval ?? mean)],
  );
  return (
    <ScatterChart
      {...still}
      width={width}
      height={rows.length * rowHeight + axisHeight}
      margin={{ right: 18 }}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <YAxis {...names.axis} {...rowScale(rows.length)} allowDataOverflow />
      <XAxis
        {...valueAxis}
        dataKey="mean"
        domain={[ticks[0] as number, ticks.at(-1) as number]}
        ticks={ticks}
      />
      {rows.map(
        ({ label }, row) =>
          ticks.includes(0) && (
            <ReferenceLine
              key={label}
              segment={[
                { x: 0, y: row - 0.15 },
                { x: 0, y: row + 0.5 },
              ]}
              stroke="var(--color-edge)"
            />
          ),
      )}
      <Scatter data={data} fill={accent} isAnimationActive={false}>
        <ErrorBar
          dataKey="reach"
          direction="x"
          stroke={accent}
          strokeWidth={2}
          width={4}
          isAnimationActive={false}
        />
      </Scatter>
      {[...captions.entries()].map(([row, lines]) => (
        <Lines
          key={row}
          lines={lines}
          x={names.width + 6}
          y={(row + 0.5) * rowHeight - 8 - (lines.length * lineHeight) / 2}
        />
      ))}
    </ScatterChart>
  );
}

export function IntervalChart({ chart }: { chart: Data }): ReactNode {
  const { title, about, rows, digits, isDifference } = chart;
  // A single row is shown as a number, unless it is a difference, which is drawn against zero.
  if (rows.every(({ mean }) => mean === undefined) || (rows.length === 1 && !isDifference))
    return rows.map((row) => (
      <OneNumber
        key={row.label}
        value={row.mean === undefined ? "–" : formatted(row.mean, digits)}
        notes={[row.label, `n = ${row.groups}`, intervalOf(row, digits)]}
      />
    ));
  const table = {
    head: ["Row", "Groups", "Estimate", "95% interval"],
    rows: rows.map((row) => [
      row.label,
      row.groups,
      formatted(row.mean, digits),
      intervalOf(row, digits),
    ]),
  };
  const caption = `${about ?? ""} 95% intervals. n counts groups.`.trim();
  return (
    <Figure title={title} about={caption} table={table}>
      {(width) => <Drawing chart={chart} width={width} />}
    </Figure>
  );
}
