import type { ReactNode } from "react";
import { Lines, lineHeight, soft, textWidth, wrapped } from "./drawing";

interface Props {
  keys: { name: string; colour: string }[];
  width: number;
}

/** The library's legend is HTML, which a downloaded SVG would lack. */
export function Legend({ keys, width }: Props): ReactNode {
  let [x, y, bottom] = [0, 4, 0];
  const placed = keys.map((key) => {
    const lines = wrapped(key.name, width - 16);
    const needed = 26 + Math.max(...lines.map(textWidth));
    if (x > 0 && x + needed > width) [x, y] = [0, bottom + 3];
    const place = { ...key, lines, x, y };
    x += needed;
    bottom = Math.max(bottom, y + lines.length * lineHeight);
    return place;
  });
  return (
    <svg aria-hidden="true" width={width} height={bottom + 2}>
      {placed.map(({ name, colour, lines, ...at }) => (
        <g key={name} transform={`translate(${at.x} ${at.y})`}>
          <rect y={2} width={10} height={10} rx={2} fill={colour} />
          <Lines lines={lines} x={14} y={(lines.length * lineHeight) / 2} fill={soft} />
        </g>
      ))}
    </svg>
  );
}
