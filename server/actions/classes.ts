import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { byStaff } from "@/core/room/events";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { studyLink } from "@/core/study/link";
import { engineOf } from "@/server/facilitation/treatment";
import { listLanguages, wordingIn } from "@/server/platform/language";
import { publicOrigin } from "@/server/platform/urls";
import { participationSheet } from "@/server/report/participation";
import { classCodeOf } from "@/server/studies/class/class-codes";
import { classMembers } from "@/server/studies/class/members";
import { classForm, className, openClass, runAgain } from "@/server/studies/class/quick-class";
import type { Study } from "@/server/studies/study";
import { action, type Caller } from "./action";
import { id, nothing, ofStudy, text } from "./inputs";
import { onStudy, signedIn } from "./permissions";
import type { Services } from "./services";

// A class is a study whose host sets the pace. These are its quick start, its wall and its controls.

const notAClass = fail("This study is not a class that has been launched.", "conflict");
const rehearsed = fail("A rehearsal plays its own host.", "conflict");

const isClass = ({ design, status }: Study): boolean =>
  pacingOf(design).by === "host" && status !== "draft";

type Host = Caller & { study: Study; account: { id: string } };

/** Refuses a control for any study but a live class. */
function forHost<Input, Value>(
  run: (services: Services, input: Input, who: Host) => Promise<Outcome<Value>>,
): typeof run {
  return async (services, input, who) =>
    !isClass(who.study) ? notAClass : who.study.simulated ? rehearsed : run(services, input, who);
}

function linkOf({ config }: Services, study: Study, visited: string) {
  const { origin } = publicOrigin(config, visited);
  return study.status === "open"
    ? {
        url: studyLink(origin, study.code, study.design.recruit.source),
        code: classCodeOf(study),
      }
    : undefined;
}

const question = z.int().min(1).max(limits.studyRounds);

export const readClassForm = action({
  input: nothing,
  permission: signedIn,
  run: async ({ endpoints }) =>
    succeed({ model: (await endpoints.choose())?.name, languages: listLanguages() }),
  audit: "only-reads",
});

/** Makes a class and launches it. The value is its study's id. */
export const createClass = action({
  input: classForm,
  permission: signedIn,
  run: ({ studies }, form, { account }) => openClass(studies, account.id, form),
  audit: (_, studyId) => ({ studyId, what: "Created and launched the class" }),
});

/** Opens a new class with the same questions and settings. The value is its study's id. */
export const runClassAgain = action({
  input: ofStudy.extend({ name: className }),
  permission: onStudy("edit"),
  run: forHost(({ studies }, { name }, { study, account }) =>
    runAgain(studies, account.id, study, name),
  ),
  audit: ({ study }, studyId: string) => ({
    studyId,
    what: `Created and launched the class, as a copy of ${study}`,
  }),
});

/** The value is a CSV file with people's own names. */
export const downloadParticipation = action({
  input: ofStudy,
  permission: onStudy("edit"),
  async run({ datasets, database }, _, { study }) {
    if (!isClass(study)) return notAClass;
    const scope = await datasets.ready(study.id);
    return scope.ok
      ? succeed(await participationSheet(database, { ...scope.value, study }))
      : scope;
  },
  audit: { givesOut: () => "Downloaded the participation sheet" },
});

export const readWall = action({
  input: ofStudy,
  permission: onStudy("view"),
  run: async (services, _, { study, can, origin }) =>
    isClass(study)
      ? succeed({
          wall: await services.walls.projected(study),
          simulated: study.simulated,
          link: can("edit") ? linkOf(services, study, origin) : undefined,
          ...wordingIn(study.design.language),
        })
      : notAClass,
  audit: "only-reads",
});

export const readClass = action({
  input: ofStudy,
  permission: onStudy("view"),
  async run(services, _, { study, can, origin }) {
    if (!isClass(study)) return notAClass;
    const { walls, library, conductor } = services;
    const edits = can("edit");
    const wall = await walls.wall(study);
    const { condition } = study.plan.cells[0]?.[Math.max(0, wall.number - 1)] ?? {};
    const treatment = await library.frozen(study.treatments[condition?.name ?? ""] as string);
    return succeed({
      wall,
      hosts: edits && !study.simulated,
      groupSize: study.design.groupSize,
      regroup: study.design.lobby.regroup,
      engine: { engine: engineOf(treatment), model: treatment.model?.name },
      link: edits ? linkOf(services, study, origin) : undefined,
      members: await classMembers(services.studyParts, study, wall.number, edits),
      calls: (await conductor.help.waiting({ studyId: study.id }, false)).length,
    });
  },
  audit: "only-reads",
});

/** Puts everyone in a group and gives them this question, which must be the next. */
export const startEveryone = action({
  input: ofStudy.extend({ question: question.default(1) }),
  permission: onStudy("edit"),
  run: forHost(({ conductor }, input, { study }) => conductor.hosting.start(study, input.question)),
  audit: (input) => `Started everyone on question ${input.question}`,
});

export const advanceRooms = action({
  input: ofStudy.extend({ question, to: z.enum(["discussing", "choosing", "ended"]) }),
  permission: onStudy("edit"),
  run: forHost(({ conductor }, input, { study, account }) =>
    conductor.hosting.advance(study, input.question, input.to, byStaff(account.id)),
  ),
  audit: "in-room-log",
});

export const extendRooms = action({
  input: ofStudy.extend({ minutes: z.number().min(0.1).max(60) }),
  permission: onStudy("edit"),
  run: forHost(({ conductor }, { minutes }, { study, account }) =>
    conductor.hosting.extend(study, minutes, byStaff(account.id)),
  ),
  audit: "in-room-log",
});

export const announceToClass = action({
  input: ofStudy.extend({ text: text(limits.reasonChars).trim().min(1, "Write something first") }),
  permission: onStudy("edit"),
  run: forHost(({ conductor }, input, { study, account }) =>
    conductor.hosting.announce(study, input.text, byStaff(account.id)),
  ),
  audit: () => "Made an announcement to everyone",
});

export const moveParticipant = action({
  input: ofStudy.extend({ participant: id, group: id }),
  permission: onStudy("edit"),
  run: forHost(({ conductor }, { participant, group }, { study }) =>
    conductor.hosting.move(study, participant, group),
  ),
  audit: ({ participant }) => `Moved participant ${participant} to another group`,
});

export const endClass = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: forHost(({ conductor }, _, { study }) => conductor.hosting.end(study)),
  audit: () => "Ended the class",
});
