import type { ReactNode } from "react";
import type { BarChart as Data } from "@/core/contract/charts";
import { Figure } from "./figure";

export const chartWidth = 520;
const soft = "var(--color-soft)";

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
  if (kind !== "diverging") return palette[index % palette.length] as string;
  const lean = (2 * index) / (series.length - 1) - 1;
  return lean === 0 ? "#b4b4be" : `hsl(${lean < 0 ? 22 : 205} 70% ${80 - 42 * Math.abs(lean)}%)`;
}

export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;
const total = (values: (number | null)[]): number =>
  values.reduce<number>((sum, value) => sum + (value ?? 0), 0);

/** Where each bar of a row begins and ends, in the chart's own units. */
function spans({ kind }: Data, values: (number | null)[]): [number, number][] {
  if (kind === "grouped")
    return values.map((value) => [Math.min(0, value ?? 0), Math.max(0, value ?? 0)]);
  const scale = kind === "diverging" ? 100 / (total(values) || 1) : 1;
  const half = values.length / 2;
  const below =
    kind === "diverging"
      ? total(values.slice(0, Math.floor(half))) + (half % 1) * (values[Math.floor(half)] ?? 0)
      : 0;
  return values.map((_, index) => [
    (total(values.slice(0, index)) - below) * scale,
    (total(values.slice(0, index + 1)) - below) * scale,
  ]);
}

export function BarChart({ chart }: { chart: Data }): ReactNode {
  const { kind, title, series, rows, digits = 0 } = chart;
  const format = (value: number | null): string =>
    value?.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) ??
    "No data";
  const all = rows.map(({ values }) => spans(chart, values));
  const [low, high] =
    kind === "diverging"
      ? [-100, 100]
      : [Math.min(0, ...all.flat(2)), Math.max(1e-9, ...all.flat(2))];
  const left = Math.min(210, 16 + 7 * Math.max(...rows.map(({ label }) => label.length)));
  const x = (value: number): number =>
    left + ((value - low) / (high - low)) * (chartWidth - left - 60);
  const bar = kind === "grouped" && series.length > 1 ? 14 : 18;
  const rowHeight = (kind === "grouped" ? series.length : 1) * bar + 8;
  const bottom = rows.length * rowHeight + 4;

  const keys: { name: string; x: number; y: number }[] = [];
  let [keyX, keyY] = [8, bottom + (kind === "diverging" ? 34 : 14)];
  for (const name of series.length > 1 ? series : []) {
    const width = 26 + 6.8 * Math.min(name.length, 40);
    if (keyX + width > chartWidth) [keyX, keyY] = [8, keyY + 18];
    keys.push({ name, x: keyX, y: keyY });
    keyX += width;
  }

  return (
    <Figure
      title={title}
      width={chartWidth}
      height={keys.length > 0 ? keyY + 8 : bottom}
      table={{
        head: ["Row", ...series],
        rows: rows.map(({ label, values }) => [label, ...values.map(format)]),
      }}
    >
      {rows.map(({ label, values }, row) => (
        <g key={label} transform={`translate(0 ${row * rowHeight + 4})`}>
          <text x={left - 8} y={rowHeight / 2} textAnchor="end">
            {clip(label, 28)}
          </text>
          {series.map((name, index) => {
            const [from, to] = all[row]?.[index] ?? [0, 0];
            const y = kind === "grouped" ? index * bar : 0;
            return (
              <g key={name}>
                <rect
                  x={x(from)}
                  y={y}
                  width={x(to) - x(from)}
                  height={bar - 2}
                  fill={colour(chart, index)}
                >
                  <title>{`${name}: ${format(values[index] ?? null)}`}</title>
                </rect>
                {kind === "grouped" && (
                  <text x={x(to) + 5} y={y + bar / 2 + 3} fill={soft}>
                    {format(values[index] ?? null)}
                  </text>
                )}
              </g>
            );
          })}
          {kind === "stacked" && (
            <text x={x(total(values)) + 5} y={bar / 2 + 3} fill={soft}>
              {format(total(values))}
            </text>
          )}
          {kind === "diverging" && (
            <text x={chartWidth - 2} y={bar / 2 + 3} textAnchor="end" fill={soft}>
              n = {total(values)}
            </text>
          )}
        </g>
      ))}
      <line x1={x(0)} x2={x(0)} y1={0} y2={bottom} stroke="var(--color-edge)" />
      {kind === "diverging" &&
        [-100, -50, 0, 50, 100].map((tick) => (
          <text key={tick} x={x(tick)} y={bottom + 13} textAnchor="middle" fill={soft}>
            {Math.abs(tick)}%
          </text>
        ))}
      {keys.map((key, index) => (
        <g key={key.name}>
          <rect x={key.x} y={key.y - 9} width={10} height={10} rx={2} fill={colour(chart, index)} />
          <text x={key.x + 14} y={key.y} fill={soft}>
            {clip(key.name, 40)}
          </text>
        </g>
      ))}
    </Figure>
  );
}
