import { parse } from "cookie";
import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { participantCookie, requestCookie } from "@/core/contract/cookies";
import { publicOrigin } from "@/server/platform/addresses";
import { wordingIn } from "@/server/platform/language";
import { catchUp } from "@/server/rooms/reader";
import { beginning } from "@/server/rooms/store";
import { action } from "./action";
import { addressPart, flag, ofParticipant } from "./inputs";
import { anyone, noAccess, thatParticipant } from "./permissions";

// What a participant in a study can do outside a room's socket.

const unknownLink = fail("There is no such study.", "not-found");
const atStep = ofParticipant.extend({ step: z.int32() });

export const readStudyEntrance = action({
  input: z.object({ code: addressPart, id: addressPart }),
  permission: anyone,
  async run({ conductor: { enrolment } }, { code, id }, { cookies }) {
    const study = await enrolment.byCode(code);
    if (!study) return unknownLink;
    const { title, language, recruit } = study.design;
    const token = parse(cookies ?? "")[requestCookie];
    const key = token ? await enrolment.keyOf(token) : undefined;
    return succeed({
      title,
      source: recruit.source,
      shut: await enrolment.shut(study),
      /** The participant with this outside id, if this browser is theirs already. */
      own: id ? (await enrolment.provenByCookies(study, cookies, id))?.participantId : undefined,
      /** This browser's request to carry on as someone who started elsewhere. */
      request:
        key?.studyId === study.id ? { token, code: key.code, approved: key.approved } : undefined,
      ...wordingIn(language),
    });
  },
  audit: "only-reads",
});

export const arrive = action({
  input: z.object({
    code: addressPart,
    id: addressPart.optional(),
    submissionId: addressPart.optional(),
    deliberate: flag,
    /** If they started in another browser, ask a researcher to let this one in. */
    ask: flag,
  }),
  permission: anyone,
  async run({ conductor: { enrolment } }, { code, ask, ...arrival }, { cookies, address }) {
    const study = await enrolment.byCode(code);
    if (!study) return unknownLink;
    const result = await enrolment.arrive(study, { ...arrival, cookies, address });
    const asks = result === "elsewhere" && arrival.deliberate && ask;
    return succeed({
      result,
      requestToken: asks ? await enrolment.requestAccess(study, arrival.id) : undefined,
    });
  },
  audit: "not-research",
});

/** Opens a participant's personal link. The value is their id. */
export const resume = action({
  input: z.object({ token: addressPart }),
  permission: anyone,
  async run({ conductor: { enrolment } }, { token }) {
    const key = await enrolment.keyOf(token);
    return key?.approved ? succeed(key.participantId) : unknownLink;
  },
  audit: "not-research",
});

export const readOwnStep = action({
  input: ofParticipant,
  permission: thatParticipant,
  async run({ conductor, rooms, config }, { participant }, { cookies, origin }) {
    const currentStep = await conductor.journey.currentStep(participant);
    if (!currentStep) return noAccess;
    const { screen, language } = currentStep;
    const roomId = screen.kind === "discussion" ? screen.roomId : undefined;
    const token = parse(cookies ?? "")[participantCookie(participant)];
    return succeed({
      currentStep,
      room: roomId ? await catchUp(rooms, roomId, beginning, "participant") : undefined,
      link: `${publicOrigin(config, origin).origin}/resume/${token}`,
      ...wordingIn(language),
    });
  },
  audit: "only-reads",
});

export const saveAnswers = action({
  input: atStep.extend({ answers: z.unknown() }),
  permission: thatParticipant,
  run: ({ conductor }, { participant, step, answers }) =>
    conductor.journey.save(participant, step, answers).then(() => succeed()),
  audit: "not-research",
});

/** `answers` are a page's answers, or whether they consent. */
export const submitStep = action({
  input: atStep.extend({ answers: z.unknown() }),
  permission: thatParticipant,
  run: ({ conductor }, { participant, step, answers }) =>
    conductor.journey.submit(participant, step, answers),
  audit: "not-research",
});

export const confirmPresence = action({
  input: ofParticipant,
  permission: thatParticipant,
  run: ({ conductor }, { participant }) =>
    conductor.lobby.confirm(participant).then(() => succeed()),
  audit: "not-research",
});

export const callResearcher = action({
  input: ofParticipant.extend({ text: z.string().default(""), postSeq: z.int32().optional() }),
  permission: thatParticipant,
  run: ({ conductor }, { participant, text, postSeq }) =>
    conductor.journey.call(participant, text, postSeq).then(() => succeed()),
  audit: "not-research",
});

export const withdraw = action({
  input: ofParticipant,
  permission: thatParticipant,
  run: ({ withdrawals }, { participant }) =>
    withdrawals.withdraw(participant).then(() => succeed()),
  audit: "not-research",
});
