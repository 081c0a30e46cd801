"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { TimelineChart } from "@/components/charts/timeline-chart";
import { useSeatNames } from "@/components/room/parts/use-own-names";
import { RoomView } from "@/components/room/room-view";
import { useRoom } from "@/components/sync/use-room";
import { Alert } from "@/components/ui/alert";
import { Section } from "@/components/ui/page";
import { useRefresh } from "@/components/ui/refresher";
import type { Outcome } from "@/core/basics/outcome";
import type { CatchUp } from "@/core/contract/protocol";
import { timelineOf } from "@/core/contract/timeline";
import { renaming } from "@/core/room/own-names";
import type { TurnView } from "@/core/room/turn";
import { awaitsApproval } from "@/core/room/turn";
import { HiddenTexts } from "./hidden-texts";
import { StaffComposer, StaffTools } from "./staff-tools";
import { TurnLog } from "./turn-log";

interface Props {
  roomId: string;
  initial: CatchUp;
  /** What each person is called, by seat, where people use their own names. */
  names?: Record<string, string>;
  mayEdit: boolean;
  /** The researcher is the facilitator. */
  human: boolean;
  /** A rehearsal runs by itself, so its rooms can be read but not steered. */
  inRehearsal: boolean;
  /** People come by a link, which the host can shut. */
  byInvite: boolean;
  review(input: { target: number; verdict: "clear" }): Promise<Outcome>;
  loadTurns(input: { after: number }): Promise<Outcome<TurnView[]>>;
}

/** Turns are not in the room's log, so they are fetched beside it. */
function useTurns(load: Props["loadTurns"], live: boolean, seq: number): TurnView[] {
  const [turns, setTurns] = useState<TurnView[]>([]);
  const fetchMore = useEffectEvent(async () => {
    const loaded = await load({ after: turns.at(-1)?.number ?? 0 }).catch(() => undefined);
    const fresh = loaded?.ok ? loaded.value : [];
    if (fresh.length === 0) return;
    setTurns((known) => [...known, ...fresh.filter(({ number }) => number > known.length)]);
  });
  const settledAt = live ? 0 : seq + turns.length;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a closed room is read again only when it changes
  useEffect(() => {
    void fetchMore();
    const timer = live ? setInterval(() => fetchMore(), 2_000) : undefined;
    return () => clearInterval(timer);
  }, [live, settledAt]);
  return turns;
}

export function StaffRoom({
  roomId,
  initial,
  names,
  mayEdit,
  inRehearsal,
  human,
  byInvite,
  loadTurns,
  review,
}: Props): ReactNode {
  const [logged, client] = useRoom(roomId, initial);
  const snapshot = useSeatNames(logged, names);
  const { room } = snapshot;
  const turns = useTurns(loadTurns, room.status === "running", room.seq);
  const [clear] = useState(() => (target: number) => {
    if (confirm("Show this to the participants again, and clear it for export?"))
      void review({ target, verdict: "clear" });
  });
  const refresh = useRefresh();
  const closedAtFirst = initial.events.some(({ type }) => type === "closed");
  // The page around the room shows an invitation until it has closed.
  useEffect(() => {
    if (room.closed && !closedAtFirst) void refresh();
  }, [room.closed, closedAtFirst, refresh]);
  const lastCall = turns.findLast(({ calls }) => calls.length > 0);
  const acting = mayEdit && !inRehearsal && !room.closed;
  const draft = turns.findLast((turn) => awaitsApproval(turn, room));
  return (
    <>
      {lastCall?.outcome === "failed" && (
        <Alert tone="bad">
          The last model call failed. {lastCall.detail}. The room carries on without it.
        </Alert>
      )}
      <div className="h-[min(44rem,90dvh)] min-h-[32rem] overflow-hidden rounded-xl border">
        <RoomView
          snapshot={snapshot}
          client={client}
          mayHide={mayEdit}
          onClear={mayEdit ? clear : undefined}
          maySteer={mayEdit && !inRehearsal}
          tools={acting && <StaffTools room={room} byInvite={byInvite} send={client.send} />}
          footer={
            acting && (
              <StaffComposer
                human={human && room.status === "running"}
                draft={draft?.draft}
                after={room.lastFacilitatorPost?.seq ?? 0}
                send={client.send}
              />
            )
          }
        />
      </div>
      {mayEdit && <HiddenTexts room={room} send={client.send} />}
      {room.startedAt > 0 && (
        <Section title="Timeline" hint="Choose a mark to go to its post or turn.">
          <TimelineChart linked timeline={timelineOf("Timeline", room, turns)} />
        </Section>
      )}
      {room.setup.agents.length > 0 && (
        <TurnLog room={room} turns={turns} rename={renaming(logged.room, names ?? {})?.rename} />
      )}
    </>
  );
}
