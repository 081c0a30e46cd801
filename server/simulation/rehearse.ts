import { type Outcome, succeed } from "@/core/basics/outcome";
import { shuffled } from "@/core/basics/random";
import type { Design } from "@/core/study/design";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { runRoomsHere } from "@/server/facilitation/run-rooms";
import { sleepUntil } from "@/server/platform/clock";
import { logFault } from "@/server/platform/log";
import { seeded } from "@/server/platform/random";
import { repeat } from "@/server/platform/repeat";
import { Rooms } from "@/server/rooms/rooms";
import type { RoomStore } from "@/server/rooms/store";
import { Conductor } from "@/server/studies/running/conductor";
import { briefingOf } from "@/server/studies/screens/briefing";
import type { Study } from "@/server/studies/study";
import { prepareRehearsal, type RehearsalOptions, type RehearsalParts } from "./prepare-rehearsal";
import { rehearsalHost } from "./rehearsal-host";
import { type RehearsalReport, rehearsalReport } from "./rehearsal-report";
import { participate, type Stage } from "./simulated-participant";
import { VirtualClock } from "./virtual-clock";

interface Parts extends RehearsalParts {
  roomLog: RoomStore;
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

  prepare(design: Design, options: RehearsalOptions, of?: Study): Promise<Outcome<Study>> {
    return prepareRehearsal(this.parts, design, options, of);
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
      return succeed(await rehearsalReport(this.parts, study, options.participants, played));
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
    const ref = (!options.scripted && study.generalModel) || undefined;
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
      // Once every player is done, only dropouts' long time limits remain, so the clock takes larger steps.
      await clock.advanceTo(clock.now() + (finished < participants ? tickMs : 15 * tickMs));
      if (fault) throw fault;
      await conductor.tick(study);
      await host?.(clock.now());
    }
    await clock.advanceTo(clock.now() + 600_000);
    return ref?.name;
  }
}
