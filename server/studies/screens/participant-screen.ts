import type { EndScreen, Screen } from "@/core/contract/screens";
import { chosenOptions } from "@/core/room/board";
import type { Ending } from "@/core/study/endings";
import { earnsReward, mayBeReinstated } from "@/core/study/endings";
import type { Clocks } from "@/core/study/lifecycle/moment";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import {
  type GroupState,
  type Member,
  mayComeBack,
  type StudyState,
} from "@/core/study/lifecycle/state";
import { isReward, totalCents } from "@/core/study/pay";
import { withQuoted } from "@/core/study/quotes";
import type { Room } from "@/server/rooms/rooms";
import { ownNamesOf } from "@/server/studies/class/own-names";
import { lastRoom, quotedIn, unwrittenFor, writtenFor } from "@/server/studies/quoting";
import type { Study, StudyParts } from "@/server/studies/study";
import { orderSeed } from "./own-order";
import { pageScreen, taskFor, type Viewer } from "./page-screen";
import { aboutStudy, lobbyScreen, wayBack } from "./screens";
import { reportPathAfter } from "./shared-report";

/** One participant as stored, with their study. */
export interface Found extends Pick<StudyState, "outages" | "endedAt"> {
  study: Pick<Study, "id" | "design" | "plan">;
  person: Member;
  group?: GroupState;
}

export async function screenOf(
  parts: StudyParts,
  found: Found,
  clocks: Clocks,
  room: Room | undefined,
): Promise<Screen> {
  const { db } = parts;
  const { study, person, group } = found;
  const { design, plan } = study;
  const reader = { study, group, step: person.step, person };
  const viewer: Viewer = {
    plan,
    cell: group?.cell,
    place: person.place ?? 0,
    seed: orderSeed(person.id, person.step),
    quotedIn: (texts) => quotedIn(parts, reader, texts),
    async ratified() {
      const held = await lastRoom(parts, reader);
      return held ? chosenOptions(held).flatMap(({ label }) => label ?? []) : [];
    },
  };
  const step = person.status === "active" ? plan.steps[person.step] : undefined;
  const namesOf = async (ids: string[]): Promise<Record<string, string> | undefined> =>
    design.lobby.ownNames && ids.length > 0 ? ownNamesOf(db, ids) : undefined;
  if (pacingOf(design).holdsBack(plan, person, group)) {
    const name = (await namesOf([person.id]))?.[person.id];
    return { ...lobbyScreen(clocks, person), host: { begun: Boolean(group), name } };
  }
  switch (step?.kind) {
    case "consent":
      return { kind: "consent", text: design.consent, about: aboutStudy(design, plan, clocks.now) };
    case "lobby":
      return lobbyScreen(clocks, person);
    case "page": {
      const where = { participantId_step: { participantId: person.id, step: person.step } };
      return pageScreen(
        { ...viewer, unwritten: await unwrittenFor(db, plan, group?.id) },
        step,
        step.page.groupStep ? await writtenFor(db, group?.id, person.step - 1) : [],
        await db.response.findUnique({ where }),
      );
    }
    case "group": {
      const where = { groupId: group?.id ?? "", step: person.step, outcome: { not: "waited" } };
      return { kind: "group", writing: (await db.groupResult.count({ where })) > 0 };
    }
    case "discussion":
      return {
        kind: "discussion",
        roomId: room?.id,
        task: await taskFor(viewer, step),
        names: await namesOf(room?.state.people.map(({ seat }) => seat) ?? []),
      };
    default: {
      const screen = await lastScreen(parts, found);
      const { debrief } = screen;
      // Someone who has been sent away is told nothing more of what the others said.
      const quoted = earnsReward(person.status)
        ? await viewer.quotedIn([debrief ?? ""])
        : new Map();
      return { ...screen, debrief: debrief && withQuoted.markdown(debrief, quoted) };
    }
  }
}

/** Whether a researcher could still put them back among people who are at work on the task. */
function mayRejoin({ study: { design, plan }, person, group, endedAt }: Found): boolean {
  if (!group || !mayBeReinstated(person, plan.steps.length)) return false;
  return !pacingOf(design).isDone(group, { endedAt });
}

async function lastScreen({ db }: StudyParts, found: Found): Promise<EndScreen> {
  const { person } = found;
  const { id, design } = found.study;
  const where = { participantId: person.id };
  const identity = await db.identity.findUnique({ where });
  const entries = await db.ledgerEntry.findMany({ where });
  const ending = person.status as Ending;
  // Withdrawing takes away nothing that they had earned.
  const earned = ending === "withdrawn" ? entries.find(isReward) : undefined;
  // The debrief and the report can give the task's answer away.
  const debrief = (person.groupId && design.debrief) || undefined;
  const heldBack = mayRejoin(found);
  return {
    kind: "end",
    ending,
    afterClass: pacingOf(design).by === "host" || undefined,
    ...wayBack(design, (earned?.reason ?? ending) as Ending, earned?.payee ?? identity?.outsideId),
    debrief: heldBack ? undefined : debrief,
    debriefLater: heldBack && Boolean(debrief),
    reportPath: heldBack ? undefined : await reportPathAfter(db, id, ending),
    bonusCents: totalCents(entries.filter(({ settledAt }) => !settledAt)),
    currency: design.recruit.currency || undefined,
    paidByHand: design.recruit.source !== "prolific",
    mayComeBack: mayComeBack(person),
    awaitsPay: entries.some(({ payee }) => payee),
  };
}
