import type { ReactNode } from "react";
import type { YAxisProps } from "recharts";

export const ink = "var(--color-ink)";
export const soft = "var(--color-soft)";
export const lineHeight = 15;
export const axisHeight = 24;

/** The chart is a picture of the table beneath it, which is what a screen reader gets. */
export const still = { accessibilityLayer: false } as const;

export const valueAxis = {
  type: "number",
  height: axisHeight,
  niceTicks: "snap125",
  tick: { fill: soft },
  tickLine: false,
  axisLine: false,
} as const;

/** Round ticks that take in every value. The library would put one at an interval's own unrounded end. */
export function ticksFor(values: number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (least === most) return [least - 1, least, least + 1];
  const rough = (most - least) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step + 1e-9), Math.ceil(most / step - 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

export function formatted(value: number | null | undefined, digits = 0): string {
  const exactly = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value?.toLocaleString("en", { ...exactly, signDisplay: "negative" }) ?? "No data";
}

/** About how wide a text is at 12 px. It errs on the wide side, since a downloaded file may meet any font. */
export function textWidth(text: string): number {
  return [...text].reduce(
    (width, char) => width + (char >= "⺀" ? 12.5 : /[A-Zmw%]/.test(char) ? 9 : 6.6),
    0,
  );
}

/** SVG does not wrap text. A word is broken only if no line could hold it. */
export function wrapped(text: string, width: number): string[] {
  const lines = [""];
  const pieces = text
    .split(/(?<=[\s-])/)
    .flatMap((word) => (textWidth(word.trim()) > width ? [...word] : word));
  for (const piece of pieces) {
    const longer = lines.at(-1) + piece;
    if (lines.at(-1) && textWidth(longer.trim()) > width) lines.push(piece);
    else lines[lines.length - 1] = longer;
  }
  return lines.map((line) => line.trim());
}

interface LinesProps {
  lines: string[];
  x: number;
  /** The middle of the lines. */
  y: number;
  anchor?: "start" | "end";
  fill?: string;
}

export function Lines({ lines, x, y, anchor = "start", fill = ink }: LinesProps): ReactNode {
  const first = y + 4 - ((lines.length - 1) * lineHeight) / 2;
  return (
    <text textAnchor={anchor} fill={fill}>
      {[...lines.entries()].map(([place, line]) => (
        <tspan key={place} x={x} y={first + place * lineHeight}>
          {line}
        </tspan>
      ))}
    </text>
  );
}

/** An axis that gives each row its whole name, and the height that the longest of them needs. */
export function rowNames(
  names: string[][],
  chartWidth: number,
): { axis: YAxisProps; width: number; rowHeight: number } {
  const room = Math.min(0.38 * chartWidth, Math.max(...names.flat().map(textWidth)) + 1);
  const lines = names.map((parts) => parts.flatMap((part) => wrapped(part, room)));
  const width = room + 12;
  const axis: YAxisProps = {
    width,
    interval: 0,
    tickLine: false,
    axisLine: false,
    tick: ({ y, payload }) => (
      <Lines lines={lines[payload.value] ?? []} x={width - 8} y={Number(y)} anchor="end" />
    ),
  };
  return {
    axis,
    width,
    rowHeight: Math.max(...lines.map(({ length }) => length)) * lineHeight + 8,
  };
}

/** For an axis of numbers on which row n lies at n. */
export function rowScale(count: number): YAxisProps {
  const ticks = Array.from({ length: count }, (_, row) => row);
  return { type: "number", dataKey: "row", reversed: true, domain: [-0.5, count - 0.5], ticks };
}
