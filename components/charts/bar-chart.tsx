import type { ReactNode } from "react";
import { Bar, BarChart as Bars, CartesianGrid, ReferenceLine, XAxis, YAxis } from "recharts";
import type { BarChart as Data } from "@/core/contract/charts";
import { axisHeight, formatted, rowNames, soft, still, textWidth, valueAxis } from "./drawing";
import { Figure } from "./figure";
import { Legend } from "./legend";
import { OneNumber } from "./one-number";

/** Okabe and Ito's colours, which most colour-blind readers can tell apart. */
const palette = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a8a99"];

function colour({ kind, series }: Data, index: number): string {
  const hat = /^(Blue|White|Red|Black|Yellow|Green) Hat$/.exec(series[index] ?? "")?.[1];
  if (hat)
    return hat === "White"
      ? "#c4c4cc"
      : hat === "Black"
        ? "#55555f"
        : `var(--color-hat-${hat.toLowerCase()})`;
  if (kind !== "diverging") return palette[index] ?? `hsl(${(index * 137) % 360} 45% 50%)`;
  const lean = (2 * index) / (series.length - 1) - 1;
  return lean === 0 ? "#b4b4be" : `hsl(${lean < 0 ? 22 : 205} 70% ${80 - 42 * Math.abs(lean)}%)`;
}

type Box = Record<"x" | "y" | "width" | "height" | "index", number>;
type Values = Data["rows"][number]["values"];

const total = (values: Values): number => values.reduce<number>((sum, n) => sum + (n ?? 0), 0);

/** Where each choice of a scale begins and ends, in percent on either side of the scale's middle. */
function centred(values: Values): [number, number][] {
  const half = values.length / 2;
  const below =
    total(values.slice(0, Math.floor(half))) + (half % 1) * (values[Math.floor(half)] ?? 0);
  const edge = (index: number): number =>
    (100 * (total(values.slice(0, index)) - below)) / (total(values) || 1);
  return values.map((_, index) => [edge(index), edge(index + 1)]);
}

const counted = (n: number | undefined): string[] => (n === undefined ? [] : [`n = ${n}`]);

function Drawing({ chart, width }: { chart: Data; width: number }): ReactNode {
  const { kind, series, rows, digits } = chart;
  const names = rowNames(
    rows.map(({ label, n }) => [label, ...counted(n)]),
    width,
  );
  const grouped = kind === "grouped";
  const diverging = kind === "diverging";
  const thickness = grouped && series.length > 1 ? 12 : 18;
  const rowHeight = Math.max(names.rowHeight, (grouped ? series.length : 1) * (thickness + 2) + 12);
  const ends = rows.map(({ values }) =>
    (grouped ? values : [values.every((n) => n === null) ? null : total(values)]).map((value) =>
      formatted(value, digits),
    ),
  );
  const data = rows.map(({ values }, row) => ({
    row,
    lengths: diverging ? centred(values) : values.map((value) => value ?? 0),
  }));
  const right = diverging ? 18 : 8 + Math.max(...ends.flat().map(textWidth));
  // A shape, because the library's labels skip a bar of no length, which may be zero or missing.
  const bar = (index: number, box: Box): ReactNode => {
    const end = Math.max(box.x, box.x + box.width);
    const text = grouped ? ends[box.index]?.[index] : ends[box.index]?.[0];
    const length = Math.abs(box.width);
    return (
      <g>
        <rect
          x={end - length}
          y={box.y}
          width={length}
          height={box.height}
          fill={colour(chart, index)}
        >
          <title>{`${series[index]}: ${formatted(rows[box.index]?.values[index], digits)}`}</title>
        </rect>
        {(grouped || (!diverging && index === series.length - 1)) && (
          <text x={end + 5} y={box.y + box.height / 2 + 4} fill={soft}>
            {text}
          </text>
        )}
      </g>
    );
  };
  return (
    <>
      <Bars
        {...still}
        layout="vertical"
        width={width}
        height={rows.length * rowHeight + axisHeight}
        margin={{ right }}
        data={data}
        barSize={thickness}
        barGap={diverging ? -thickness : 2}
      >
        <CartesianGrid horizontal={false} stroke="var(--color-line)" />
        <YAxis type="category" dataKey="row" {...names.axis} />
        <XAxis
          {...valueAxis}
          allowDecimals={Boolean(digits)}
          {...(diverging && {
            domain: [-100, 100],
            ticks: [-100, -50, 0, 50, 100],
            tickFormatter: (tick: number) => `${Math.abs(tick)}%`,
          })}
        />
        {series.map((name, index) => (
          <Bar
            key={name}
            name={name}
            dataKey={`lengths.${index}`}
            stackId={kind === "stacked" ? "all" : undefined}
            isAnimationActive={false}
            shape={(box: unknown) => <>{bar(index, box as Box)}</>}
          />
        ))}
        <ReferenceLine x={0} stroke="var(--color-edge)" />
      </Bars>
      <Legend
        width={width}
        keys={series.map((name, index) => ({ name, colour: colour(chart, index) }))}
      />
    </>
  );
}

export function BarChart({ chart }: { chart: Data }): ReactNode {
  const { kind, title, about, series, rows, digits } = chart;
  const [first] = rows;
  if (first && rows.length === 1 && (series.length === 1 || kind === "stacked"))
    return series.map((name, index) => (
      <OneNumber
        key={name}
        value={formatted(first.values[index], digits)}
        notes={[name, first.label, ...counted(first.n)]}
      />
    ));
  const table = {
    head: ["Row", ...series],
    rows: rows.map(({ label, n, values }) => [
      [label, ...counted(n)].join(", "),
      ...values.map((value) => formatted(value, digits)),
    ]),
  };
  return (
    <Figure title={title} about={about} table={table}>
      {(width) => <Drawing chart={chart} width={width} />}
    </Figure>
  );
}
