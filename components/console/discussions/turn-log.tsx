import { type ReactNode, useEffect, useState } from "react";
import { inWords } from "@/components/console/status-tag";
import { Check } from "@/components/ui/field";
import { Disclosure, Empty, Section } from "@/components/ui/page";
import { shortTime } from "@/core/basics/text";
import { nameOf, type RoomState } from "@/core/room/state";
import type { TurnView } from "@/core/room/turn";

const colours: Record<string, string> = {
  posted: "bg-good-tint text-good",
  failed: "bg-bad-tint text-bad",
};

interface Props {
  room: RoomState;
  /** Puts people's own names in place of the pseudonyms that the facilitator knows them by. */
  rename?(text: string): string;
}

function Turn({ turn, room, rename = String }: Props & { turn: TurnView }): ReactNode {
  const { number, outcome, detail, postSeq, calls } = turn;
  const facts = [
    inWords(turn.trigger),
    turn.agent && nameOf(room, turn.agent),
    detail && (outcome === "failed" ? detail : `Rule: ${inWords(detail).toLowerCase()}`),
    calls.length > 0 &&
      `${turn.model}, ${(turn.latencyMs / 1000).toFixed(1)} s, ${turn.promptTokens + turn.completionTokens} tokens`,
  ];
  return (
    <li id={`turn-${number}`} className="space-y-1 py-2 text-sm target:bg-tint">
      <p className="flex flex-wrap items-center gap-2">
        <span className="text-soft tabular-nums">{shortTime(turn.at - room.startedAt)}</span>
        <span className={`tag ${colours[outcome] ?? ""}`}>{inWords(outcome)}</span>
        <span className="words text-soft">{facts.filter(Boolean).join(" · ")}</span>
        {postSeq && (
          <a className="link" href={`#post-${postSeq}`}>
            {outcome === "posted" ? "See the post" : "See the post that covered for it"}
          </a>
        )}
      </p>
      {turn.draft && <p className="words">{rename(turn.draft)}</p>}
      {turn.reasoning && (
        <p className="words whitespace-pre-line text-soft italic">{rename(turn.reasoning)}</p>
      )}
      {turn.reading && (
        <Disclosure title="How it read the discussion">
          <p className="words whitespace-pre-line">{rename(turn.reading)}</p>
        </Disclosure>
      )}
      {calls.length > 0 && (
        <Disclosure
          title={
            calls.length === 1
              ? "The model's reply, as received"
              : `All ${calls.length} replies, as received`
          }
        >
          <pre className="words whitespace-pre-wrap rounded-lg bg-sunken p-2 text-xs">
            {calls
              .map(({ agent, reply, fault }) =>
                [agent && `${nameOf(room, agent)}:`, reply, fault].filter(Boolean).join(" "),
              )
              .join("\n\n")}
          </pre>
        </Disclosure>
      )}
    </li>
  );
}

export function TurnLog({ room, turns, rename }: Props & { turns: TurnView[] }): ReactNode {
  const [everything, setEverything] = useState(false);
  const [wanted, setWanted] = useState<string>();
  useEffect(() => {
    const follow = (): void => setWanted(/^#turn-\d+$/.exec(location.hash)?.[0].slice(1));
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const found = turns.some(({ number }) => `turn-${number}` === wanted);
  useEffect(() => {
    if (found && wanted) document.getElementById(wanted)?.scrollIntoView({ block: "center" });
  }, [wanted, found]);

  const shown = turns.filter(
    (turn) =>
      everything ||
      turn.draft ||
      turn.postSeq ||
      turn.calls.length > 0 ||
      `turn-${turn.number}` === wanted,
  );
  return (
    <Section
      title="The facilitator's turns"
      hint="What it weighed, and why it spoke or did not. Participants never see this."
    >
      <Check
        label="Include turns that came to nothing"
        checked={everything}
        onChange={({ target }) => setEverything(target.checked)}
      />
      {shown.length === 0 && <Empty>Turns appear here once the discussion has started.</Empty>}
      <ol className="divide-y">
        {shown.toReversed().map((turn) => (
          <Turn key={turn.number} turn={turn} room={room} rename={rename} />
        ))}
      </ol>
    </Section>
  );
}
