import { parse } from "cookie";
import { z } from "zod";
import { limits } from "@/core/basics/limits";
import type { Failure, RefusalCode } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { storable } from "@/core/basics/text";
import { participantCookie, requestCookie } from "@/core/contract/cookies";
import type { OwnPage } from "@/core/contract/own-page";
import { languageOf, wordingIn } from "@/server/platform/language";
import { newToken } from "@/server/platform/tokens";
import { publicOrigin } from "@/server/platform/urls";
import { tidyName } from "@/server/rooms/own-names";
import { catchUp } from "@/server/rooms/reader";
import { beginning } from "@/server/rooms/store";
import { bearerOf } from "@/server/studies/class/own-names";
import { keyFrom, requestCode } from "@/server/studies/enrolment/enrolment";
import type { Conductor } from "@/server/studies/running/conductor";
import { aboutStudy } from "@/server/studies/screens/screens";
import { action } from "./action";
import { flag, ofParticipant, text, typedAnswers, urlPart } from "./inputs";
import { anyone, noAccess, thatParticipant } from "./permissions";

// What a participant in a study can do outside a room's socket.

const unknownLink = fail("There is no such study.", "not-found");
const atStep = ofParticipant.extend({ step: z.int32() });

export const readStudyEntrance = action({
  input: z.object({ code: urlPart, id: urlPart }),
  permission: anyone,
  async run({ conductor: { enrolment }, clock }, { code, id }, { cookies }) {
    const study = await enrolment.byCode(code);
    if (!study) return unknownLink;
    const { title, language, recruit, lobby } = study.design;
    const token = parse(cookies ?? "")[requestCookie];
    const key = token ? await enrolment.keyOf(token) : undefined;
    // A lab's computer is shared, so its cookies do not say who has come to the link.
    const own =
      recruit.source === "lab" || study.unsureSince
        ? undefined
        : await enrolment.provenByCookies(study, cookies, recruit.source === "open" ? "" : id);
    return succeed({
      title,
      about: aboutStudy(study.design, study.plan, clock.now()),
      source: recruit.source,
      asksName: lobby.ownNames && recruit.source === "open",
      ticket: newToken(),
      shut: await enrolment.shut(study),
      /** The participant whose browser this is. If an outside id is given, it must be theirs. */
      own: own?.participantId,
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
    code: urlPart,
    id: urlPart.optional(),
    submissionId: urlPart.optional(),
    typed: flag,
    name: z
      .string()
      .overwrite((typed) => storable(typed.slice(0, 200)))
      .optional(),
    ticket: urlPart.optional(),
    /** If they started in another browser, ask for this one to be let in. */
    ask: flag,
  }),
  permission: anyone,
  async run(
    { conductor: { enrolment }, seatMoves, db },
    { code, ask, ...arrival },
    { cookies, ip },
  ) {
    const study = await enrolment.byCode(code);
    if (!study) return unknownLink;
    let result = await enrolment.arrive(study, { ...arrival, cookies, ip });
    if (result === "name-taken" && ask) {
      const participantId = (await bearerOf(db, study.id, tidyName(arrival.name))) ?? "";
      const claim = await seatMoves.claimOn(participantId);
      const key = keyFrom(arrival.ticket, study.id, participantId);
      if (claim) result = { participantId, token: await seatMoves.ask(participantId, claim, key) };
    }
    const asks = result === "elsewhere" && ask;
    return succeed({
      result:
        typeof result === "string"
          ? result
          : {
              ...result,
              signedOut: await enrolment.sharingComputerWith(result.participantId, cookies),
            },
      requestToken: asks ? await enrolment.requestAccess(study, arrival.id) : undefined,
    });
  },
  audit: "not-research",
});

/** Opens a participant's personal link. A preview may do that too, so someone who was dropped must still ask to come back. */
export const resume = action({
  input: z.object({ token: urlPart }),
  permission: anyone,
  async run({ conductor: { enrolment } }, { token }, { cookies }) {
    const key = await enrolment.keyOf(token);
    if (!key?.approved) return unknownLink;
    return succeed({
      participantId: key.participantId,
      signedOut: await enrolment.sharingComputerWith(key.participantId, cookies),
    });
  },
  audit: "only-reads",
});

export const readOwnStep = action({
  input: ofParticipant,
  permission: thatParticipant,
  async run(
    { conductor, rooms, config, seatMoves, lastRounds },
    { participant },
    { cookies, origin },
  ) {
    const currentStep = await conductor.journey.currentStep(participant);
    if (!currentStep) return noAccess;
    const { screen, language } = currentStep;
    const roomId = screen.kind === "discussion" ? screen.roomId : undefined;
    const token = parse(cookies ?? "")[participantCookie(participant)];
    const others = currentStep.inClass ? await seatMoves.toAnswer(participant, token) : [];
    const page: OwnPage = {
      id: participant,
      currentStep,
      help: await conductor.help.messages(participant),
      room: roomId ? await catchUp(rooms, roomId, beginning, "participant") : undefined,
      link: `${publicOrigin(config, origin).origin}/resume/${token}`,
      lastRound: screen.kind === "end" ? await lastRounds.forVoter(participant) : undefined,
      otherBrowsers: others.map((other) => ({ ...other, code: requestCode(other.key) })),
    };
    return succeed({ page, ...wordingIn(language) });
  },
  audit: "only-reads",
});

export const saveAnswers = action({
  input: atStep.extend({ answers: typedAnswers }),
  permission: thatParticipant,
  run: ({ conductor }, { participant, step, answers }) =>
    conductor.journey.save(participant, step, answers),
  audit: "not-research",
});

/** `answers` are a page's answers, or whether they consent. `edited` names those not yet saved. */
export const submitStep = action({
  input: atStep.extend({ answers: typedAnswers, edited: z.array(z.string()).max(100).optional() }),
  permission: thatParticipant,
  run: ({ conductor }, { participant, step, answers, edited }) =>
    conductor.journey.submit(participant, step, answers, edited),
  audit: "not-research",
});

export const confirmPresence = action({
  input: ofParticipant,
  permission: thatParticipant,
  run: ({ conductor }, { participant }) =>
    conductor.journey.confirm(participant).then(() => succeed()),
  audit: "not-research",
});

/** Asks for their place back, after being dropped before they had a group. */
export const comeBack = action({
  input: ofParticipant,
  permission: thatParticipant,
  async run({ conductor }, { participant }) {
    const shut = await conductor.enrolment.comeBack(participant);
    return shut ? refusalFor(conductor, participant, `study.begin.${shut}`, "conflict") : succeed();
  },
  audit: "not-research",
});

export const callResearcher = action({
  input: ofParticipant.extend({
    text: text(limits.reasonChars).trim().default(""),
    postSeq: z.int32().optional(),
  }),
  permission: thatParticipant,
  async run({ conductor }, input) {
    const { participant } = input;
    const refusal = await conductor.help.call(
      participant,
      input.text,
      await conductor.journey.roomOf(participant),
      input.postSeq,
    );
    return refusal
      ? refusalFor(conductor, participant, "study.help.tooMany", "throttled")
      : succeed();
  },
  audit: "not-research",
});

export const markRepliesRead = action({
  input: ofParticipant,
  permission: thatParticipant,
  run: ({ conductor }, { participant }) =>
    conductor.help.markRead(participant).then(() => succeed()),
  audit: "not-research",
});

export const withdraw = action({
  input: ofParticipant.extend({ giveUpPay: flag }),
  permission: thatParticipant,
  run: ({ withdrawals }, { participant, giveUpPay }) =>
    withdrawals.withdraw(participant, { giveUpPay }).then(() => succeed()),
  audit: "not-research",
});

/** The value is the study's code, for the next person. The door removes the cookie. */
export const handOver = action({
  input: ofParticipant,
  permission: thatParticipant,
  async run({ conductor, studies }, { participant }) {
    const { id = "" } = (await conductor.journey.studyOf(participant)) ?? {};
    const study = await studies.find(id);
    return study?.design.recruit.source === "lab" ? succeed(study.code) : unknownLink;
  },
  audit: "only-reads",
});

async function refusalFor(
  conductor: Conductor,
  participant: string,
  key: string,
  code: RefusalCode,
): Promise<Failure> {
  const study = await conductor.journey.studyOf(participant);
  return fail(languageOf(study?.design.language ?? "en").ui(key), code);
}
