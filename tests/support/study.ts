import { parse } from "yaml";
import { runnerOf } from "@/server/actions/runner";
import { createServices } from "@/server/actions/services";
import { Scheduler } from "@/server/facilitation/scheduler";
import { keepDeadlines } from "@/server/rooms/deadlines";
import { VirtualClock } from "@/server/simulation/virtual-clock";
import { presetText } from "@/server/studies/design/presets";

export const codes = {
  completed: "DONE1",
  noConsent: "NOCON",
  screenedOut: "SCREEN",
  noGroup: "NOGRP",
  removed: "GONE1",
  failedCheck: "CHECK",
};

export const presetDesign = (name) => parse(presetText(name));

export function plainDesign(changes = {}) {
  return {
    title: "A study",
    consent: "Do you agree?",
    topics: ["What shall we do?"],
    conditions: [{ name: "arm-marker", facilitator: "timed", minutes: 5 }],
    ...changes,
    recruit: { source: "prolific", codes, places: 300, ...changes.recruit },
  };
}

export async function draft(services, owner, design) {
  const created = await services.studies.create(owner.id, { text: JSON.stringify(design) });
  if (!created.ok) throw new Error(created.error);
  return services.studies.find(created.value);
}

export async function launch(services, owner, design, before) {
  const study = await draft(services, owner, design);
  await before?.(study);
  const launched = await services.studies.launch(study);
  if (!launched.ok) throw new Error(launched.error);
  return services.studies.find(study.id);
}

export const prolificId = (n) => `5f${String(n).padStart(21, "0")}a`;

/** A launched study on the real database and a virtual clock, with a say over who is connected. */
export async function runStudy(services, owner, design, before) {
  const study = await launch(services, owner, design, before);
  const { db, config, database } = services;
  const clock = new VirtualClock(Date.now(), 0);
  const node = createServices(config, database, clock);
  const { rooms, conductor, monitor, interventions, withdrawals, walls, studyParts } = node;
  keepDeadlines(rooms);
  new Scheduler(runnerOf(node));
  const here = new Set();
  const serverOutages = [];
  /** Whoever leaves `here` has vanished, unless this says otherwise. */
  const partings = new Map();
  Object.assign(studyParts, {
    isHere: (id) => here.has(id),
    partingOf: (id) => partings.get(id) ?? "vanished",
    serverOutages: async () => serverOutages,
  });
  let arrivals = 0;

  const run = {
    study,
    conductor,
    monitor,
    interventions,
    rooms,
    here,
    clock,
    withdrawals,
    walls,
    studyParts,
    screen: async (id) => (await conductor.journey.currentStep(id)).screen,
    submit: async (id, input) =>
      conductor.journey.submit(id, (await conductor.journey.currentStep(id)).step, input),
    /** The server looks at who is there before and after, as it does all the time. */
    async pass(seconds = 1) {
      await conductor.tick(study);
      await clock.advanceTo(clock.now() + seconds * 1000);
      await conductor.tick(study);
      await clock.advanceTo(clock.now());
    },
    /** No server runs for this long, and it then takes pages a few seconds to reconnect. */
    async outage(seconds) {
      await conductor.tick(study);
      const [from, open] = [clock.now(), [...here]];
      await clock.advanceTo(from + seconds * 1000);
      serverOutages.push({ from, to: clock.now() });
      here.clear();
      await conductor.tick(study, () => true);
      await clock.advanceTo(clock.now() + 4_000);
      for (const id of open) here.add(id);
      await conductor.tick(study, () => true);
    },
    part(parting, ...ids) {
      for (const id of ids) {
        here.delete(id);
        partings.set(id, parting);
      }
    },
    /** These people close their pages, and the grace period passes. */
    async leave(...ids) {
      run.part("goodbye", ...ids);
      await run.pass(study.design.dropout.graceSec);
    },
    async arrive(id = prolificId(++arrivals)) {
      const { participantId } = await conductor.enrolment.arrive(study, { id });
      here.add(participantId);
      return participantId;
    },
    async toLobby(count, ...pages) {
      const ids = [];
      for (let n = 0; n < count; n++) {
        ids.push(await run.arrive());
        for (const input of [true, ...pages])
          await run.submit(ids.at(-1), typeof input === "function" ? input(n) : input);
        await clock.advanceTo(clock.now() + 1);
      }
      return ids;
    },
    async match(ids) {
      await run.pass();
      for (const id of ids) await conductor.journey.confirm(id);
      await run.pass();
    },
    async group(...pages) {
      const ids = await run.toLobby(study.design.groupSize, ...pages);
      await run.match(ids);
      return { ids, roomId: (await run.screen(ids[0])).roomId };
    },
    statuses: async (ids) =>
      Promise.all(
        ids.map(async (id) => (await db.participant.findUnique({ where: { id } })).status),
      ),
  };
  return run;
}
