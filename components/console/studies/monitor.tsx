import type { ReactNode } from "react";
import { inWords } from "@/components/console/status-tag";
import { Empty, Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { shortTime } from "@/core/basics/text";
import { stageName } from "@/core/contract/class";
import { capacity, type Overview, type Tile } from "@/core/contract/monitor";
import { costInWords, dollars } from "@/core/contract/spending";

export function Figures({
  overview: { funnel, places, lobby, endings, spending },
}: {
  overview: Overview;
}): ReactNode {
  const { capUsd } = spending;
  const figures = [
    [
      "Arrived",
      funnel[0]?.reached,
      `${places.taken} of ${capacity(places.all, places.seats)} are taken`,
    ],
    ["In the lobby", lobby.here, `${lobby.checking} in a ready check, ${lobby.away} away`],
    ["Completed", endings[0]?.count, ""],
    ["Model cost", costInWords(spending), capUsd ? `The cap is ${dollars(capUsd)}` : ""],
  ];
  return (
    <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      {figures.map(([label, value, note]) => (
        <div key={label} className="card">
          <dt className="hint">{label}</dt>
          <dd className="words font-semibold text-lg tabular-nums sm:text-2xl">{value}</dd>
          {note && <dd className="text-soft text-xs">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function Tiles({ tiles }: { tiles: Tile[] }): ReactNode {
  return (
    <Section title="Rooms" hint="Open one to read it, see the facilitator's turns, or step in.">
      {tiles.length === 0 && (
        <Empty>No discussion is under way. Finished ones are under Results.</Empty>
      )}
      <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
        {tiles.map(
          ({
            roomId,
            title,
            condition,
            phase,
            decided,
            leftMs,
            postsPerMinute,
            balance,
            alerts,
          }) => (
            <li key={roomId}>
              <a
                href={`/console/discussions/${roomId}`}
                className={`block h-full space-y-2 rounded-lg border p-3 text-sm hover:border-accent ${alerts.length > 0 ? "border-warn" : ""}`}
              >
                <span className="block font-medium">
                  {title} <span className="tag">{condition}</span>
                </span>
                <span className="block text-soft tabular-nums">
                  {stageName(phase, decided)} · {shortTime(leftMs)} left ·{" "}
                  {postsPerMinute.toFixed(1)} posts a minute
                </span>
                <span className="flex h-1.5 gap-0.5 overflow-hidden rounded-full bg-sunken">
                  {balance.map(({ name, posts }) => (
                    <span key={name} className="bg-accent" style={{ flexGrow: posts }} />
                  ))}
                </span>
                <span className="block text-soft text-xs">
                  {balance.map(({ name, posts }) => `${name} ${posts}`).join(" · ")}
                </span>
                <span className="flex flex-wrap gap-1 empty:hidden">
                  {alerts.map((alert) => (
                    <span key={alert} className="tag bg-warn-tint text-warn">
                      {alert}
                    </span>
                  ))}
                </span>
              </a>
            </li>
          ),
        )}
      </ul>
    </Section>
  );
}

export function Progress({
  overview: { funnel, endings, cells },
}: {
  overview: Overview;
}): ReactNode {
  const left = endings
    .filter(({ count }) => count > 0)
    .map(({ ending, count }) => `${inWords(ending)}: ${count}`);
  return (
    <div className="grid gap-5 lg:grid-cols-2">
      <Section title="Funnel" hint={left.join(" · ")}>
        <Table
          label="Funnel"
          head={["Step", "Reached", "There now"]}
          rows={funnel.map(({ name, reached, now }) => [name, reached, now])}
        />
      </Section>
      <Section
        title="Cells"
        hint="Groups in each. The cell of a group that failed is filled again."
      >
        <Table
          label="Cells"
          head={["Cell", "Active", "Finished", "Failed"]}
          rows={cells.map(({ name, active, finished, failed }) => [name, active, finished, failed])}
        />
      </Section>
    </div>
  );
}
