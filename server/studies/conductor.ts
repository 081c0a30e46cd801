import PQueue from "p-queue";
import type pg from "pg";
import { byKey } from "@/core/basics/collections";
import type { GroupState } from "@/core/study/lifecycle/state";
import { meetingStep } from "@/core/study/plan";
import { outageAfterMs } from "@/server/platform/database/uptime";
import { logFault } from "@/server/platform/log";
import { Borrowing } from "./borrowing";
import { Enrolment } from "./enrolment";
import { GroupSteps } from "./group-steps";
import { HelpDesk } from "./help";
import { Hosting } from "./hosting";
import { Journey } from "./journey";
import { Lifecycle } from "./lifecycle";
import { everyoneIn, readState } from "./lifecycle-rows";
import { lobbyFacts } from "./lobby";
import { recordGroupBonus } from "./pay/score-bonuses";
import { factsOfRoom, Rounds } from "./rounds";
import type { Study, StudyParts } from "./study";
import { findStudies } from "./study";

/** Long enough for browsers to reconnect, and for every other node to say who is with it. */
const unsureForMs = 7_000;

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
  /** When this node last reached the database, and since when it has done so without a gap. */
  private lookedAt = 0;
  private awakeSince = 0;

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

  /** Looks at who is there and at each room, lets the kernel decide, and has the rooms follow. */
  async tick(study: Study, unsure = false): Promise<void> {
    const { db, isHere, isCutOff } = this.parts;
    const seen = await readState(db, study.id, everyoneIn(study.design));
    // Rooms are read first, because a transaction holds the embedded database's only connection.
    const known = await this.rounds.roomsOf(study, seen.groups);
    const meetings = await this.groupSteps.factsOf(study, seen.groups);
    for (const group of seen.groups) {
      const room = known.get(group.id);
      if (!room) continue;
      const facts = factsOfRoom(room.state, group.meeting);
      meetings.set(group.id, facts);
      // Before the group moves on, so that a crash in between loses nobody's bonus.
      if (facts.status === "held") await recordGroupBonus(db, study, group, room.state);
    }

    const after = await this.lifecycle.tick(study, seen, async (tx, state) => {
      const lobby = await lobbyFacts(tx, study, state);
      const ids = state.people.map(({ id }) => id);
      return {
        type: "tick",
        here: new Set(ids.filter(isHere)),
        cutOff: new Set(ids.filter(isCutOff)),
        unsure,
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
    await this.borrowing.offer(study);
  }

  /** One study's trouble does not hold up another. */
  async tickLiveStudies(): Promise<void> {
    const { db, rooms } = this.parts;
    const some = { some: { status: "active" } };
    const where = {
      simulated: false,
      unsureSince: null,
      OR: [{ participants: some }, { groups: some }],
    };
    const studies = await findStudies(db, where);
    const now = rooms.clock.now();
    if (now < this.lookedAt || now - this.lookedAt > outageAfterMs) this.awakeSince = now;
    // After a start, a sleep or a lost database, this node's idea of who is connected is out of date.
    const unsure = now - this.awakeSince < unsureForMs;
    for (const study of studies)
      await this.tick(study, unsure).catch(logFault("A study could not be moved on"));
    this.lookedAt = rooms.clock.now();
  }
}
