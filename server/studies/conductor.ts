import type pg from "pg";
import { logFault } from "@/server/platform/log";
import { Enrolment } from "./enrolment";
import { Groups } from "./groups";
import { Journey } from "./journey";
import { Lobby } from "./lobby";
import { settleStragglers } from "./stragglers";
import { type Study, type StudyParts, studyOf } from "./study";

/** The moving parts of studies on one clock: the live one, or a rehearsal's. */
export class Conductor {
  readonly enrolment: Enrolment;
  readonly journey: Journey;
  readonly lobby: Lobby;
  readonly groups: Groups;

  constructor(
    private readonly parts: StudyParts,
    pool: pg.Pool,
  ) {
    this.enrolment = new Enrolment(parts, pool);
    this.journey = new Journey(parts);
    this.lobby = new Lobby(parts);
    this.groups = new Groups(parts);
  }

  async tick(study: Study): Promise<void> {
    await this.lobby.tick(study);
    await this.groups.tick(study);
    await settleStragglers(this.parts, study);
  }

  /** One study's trouble does not hold up another. */
  async tickLiveStudies(): Promise<void> {
    const some = { some: { status: "active" } };
    const where = { simulated: false, OR: [{ participants: some }, { groups: some }] };
    for (const row of await this.parts.db.study.findMany({ where })) {
      await this.tick(studyOf(row)).catch(logFault("A study could not be moved on"));
    }
  }
}
