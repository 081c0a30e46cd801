"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { Empty } from "@/components/ui/page";
import { byKey } from "@/core/basics/collections";
import type { Outcome } from "@/core/basics/outcome";
import { shortTime } from "@/core/basics/text";
import type { ClassMember, Wall, WallRoom } from "@/core/contract/class";
import { stageName } from "@/core/contract/class";

type Act = (input: object) => Promise<Outcome<unknown>>;

interface Props {
  wall: Wall;
  members: ClassMember[];
  regroup: boolean;
  /** Absent for someone who may only watch. */
  actions?: { move: Act; remove: Act };
}

const nameOf = ({ name, pseudonym }: ClassMember): string => name ?? pseudonym ?? "No name";

function People({
  people,
  onChoose,
}: {
  people: ClassMember[];
  onChoose?(id: string): void;
}): ReactNode {
  return (
    <ul className="flex flex-wrap gap-1.5">
      {people.map((person) => (
        <li key={person.id} className="min-w-0">
          <button
            type="button"
            className="btn btn-small max-w-full disabled:opacity-100"
            disabled={!onChoose || !person.movable}
            onClick={() => onChoose?.(person.id)}
          >
            <span
              className={`size-2 shrink-0 rounded-full ${person.here ? "bg-good" : "border border-edge"}`}
            />
            <bdi className="truncate">{nameOf(person)}</bdi>
            {person.name && person.pseudonym && (
              <span className="font-normal text-soft">{person.pseudonym}</span>
            )}
            {!person.here && person.active && <span className="font-normal text-soft">(away)</span>}
          </button>
        </li>
      ))}
    </ul>
  );
}

function RoomCard({ room, children }: { room: WallRoom; children: ReactNode }): ReactNode {
  const { id, number, stage, leftMs, answer, decided, leading } = room;
  return (
    <section aria-label={`Group ${number}`} className="min-w-0 space-y-2 rounded-lg border p-3">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Link href={`/console/discussions/${id}`} prefetch={false} className="link font-medium">
          Group {number}
        </Link>
        <span className="tag tabular-nums">
          {stageName(stage, Boolean(decided))}{" "}
          {stage !== "closed" && stage !== "waiting" && shortTime(leftMs)}
        </span>
      </div>
      {answer && (
        <p className={`words line-clamp-2 text-sm ${decided ? "text-good" : "text-soft"}`}>
          {decided ? "Decided" : leading?.options === 1 ? "Leading" : "Tied"}: <bdi>{answer}</bdi>
        </p>
      )}
      {decided && (
        <p className="text-soft text-xs">
          Confirmed by {decided.confirmed} of {decided.there} present
          {decided.missing !== 0 && `, with ${decided.expected} expected`}
        </p>
      )}
      {children}
    </section>
  );
}

/** Who has come and where they sit. Choosing a person opens a menu to move or remove them. */
export function Groups({ wall, members, regroup, actions }: Props): ReactNode {
  const { rooms, number, questions } = wall;
  const [chosenId, choose] = useState<string>();
  const chosen = members.find(({ id }) => id === chosenId);
  const inGroup = byKey(members, ({ groupId }) => groupId);
  const seated = new Set(rooms.map(({ groupId }) => groupId));
  const loose = members.filter(({ groupId, active }) => active && !seated.has(groupId ?? ""));
  const onChoose = actions && choose;
  const isTalking = ({ stage }: WallRoom): boolean => stage !== "closed";
  const ownIsTalking = rooms.some((room) => room.groupId === chosen?.groupId && isTalking(room));
  // A group that has finished can take them only for the next question.
  const forNext = !regroup && number < questions && !ownIsTalking;
  const targets = rooms.filter(
    (room) => room.groupId !== chosen?.groupId && (isTalking(room) || forNext),
  );
  const close = async (doing: Promise<Outcome<unknown>>): Promise<Outcome<unknown>> => {
    const outcome = await doing;
    if (outcome.ok) choose(undefined);
    return outcome;
  };
  if (members.length === 0 && rooms.length === 0)
    return (
      <Empty>
        {wall.stage === "over"
          ? "Nobody took part."
          : "Nobody yet. People appear here as they join."}
      </Empty>
    );
  return (
    <>
      {loose.length > 0 && (
        <div className="space-y-2">
          {rooms.length > 0 && <h3 className="hint">Not in a group yet</h3>}
          <People people={loose} onChoose={onChoose} />
        </div>
      )}
      <div className="grid gap-3 empty:hidden sm:grid-cols-2 lg:grid-cols-3">
        {rooms.map((room) => (
          <RoomCard key={room.id} room={room}>
            <People people={inGroup.get(room.groupId) ?? []} onChoose={onChoose} />
          </RoomCard>
        ))}
      </div>
      {chosen && actions && (
        <Dialog title={nameOf(chosen)} closeLabel="Close" onClose={() => choose(undefined)}>
          <div className="space-y-4">
            {targets.length > 0 ? (
              <Form
                submit="Move"
                action={({ group }) => close(actions.move({ participant: chosen.id, group }))}
              >
                <Field
                  label="Move to"
                  hint="They are told. What they have written stays in the room that they leave."
                >
                  <select name="group" className="input">
                    {targets.map((room) => (
                      <option key={room.groupId} value={room.groupId}>
                        Group {room.number} ({inGroup.get(room.groupId)?.length ?? 0})
                        {!isTalking(room) && ", from the next question"}
                      </option>
                    ))}
                  </select>
                </Field>
              </Form>
            ) : (
              <p className="hint">There is no other group to move them to just now.</p>
            )}
            {chosen.active && (
              <div className="flex flex-wrap gap-2 border-t pt-4">
                <ActionButton
                  className="btn btn-danger"
                  confirm={`Remove ${nameOf(chosen)} from the class? You can reinstate them under More, in Monitor.`}
                  action={() => close(actions.remove({ participant: chosen.id }))}
                >
                  Remove from the class
                </ActionButton>
              </div>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
