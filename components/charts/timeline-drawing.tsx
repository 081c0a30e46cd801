import type { ReactNode } from "react";
import {
  CartesianGrid,
  ReferenceArea,
  ReferenceLine,
  Scatter,
  ScatterChart,
  XAxis,
  YAxis,
} from "recharts";
import { agentColour } from "@/components/room/parts/avatar";
import { shortenedTo, shortTime } from "@/core/basics/text";
import { stageNames } from "@/core/contract/class";
import type { Timeline } from "@/core/contract/timeline";
import { axisHeight, rowNames, rowScale, soft, still, valueAxis } from "./drawing";
import { Legend } from "./legend";

export const timeOf = (t: number): string => shortTime(t * 1000);

const [silent, decided] = ["var(--color-warn-tint)", "var(--color-good)"];
const top = 20;

interface Mark {
  t: number;
  row: number;
  href: string;
  note: string;
  fill: string;
  /** A hidden turn has none, and is drawn as a stroke. */
  radius?: number;
}

interface Props {
  timeline: Timeline;
  linked?: boolean;
  width: number;
}

export function TimelineDrawing({ timeline, linked, width }: Props): ReactNode {
  const { posts, turns, phases, silences, decision } = timeline;
  const durationSec = timeline.durationSec || 1;
  const within = (t: number): number => Math.min(t, durationSec);
  const speakers = timeline.speakers.filter(
    ({ id, agent }) => !agent || posts.some(({ speaker }) => speaker === id),
  );
  const lanes = [...speakers.map(({ name }) => [name]), ["Hidden turns"]];
  const names = rowNames(lanes, width);
  const stepSec =
    [10, 30, 60, 120, 300, 600, 1_800].find((step) => durationSec / step <= width / 80) ?? 3_600;
  const ticks = Array.from(
    { length: Math.floor(durationSec / stepSec) + 1 },
    (_, n) => n * stepSec,
  );
  const marks: Mark[] = [
    ...posts.map(({ seq, t, speaker, text }) => {
      const row = speakers.findIndex(({ id }) => id === speaker);
      const look = speakers[row]?.agent
        ? { fill: agentColour(speaker), radius: 5.5 }
        : { fill: soft, radius: 4 };
      return { t: within(t), row, href: `#post-${seq}`, note: shortenedTo(text, 200), ...look };
    }),
    ...turns.map(({ number, t, outcome, detail = "" }) => ({
      t: within(t),
      row: speakers.length,
      href: `#turn-${number}`,
      note: `${outcome} ${detail}`,
      fill: `var(--color-${outcome === "failed" ? "bad" : "edge"})`,
    })),
  ];
  const draw = (point: unknown) => {
    const { cx, cy, payload } = point as { cx: number; cy: number; payload: Mark };
    const { t, href, note, fill, radius } = payload;
    const title = <title>{`${timeOf(t)} ${note}`}</title>;
    const shape = radius ? (
      <circle cx={cx} cy={cy} r={radius} fill={fill}>
        {title}
      </circle>
    ) : (
      <rect x={cx - 2} y={cy - 5} width={4} height={10} fill={fill}>
        {title}
      </rect>
    );
    return linked ? (
      <a href={href} tabIndex={-1}>
        {shape}
      </a>
    ) : (
      shape
    );
  };
  return (
    <>
      <ScatterChart
        {...still}
        width={width}
        height={top + lanes.length * names.rowHeight + axisHeight}
        margin={{ top, right: 24 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <YAxis {...names.axis} {...rowScale(lanes.length)} allowDataOverflow />
        <XAxis
          {...valueAxis}
          dataKey="t"
          domain={[0, durationSec]}
          ticks={ticks}
          tickFormatter={timeOf}
        />
        {silences.map(({ from, to }) => (
          <ReferenceArea
            key={from}
            x1={from}
            x2={within(to)}
            fill={silent}
            fillOpacity={1}
            // The edge shows where a post parts two silences.
            stroke="var(--color-surface)"
            strokeWidth={3}
            zIndex={-200}
          />
        ))}
        {[{ t: 0, phase: "divergent" as const }, ...phases].map(({ t, phase }, index, all) => {
          const share = ((all[index + 1]?.t ?? durationSec) - t) / durationSec;
          const label = ({ viewBox }: { viewBox: { x: number } }) => (
            <text x={viewBox.x + 2} y={13} fill={soft}>
              {share * (width - names.width) > 80 && stageNames[phase]}
            </text>
          );
          return (
            <ReferenceLine
              key={`${t} ${phase}`}
              x={within(t)}
              stroke="var(--color-edge)"
              label={label}
            />
          );
        })}
        {decision && <ReferenceLine x={within(decision.t)} stroke={decided} strokeWidth={2} />}
        <Scatter data={marks} shape={draw} isAnimationActive={false} />
      </ScatterChart>
      <Legend
        width={width}
        keys={[
          { name: "No person posted for 45 s or more", colour: silent },
          ...(decision ? [{ name: "The decision", colour: decided }] : []),
        ]}
      />
    </>
  );
}
