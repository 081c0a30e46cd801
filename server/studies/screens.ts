import { shuffled } from "@/core/basics/random";
import type { About, EndScreen, LobbyScreen, PageScreen } from "@/core/contract/screens";
import { publicQuestion } from "@/core/study/answers";
import type { Design } from "@/core/study/design";
import type { Ending } from "@/core/study/endings";
import type { Member } from "@/core/study/lifecycle/state";
import type { Clocks } from "@/core/study/lifecycle/time";
import { lobbyMs, opensAt } from "@/core/study/lifecycle/time";
import type { Page } from "@/core/study/pages";
import { codeFor, returnUrl } from "@/core/study/pay";
import type { Plan } from "@/core/study/plan";
import { expectedMinutes } from "@/core/study/plan";
import type { Answers } from "@/core/study/survey";
import { seeded } from "@/server/platform/random";
export function aboutStudy(design: Design, plan: Plan): About {
  const { summary, groupSize, lobby } = design;
  const waitMinutes = groupSize > 1 ? Math.ceil(lobby.waitMinutes) : 0;
  return { summary, groupSize, waitMinutes, minutes: expectedMinutes(design, plan) };
}

export function endScreen(
  design: Design,
  ending: Ending,
  tookPart: boolean,
  outsideId?: string | null,
): EndScreen {
  const code = codeFor(design, ending);
  return {
    kind: "end",
    ending,
    code,
    debrief: (tookPart && design.debrief) || undefined,
    returnUrl: returnUrl(design, ending, outsideId),
    returnSubmission: design.recruit.source === "prolific" && !code,
  };
}

/** Everyone sees a ranking in an order of their own, so that the first order does not bend the answers. */
export function pageScreen(
  { title, text, questions }: Page,
  seed: string,
  saved?: { answers: unknown; savedAt: Date } | null,
): PageScreen {
  const shown = questions
    .map(publicQuestion)
    .map((question) =>
      question.type === "ranking"
        ? { ...question, choices: shuffled(question.choices, seeded(seed, question.name)) }
        : question,
    );
  const answers = (saved?.answers ?? {}) as Answers;
  return {
    kind: "page",
    title,
    text,
    questions: shown,
    answers,
    savedAt: Number(saved?.savedAt ?? 0),
  };
}

export function lobbyScreen(clocks: Clocks, person: Member): LobbyScreen {
  const { design, now } = clocks;
  const { checkEndsAt, ready, away } = person;
  const leftMs = design.lobby.waitMinutes * 60_000 - lobbyMs(clocks, person);
  const until = checkEndsAt ?? Math.max(now, opensAt(design)) + leftMs;
  const inCheck = ready ? "ready" : "check";
  const state = away ? "away" : checkEndsAt ? inCheck : "waiting";
  return { kind: "lobby", state, until, opensAt: opensAt(design) };
}
