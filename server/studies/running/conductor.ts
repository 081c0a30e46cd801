import PQueue from "p-queue";
import type pg from "pg";
import { byKey } from "@/core/basics/collections";
import type { GroupState, MeetingFacts, StudyState } from "@/core/study/lifecycle/state";
import { isPresent } from "@/core/study/lifecycle/time";
import { meetingStep } from "@/core/study/plan";
import type { Tx } from "@/server/platform/database/database";
import { Hosting } from "@/server/studies/class/hosting";
import { Enrolment } from "@/server/studies/enrolment/enrolment";
import { Lifecycle } from "@/server/studies/lifecycle/lifecycle";
import { everyoneIn, readState } from "@/server/studies/lifecycle/lifecycle-rows";
import { lobbyFacts } from "@/server/studies/lifecycle/lobby";
import { recordGroupBonus } from "@/server/studies/pay/score-bonuses";
import type { Study, StudyParts } from "@/server/studies/study";
import { Borrowing } from "./borrowing";
import { GroupSteps } from "./group-steps";
import { HelpDesk } from "./help";
import { Journey } from "./journey";
import { factsOfRoom, Rounds } from "./rounds";

/** News between nodes can be lost, so a study in which anything is going on is looked at this often without any. */
const backstopMs = { attended: 3_000, running: 60_000 };

/** The moving parts of studies on one clock: the live one, or a rehearsal's. */
export class Conductor {
  readonly lifecycle: Lifecycle;
  readonly enrolment: Enrolment;
  readonly journey: Journey;
  readonly help: HelpDesk;
  readonly hosting: Hosting;
  private readonly rounds: Rounds;
  private readonly groupSteps: GroupSteps;
  private readonly borrowing: Borrowing;

  constructor(
    private readonly parts: StudyParts,
    pool: pg.Pool,
  ) {
    this.lifecycle = new Lifecycle(parts);
    this.enrolment = new Enrolment(parts, this.lifecycle, pool);
    this.journey = new Journey(parts, this.lifecycle);
    this.help = new HelpDesk(parts);
    this.hosting = new Hosting(parts, this.lifecycle);
    this.rounds = new Rounds(parts);
    this.groupSteps = new GroupSteps(parts);
    this.borrowing = new Borrowing(parts);
  }

  /**
   * Looks at who is there and at each room, lets the kernel decide, and has the rooms follow.
   * Resolves to when the study is next due, unless it has news before then.
   */
  async tick(study: Study, isWarmingUp: () => boolean = () => false): Promise<number> {
    const { db, rooms, isHere, partingOf } = this.parts;
    const seen = await readState(db, study.id, everyoneIn(study.design));
    // Rooms are read first, because a transaction holds the embedded database's only connection.
    const known = await this.rounds.roomsOf(study, seen.groups);
    const meetings = await this.groupSteps.factsOf(study, seen.groups);
    for (const group of seen.groups) {
      const room = known.get(group.id);
      if (!room) continue;
      const facts = factsOfRoom(room, group.meeting);
      meetings.set(group.id, facts);
      // Before the group moves on, so that a crash in between loses nobody's bonus.
      if (room.status === "closed" && facts.status === "held")
        await recordGroupBonus(db, study, group, room.whole);
    }

    const after = await this.lifecycle.tick(study, seen, async (tx, state) => {
      const lobby = await lobbyFacts(tx, study, state);
      const ids = state.people.map(({ id }) => id);
      const asking = await askingAmong(
        tx,
        ids.filter((id) => !isHere(id)),
      );
      const here = new Set(ids.filter(isHere));
      return {
        type: "tick",
        here,
        partings: new Map(ids.filter((id) => !here.has(id)).map((id) => [id, partingOf(id)])),
        asking,
        warmingUp: isWarmingUp(),
        meetings,
        ...lobby,
      };
    });

    const members = byKey(after.people, ({ groupId }) => groupId);
    const mend = async (group: GroupState): Promise<void> => {
      const own = members.get(group.id) ?? [];
      const room =
        meetings.get(group.id)?.meeting === group.meeting ? known.get(group.id) : undefined;
      if (meetingStep(study.plan, group.meeting)?.kind === "group")
        await this.groupSteps.mend(study, group, own);
      else await this.rounds.mend(study, group, own, room, after);
    };
    // Several at a time share their commits, which counts when a whole class starts.
    // A rehearsal takes them in order, so that its seed gives the same study again.
    const queue = new PQueue({ concurrency: study.simulated ? 1 : 10 });
    const mended = await Promise.allSettled(
      after.groups.map((group) => queue.add(() => mend(group))),
    );
    for (const result of mended) if (result.status === "rejected") throw result.reason;
    await this.borrowing.lend(study);
    return Math.min(after.dueAt ?? Infinity, rooms.clock.now() + lookAgainMs(after, meetings));
  }
}

function lookAgainMs({ people }: StudyState, meetings: Map<string, MeetingFacts>): number {
  if (people.some(isPresent)) return backstopMs.attended;
  const running = [...meetings.values()].some(({ status }) => status === "running");
  return running ? backstopMs.running : Infinity;
}

/** Those for whom another browser has asked for access, and has had no answer. */
async function askingAmong(tx: Tx, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT "participantId" AS id FROM participant_keys WHERE "participantId" = ANY(${ids}) AND NOT approved`;
  return new Set(rows.map(({ id }) => id));
}
