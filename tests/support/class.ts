import { byStaff } from "@/core/room/events";
import { classMembers } from "@/server/studies/class/members";
import { presetDesign, runStudy } from "./study";

/** A launched class on the real database and a virtual clock. */
export async function runClass(services, owner, changes = {}) {
  const preset = presetDesign("class");
  const run = await runStudy(services, owner, {
    ...preset,
    ...changes,
    lobby: { ...preset.lobby, ...changes.lobby },
  });
  const { study, conductor, rooms, here, walls, studyParts } = run;
  const host = byStaff(owner.id);
  const knock = (name, more) => conductor.enrolment.arrive(study, { name, ip: "one", ...more });
  const roomId = async (id) => (await run.screen(id)).roomId;
  return {
    ...run,
    knock,
    roomId,
    host,
    hosting: conductor.hosting,
    async join(...names) {
      const ids = [];
      for (const name of names) ids.push((await knock(name)).participantId);
      for (const id of ids) here.add(id);
      await run.pass();
      return ids;
    },
    async start(question = 1) {
      const started = await conductor.hosting.start(study, question);
      await run.pass();
      return started;
    },
    async advance(question, to) {
      const outcome = await conductor.hosting.advance(study, question, to, host);
      await run.pass();
      return outcome;
    },
    async move(id, groupId) {
      const outcome = await conductor.hosting.move(study, id, groupId);
      await run.pass();
      return outcome;
    },
    room: async (id) => (await rooms.open(await roomId(id))).state,
    act: async (id, command) => rooms.submit(await roomId(id), id, command),
    groupOf: async (id) => (await services.db.participant.findUnique({ where: { id } })).groupId,
    members: (question) => classMembers(studyParts, study, question, true),
    projected: async () => walls.projected(await services.studies.find(study.id)),
    wall: async () => walls.wall(await services.studies.find(study.id)),
  };
}
