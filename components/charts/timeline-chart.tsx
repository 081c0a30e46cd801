import type { ReactNode } from "react";
import { agentColour } from "@/components/room/avatar";
import { clockTime } from "@/core/basics/text";
import type { Timeline } from "@/core/contract/timeline";
import { Figure } from "./figure";

const [left, right, top, lane] = [104, 24, 24, 22];
const soft = "var(--color-soft)";
const at = (t: number): string => clockTime(t * 1000);

interface Props {
  timeline: Timeline;
  /** Marks lead to the posts and turns on the same page. */
  linked?: boolean;
  width?: number;
}

export function TimelineChart({ timeline, linked, width = 960 }: Props): ReactNode {
  const { title, durationSec, posts, turns, phases, silences, decision } = timeline;
  const speakers = timeline.speakers.filter(
    ({ id, agent }) => !agent || posts.some(({ speaker }) => speaker === id),
  );
  const x = (t: number): number =>
    left + (Math.min(t, durationSec) / (durationSec || 1)) * (width - left - right);
  const y = (row: number): number => top + (row + 0.5) * lane;
  const bottom = top + (speakers.length + 1) * lane;
  const stepSec =
    [10, 30, 60, 120, 300, 600, 1_800].find((step) => durationSec / step <= width / 80) ?? 3_600;
  const ticks = Array.from(
    { length: Math.floor(durationSec / stepSec) + 1 },
    (_, index) => index * stepSec,
  );
  const name = (id: string): string => speakers.find((speaker) => speaker.id === id)?.name ?? "";
  const link = (href: string, content: ReactNode): ReactNode =>
    linked ? (
      <a key={href} href={href} tabIndex={-1}>
        {content}
      </a>
    ) : (
      <g key={href}>{content}</g>
    );

  const entries = [
    ...posts.map(({ t, seq, speaker, text }) => ({
      t,
      who: name(speaker),
      what: text.slice(0, 200),
      href: `#post-${seq}`,
    })),
    ...turns.map(({ t, number, outcome }) => ({
      t,
      who: "Hidden turn",
      what: outcome,
      href: `#turn-${number}`,
    })),
    ...phases.map(({ t, phase }) => ({ t, who: "Phase", what: phase, href: "" })),
    ...silences.map(({ from, to }) => ({
      t: from,
      who: "Silence",
      what: `until ${at(to)}`,
      href: "",
    })),
    ...(decision ? [{ t: decision.t, who: "Decision", what: decision.text, href: "" }] : []),
  ];
  const rows = entries
    .sort((a, b) => a.t - b.t)
    .map(({ t, who, what, href }) => [
      linked && href ? (
        <a key={href} className="link" href={href}>
          {at(t)}
        </a>
      ) : (
        at(t)
      ),
      who,
      what,
    ]);

  return (
    <Figure
      title={title}
      width={width}
      height={bottom + 44}
      table={{ head: ["Time", "Who", "What"], rows }}
    >
      {[{ t: 0, phase: "divergent" }, ...phases].map(({ t, phase }, index, all) => {
        const span = x(all[index + 1]?.t ?? durationSec) - x(t);
        return (
          <g key={`${t} ${phase}`}>
            <rect
              x={x(t)}
              y={2}
              width={span}
              height={top - 6}
              rx={3}
              fill={`var(--color-${phase === "divergent" ? "sunken" : "tint"})`}
            />
            {span > 80 && (
              <text x={x(t) + 6} y={15} fill={soft}>
                {phase === "divergent" ? "Divergent" : "Convergent"}
              </text>
            )}
          </g>
        );
      })}
      {silences.map(({ from, to }) => (
        <rect
          key={from}
          x={x(from)}
          y={top}
          width={x(to) - x(from)}
          height={bottom - top}
          fill="var(--color-warn-tint)"
        />
      ))}
      {[...speakers.map((speaker) => speaker.name), "Hidden turns"].map((label, row) => (
        <g key={label}>
          <text x={left - 10} y={y(row) + 4} textAnchor="end">
            {label.slice(0, 15)}
          </text>
          <line x1={left} x2={width - right} y1={y(row)} y2={y(row)} stroke="var(--color-line)" />
        </g>
      ))}
      {posts.map(({ seq, t, speaker, text }) => {
        const row = speakers.findIndex(({ id }) => id === speaker);
        const fill = speakers[row]?.agent ? agentColour(speaker) : soft;
        return link(
          `#post-${seq}`,
          <circle cx={x(t)} cy={y(row)} r={speakers[row]?.agent ? 5.5 : 4} fill={fill}>
            <title>{`${at(t)} ${text.slice(0, 200)}`}</title>
          </circle>,
        );
      })}
      {turns.map(({ number, t, outcome, detail }) =>
        link(
          `#turn-${number}`,
          <rect
            x={x(t) - 2}
            y={y(speakers.length) - 5}
            width={4}
            height={10}
            fill={`var(--color-${outcome === "failed" ? "bad" : "edge"})`}
          >
            <title>{`${at(t)} ${outcome} ${detail ?? ""}`}</title>
          </rect>,
        ),
      )}
      {decision && (
        <line
          x1={x(decision.t)}
          x2={x(decision.t)}
          y1={top}
          y2={bottom}
          stroke="var(--color-good)"
          strokeWidth={2}
        />
      )}
      {ticks.map((t) => (
        <text key={t} x={x(t)} y={bottom + 14} textAnchor="middle" fill={soft}>
          {at(t)}
        </text>
      ))}
      <text x={left} y={bottom + 36} fill={soft}>
        Shaded: no person posted for 45 s or more.{decision && " Green line: the decision."}
      </text>
    </Figure>
  );
}
