import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { staffCommand } from "@/core/room/commands";
import { isAboutWords } from "@/core/room/decide-words";
import { byStaff } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { discussionForm } from "@/server/discussions/discussions";
import { namesShown } from "@/server/discussions/joining";
import { listLanguages, wordingIn } from "@/server/platform/language";
import { publicOrigin } from "@/server/platform/urls";
import { followBorrowed } from "@/server/privacy/borrowed";
import { forgetClaims } from "@/server/privacy/purge";
import { catchUp } from "@/server/rooms/reader";
import { beginning } from "@/server/rooms/store";
import { namesInRoom } from "@/server/studies/class/own-names";
import { action } from "./action";
import { nothing, ofDiscussion, pageNumber } from "./inputs";
import { noAccess, onDiscussion, signedIn } from "./permissions";

export const listDiscussions = action({
  input: z.object({ page: pageNumber }),
  permission: signedIn,
  run: async ({ discussions, studies, library, endpoints }, { page }, { account }) =>
    succeed({
      page,
      account: account.id,
      ...(await discussions.list(account, page)),
      classes: (await studies.list(account))
        .filter(({ isClass, simulated }) => isClass && !simulated)
        .slice(0, 3),
      facilitators: await library.choices(),
      model: (await endpoints.choose())?.name,
      languages: listLanguages(),
    }),
  audit: "only-reads",
});

export const createDiscussion = action({
  input: discussionForm,
  permission: signedIn,
  run: ({ discussions }, form, { account }) => discussions.create(account, form),
  audit: (_, roomId) => ({ roomId, what: "Created the discussion" }),
});

export const tryItYourself = action({
  input: nothing,
  permission: signedIn,
  run: ({ trial }, _, { account }) => trial.open(account),
  audit: (_, roomId) => ({ roomId, what: "Started a trial with simulated people" }),
});

export const readDiscussion = action({
  input: ofDiscussion,
  permission: onDiscussion("view"),
  async run(
    { db, discussions, studies, rooms, coding, flags, auditLog, config },
    { discussion },
    { can, origin },
  ) {
    const initial = await catchUp(rooms, discussion, beginning, "staff");
    if (!initial) return noAccess;
    const { invite, ...detail } = await discussions.detail(discussion);
    const closed = initial.events.some(({ type }) => type === "closed");
    const shared = publicOrigin(config, origin);
    const state = replayLog(initial.events);
    const design = detail.studyId ? (await studies.find(detail.studyId))?.design : undefined;
    return succeed({
      ...detail,
      initial,
      inClass: Boolean(design && pacingOf(design).by === "host"),
      edits: can("edit"),
      hiddenNames: can("edit") ? await flags.hiddenNames(discussion) : [],
      names:
        design?.lobby.ownNames && can("edit")
          ? await namesInRoom(db, state)
          : await namesShown(db, { id: discussion, state }),
      invite: invite && !closed ? `${shared.origin}/join/${invite}` : undefined,
      ideas: detail.studyId && closed ? await coding.ideas(discussion) : undefined,
      log: await auditLog.ofDiscussion(discussion),
      ...wordingIn(),
    });
  },
  audit: "only-reads",
});

/** Lets a researcher's socket follow a room. The value is who they are in its log. */
export const watchDiscussion = action({
  input: ofDiscussion,
  permission: onDiscussion("view"),
  run: async ({ rooms }, { discussion }, { account }) =>
    (await rooms.open(discussion)) ? succeed(byStaff(account.id)) : noAccess,
  audit: "only-reads",
});

export const listTurns = action({
  input: ofDiscussion.extend({ after: z.int32().default(0) }),
  permission: onDiscussion("view"),
  run: async ({ discussions }, { discussion, after }) =>
    succeed(await discussions.turns(discussion, after)),
  audit: "only-reads",
});

/** Starts, pauses, locks or ends a discussion, posts in it, tidies its board, hides a post, undoes that or removes a person. */
export const commandDiscussion = action({
  input: ofDiscussion.extend({ command: staffCommand, commandId: z.string().max(64).optional() }),
  permission: onDiscussion("edit"),
  async run(
    { db, rooms, studies, conductor, interventions },
    { discussion, command, commandId },
    { account, studyId },
  ) {
    // Only the rehearsal itself knows what time it is in one of its rooms.
    if (!isAboutWords(command) && (await rooms.open(discussion))?.inRehearsal)
      return fail("A rehearsal runs by itself, and cannot be steered.", "conflict");
    // The study must hear of a removal first, or it would seat the person again.
    const study = command.type === "remove" && studyId && (await studies.find(studyId));
    if (study && (await interventions.has(study.id, command.seat, "active")))
      await conductor.lifecycle.happen(study, {
        type: "ended",
        id: command.seat,
        ending: "removed",
      });
    // An invite link would seat a removed person again in a fresh window. A study or a Slack channel has no such link.
    const lock =
      command.type === "remove" && !studyId && !(await rooms.open(discussion))?.state.setup.inSlack;
    const given = command.type === "remove" ? { ...command, lock } : command;
    const receipt = await rooms.submit(discussion, byStaff(account.id), given, commandId);
    if (receipt.ok && command.type === "hide-post") await forgetClaims(db, discussion);
    if (receipt.ok && isAboutWords(command)) await followBorrowed(db, rooms, discussion);
    return succeed(receipt);
  },
  audit: "in-room-log",
});

export const renewInvite = action({
  input: ofDiscussion,
  permission: onDiscussion("own"),
  run: ({ discussions }, { discussion }) => discussions.renewInvite(discussion),
  audit: () => "Renewed the invite link",
});

export const takePart = action({
  input: ofDiscussion,
  permission: onDiscussion("own"),
  async run({ discussions, rooms }, { discussion }, { account }) {
    const { invite } = await discussions.detail(discussion);
    const room = invite ? await rooms.open(discussion) : undefined;
    const receipt = room && (await discussions.join(room, { host: account }));
    return receipt?.ok ? succeed(discussion) : fail("This room takes no more people.", "conflict");
  },
  audit: () => "Took part",
});

export const deleteDiscussion = action({
  input: ofDiscussion,
  permission: onDiscussion("own"),
  run: ({ discussions }, { discussion }) => discussions.remove(discussion),
  audit: ({ discussion }) => ({ roomId: undefined, what: `Deleted the discussion ${discussion}` }),
});
