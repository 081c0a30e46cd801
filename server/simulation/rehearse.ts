import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { shuffled } from "@/core/basics/random";
import { type Cost, capWarning, costInWords, dollars } from "@/core/contract/spending";
import type { Condition, Design } from "@/core/study/design";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { Library } from "@/server/facilitation/library";
import { runRoomsHere } from "@/server/facilitation/run-rooms";
import { engineOf } from "@/server/facilitation/treatment";
import type { Endpoints } from "@/server/models/endpoints";
import { failedCalls, spendingOf, spentUsd } from "@/server/models/spending";
import { sleepUntil } from "@/server/platform/clock";
import type { Database } from "@/server/platform/database/database";
import { logFault } from "@/server/platform/log";
import { seeded } from "@/server/platform/random";
import { repeat } from "@/server/platform/repeat";
import { Rooms } from "@/server/rooms/rooms";
import type { RoomStore } from "@/server/rooms/store";
import { briefingOf } from "@/server/studies/briefing";
import { Conductor } from "@/server/studies/conductor";
import { rehearsalDesign } from "@/server/studies/rehearsal-design";
import type { Studies } from "@/server/studies/studies";
import type { Study } from "@/server/studies/study";
import { lostModel, modelsOf, uncappable } from "@/server/studies/study-models";
import { promptedSteps, treatmentsOf } from "@/server/studies/treatments";
import { rehearsalHost } from "./rehearsal-host";
import { participate, type Stage } from "./simulated-participant";
import { VirtualClock } from "./virtual-clock";

export interface RehearsalOptions {
  participants: number;
  seed: number;
  dropout: number;
  /** People follow a script even if there is a model to play them. */
  scripted?: boolean;
}

export interface RehearsalReport {
  study: string;
  simulated: true;
  participants: number;
  groups: number;
  discussions: number;
  /** Groups in each cell that did not fail. */
  cells: number[];
  endings: Record<string, number>;
  cost: Cost;
  notes: string[];
}

interface Parts {
  database: Database;
  roomLog: RoomStore;
  library: Library;
  endpoints: Endpoints;
  studies: Studies;
}

export const beatMs = 5_000;
const tickMs = 4_000;
/** People arrive this far apart, and never over more than an hour. */
const arrivalGapMs = 10_000;
/** A class scans its code within this time. */
const classArrivalMs = 120_000;

/** Runs whole studies with simulated people, through the real lobby, rooms and surveys. */
export class Rehearsals {
  constructor(private readonly parts: Parts) {}

  /**
   * Makes the simulated study. Given the study whose design it is, it belongs to that study and, if that
   * has been launched, runs what launch froze.
   */
  async prepare(design: Design, options: RehearsalOptions, of?: Study): Promise<Outcome<Study>> {
    const { studies, library, endpoints } = this.parts;
    const treatments = await (of ? studies.treatmentsOf(of) : treatmentsOf(library, design));
    if (!treatments.ok) return treatments;
    const rehearsal = {
      design: rehearsalDesign(design, options.participants, options.seed),
      pins: of?.pins ?? null,
      rehearsalOf: of ? (of.rehearsalOf ?? of.id) : null,
    };
    const models = await modelsOf(endpoints, rehearsal, treatments.value);
    const players = options.scripted ? [] : (await endpoints.list()).slice(0, 1);
    const called = [
      ...models,
      ...players.map(({ id, model, priced }) => ({ ref: { endpoint: id, name: model }, priced })),
    ];
    const capped = design.recruit.spendingCap !== undefined;
    const problem = lostModel(models) ?? (capped && uncappable(called));
    if (problem) return fail(problem, "needs-model");
    return succeed(await studies.forRehearsal(rehearsal, treatments.value));
  }

  /** What a rehearsal of this study would call, and what holds its cost, for whoever is about to start one. */
  async promise(study: Study): Promise<string> {
    const { studies, endpoints, database } = this.parts;
    const treatments = await studies.treatmentsOf(study);
    if (!treatments.ok) return "It cannot start until its design is mended, under Design.";
    const models = await modelsOf(endpoints, study, treatments.value);
    const capUsd = study.design.recruit.spendingCap;
    const problem = lostModel(models) ?? (capUsd !== undefined && uncappable(models));
    if (problem) return `It cannot start. ${problem}`;
    const names = models.map(
      ({ ref, connection, priced }) =>
        `${ref.name} on "${connection?.name}"${priced ? "" : " (which has no prices, so is not counted)"}`,
    );
    const calls =
      names.length > 0
        ? `It calls ${new Intl.ListFormat("en").format(new Set(names))}.`
        : "No condition calls a connected model.";
    if (capUsd === undefined) return `${calls} There is no spending cap.`;
    const spent = dollars(await spentUsd(database.db, study.id));
    return `${calls} The study and its rehearsals share the spending cap of ${dollars(capUsd)}, and have spent ${spent}.`;
  }

  /** Starts one, and resolves to its study's id without waiting for the end. */
  async start(of: Study, options: RehearsalOptions): Promise<Outcome<string>> {
    const study = await this.prepare(of.design, options, of);
    if (!study.ok) return study;
    this.run(study.value, options).catch(logFault("A rehearsal stopped"));
    return succeed(study.value.id);
  }

  async run(
    study: Study,
    options: RehearsalOptions,
    onProgress?: (finished: number) => void,
  ): Promise<Outcome<RehearsalReport>> {
    const { db } = this.parts.database;
    const where = { id: study.id };
    const stopBeating = repeat("Marking a rehearsal", beatMs, () =>
      db.study.updateMany({ where, data: { status: "rehearsing", rehearsedAt: new Date() } }),
    );
    let status = "interrupted";
    try {
      const played = await this.play(study, options, onProgress);
      status = "closed";
      return succeed(await this.report(study, options, played));
    } finally {
      await stopBeating();
      await db.study.updateMany({ where, data: { status } });
    }
  }

  /** Marks the rehearsals whose process was stopped, here or on another machine. */
  async markInterrupted(now: number): Promise<void> {
    await this.parts.database.db.study.updateMany({
      where: { status: "rehearsing", rehearsedAt: { lt: new Date(now - 4 * beatMs) } },
      data: { status: "interrupted" },
    });
  }

  /** What stood in for a model, and why, for whoever reads the results. */
  async notes(study: Study): Promise<string[]> {
    const notes: string[] = [];
    if (study.status === "interrupted")
      notes.push("It was stopped before its end, so its data is partial. Start another.");
    for (const [name, hash] of Object.entries(study.treatments)) {
      const treatment = await this.parts.library.frozen(hash);
      const condition = study.design.conditions.find((each) => each.name === name) as Condition;
      const engine = condition.skipDiscussion ? undefined : engineOf(treatment);
      if (promptedSteps(study.design, condition).length > 0 && !treatment.writer)
        notes.push(`Condition "${name}" had no model, so its group steps wrote nothing.`);
      if (engine === "rules")
        notes.push(`Condition "${name}" ran on the rule engine, with no model.`);
      if (engine === "silent")
        notes.push(`Condition "${name}" was silent: it needs a model, and none is connected.`);
    }
    const { db } = this.parts.database;
    const failures = await failedCalls(db, study.id);
    if (failures.length > 0)
      notes.push(
        ...failures,
        "Where a facilitator's call failed, rules or a script stood in. Where a person's did, they did nothing, and their answers are missing.",
      );
    const warning = capWarning(await spendingOf(db, study));
    return warning ? [...notes, warning] : notes;
  }

  /** Resolves to the name of the model that played the people, if one did. */
  private async play(
    study: Study,
    options: RehearsalOptions,
    onProgress?: (finished: number) => void,
  ): Promise<string | undefined> {
    const { database, roomLog, library, endpoints } = this.parts;
    const { participants, seed, dropout } = options;
    const clock = new VirtualClock(Math.ceil(Date.now() / tickMs) * tickMs);
    const rooms = new Rooms(roomLog, clock);
    runRoomsHere(rooms, library.loader(clock), {
      briefing: (roomId) => briefingOf({ db: database.db, rooms }, roomId),
    });

    const here = new Set<string>();
    const listeners = new Map<string, () => void>();
    const notify = (ids: string[]): void => {
      for (const id of ids) listeners.get(id)?.();
    };
    const conductor = new Conductor(
      {
        db: database.db,
        rooms,
        library,
        isHere: (id) => here.has(id),
        notify,
        // A rehearsal runs on its own clock, which real outages do not touch.
        partingOf: () => "goodbye",
        serverOutages: async () => [],
      },
      database.pool,
    );
    const ref = options.scripted ? undefined : await endpoints.choose();
    const told = (id: string): Promise<void> =>
      new Promise((resolve) => listeners.set(id, resolve));
    const stage: Stage = {
      study,
      conductor,
      rooms,
      here,
      told,
      model: ref && endpoints.model(ref, clock, { purpose: "person", studyId: study.id }),
    };

    const numbers = Array.from({ length: participants }, (_, index) => index);
    const quitters = new Set(
      shuffled(numbers, seeded("dropouts", seed)).slice(0, Math.round(participants * dropout)),
    );
    const host =
      pacingOf(study.design).by === "host"
        ? rehearsalHost(database.db, conductor.hosting, study, participants)
        : undefined;
    const start = clock.now();
    const gapMs = Math.min(arrivalGapMs, (host ? classArrivalMs : 3_600_000) / participants);
    let finished = 0;
    let fault: unknown;
    for (const number of numbers) {
      const attend = async (): Promise<void> => {
        await sleepUntil(clock, start + number * gapMs + 1);
        const admitted = await clock.during(
          conductor.enrolment.arrive({ ...study, status: "open" }, {}),
        );
        if (typeof admitted === "object")
          await participate(
            stage,
            admitted.participantId,
            seeded("person", seed, number),
            quitters.has(number),
            number,
          );
      };
      attend()
        .catch((error) => {
          fault ??= error;
        })
        .finally(() => {
          finished++;
          onProgress?.(finished);
        });
    }

    const active = { where: { studyId: study.id, status: "active" } };
    const { db } = database;
    while (
      finished < participants ||
      (await db.participant.count(active)) + (await db.group.count(active)) > 0
    ) {
      // Those who went away before the lobby or in it are given up on only after a long while.
      await clock.advanceTo(clock.now() + (finished < participants ? tickMs : 15 * tickMs));
      if (fault) throw fault;
      await conductor.tick(study);
      await host?.(clock.now());
    }
    await clock.advanceTo(clock.now() + 600_000);
    return ref?.name;
  }

  private async report(
    study: Study,
    { participants }: RehearsalOptions,
    playedBy?: string,
  ): Promise<RehearsalReport> {
    const { db } = this.parts.database;
    const where = { studyId: study.id };
    const groups = await db.group.findMany({ where });
    const endings = await db.participant.groupBy({
      by: ["status"],
      where,
      _count: true,
      orderBy: { status: "asc" },
    });
    const { calls, uncounted, usd } = await spendingOf(db, study);
    const cost = { calls, uncounted, usd };
    return {
      study: study.id,
      simulated: true,
      participants,
      groups: groups.length,
      discussions: await db.room.count({ where }),
      cells: study.plan.cells.map(
        (_, index) =>
          groups.filter(({ cell, status }) => cell === index && status !== "failed").length,
      ),
      endings: Object.fromEntries(endings.map(({ status, _count }) => [status, _count])),
      cost,
      notes: [
        playedBy
          ? `${playedBy} was asked to play the participants.`
          : "Participants were simulated by a script.",
        ...(await this.notes(study)),
        ...(calls > 0 ? [`Model cost: ${costInWords(cost).toLowerCase()}.`] : []),
      ],
    };
  }
}
