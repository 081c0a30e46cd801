import { parse } from "cookie";
import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { participantCookie } from "@/core/contract/cookies";
import { wordingIn } from "@/server/platform/language";
import { newToken } from "@/server/platform/tokens";
import { keyFrom, requestCode } from "@/server/studies/enrolment/enrolment";
import { action, type Caller } from "./action";
import { id, ofParticipant, urlPart } from "./inputs";
import { anyone, thatParticipant } from "./permissions";

// Carrying on in a class from another browser.

const keyHeld = (cookies: Caller["cookies"], participant: string): string | undefined =>
  parse(cookies ?? "")[participantCookie(participant)];

/** For a browser that has come to someone's page without their key. It tells nothing about them. */
export const readSeatClaim = action({
  input: z.object({ participant: urlPart }),
  permission: anyone,
  async run({ seatMoves, conductor }, { participant }, { cookies }) {
    const held = keyHeld(cookies, participant);
    const claim = await seatMoves.claimOn(participant, held);
    if (!claim) return succeed(undefined);
    const { study, waiting, free } = claim;
    return succeed({
      title: study.design.title,
      /** This browser has a seat of its own in the class. */
      own: (await conductor.enrolment.provenByCookies(study, cookies))?.participantId,
      code: waiting && requestCode(waiting),
      /** This browser was refused, or the host has moved the seat to another browser. */
      keptOut: Boolean(held) && !waiting,
      free,
      ticket: newToken(),
      ...wordingIn(study.design.language),
    });
  },
  audit: "only-reads",
});

/** The value is the key for the browser's cookie. */
export const claimSeat = action({
  input: z.object({ participant: urlPart, ticket: urlPart.optional() }),
  permission: anyone,
  async run({ seatMoves, conductor }, { participant, ticket }, { cookies }) {
    const held = keyHeld(cookies, participant);
    const claim = await seatMoves.claimOn(participant, held);
    if (!claim || (await conductor.enrolment.provenByCookies(claim.study, cookies)))
      return fail("This browser cannot take that seat over.", "conflict");
    const token = claim.waiting ? held : keyFrom(ticket, claim.study.id, participant);
    return succeed(await seatMoves.ask(participant, claim, token));
  },
  audit: "not-research",
});

export const answerOtherBrowser = action({
  input: ofParticipant.extend({ key: id, mine: z.boolean() }),
  permission: thatParticipant,
  async run({ seatMoves }, { participant, key, mine }, { cookies }) {
    const others = await seatMoves.toAnswer(participant, keyHeld(cookies, participant));
    if (others.some((other) => other.key === key)) await seatMoves.answer(participant, key, mine);
    return succeed();
  },
  audit: "not-research",
});
