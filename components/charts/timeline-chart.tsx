import type { ReactNode } from "react";
import { shortenedTo } from "@/core/basics/text";
import type { Timeline } from "@/core/contract/timeline";
import { Figure } from "./figure";
import { timeOf as at, TimelineDrawing } from "./timeline-drawing";

interface Props {
  timeline: Timeline;
  /** Marks lead to the posts and turns on the same page. */
  linked?: boolean;
  /** The width that it reads best at. In much less, it scrolls. */
  width?: number;
}

export function TimelineChart({ timeline, linked, width = 960 }: Props): ReactNode {
  const { title, speakers, posts, turns, phases, silences, decision } = timeline;
  const name = (id: string): string => speakers.find((speaker) => speaker.id === id)?.name ?? "";
  const entries = [
    ...posts.map(({ t, seq, speaker, text }) => ({
      t,
      who: name(speaker),
      what: shortenedTo(text, 200),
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
    <Figure title={title} minWidth={width * 0.6} table={{ head: ["Time", "Who", "What"], rows }}>
      {(room) => <TimelineDrawing timeline={timeline} linked={linked} width={room} />}
    </Figure>
  );
}
