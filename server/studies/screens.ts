import type { About, EndScreen, LobbyScreen } from "@/core/contract/screens";
import type { Design } from "@/core/study/design";
import { expectedMinutes } from "@/core/study/duration";
import type { Ending } from "@/core/study/endings";
import { sizeRange } from "@/core/study/group-size";
import type { Member } from "@/core/study/lifecycle/state";
import type { Clocks } from "@/core/study/lifecycle/time";
import { lobbyMs, opensAt } from "@/core/study/lifecycle/time";
import { codeFor, returnUrl } from "@/core/study/pay";
import type { Plan } from "@/core/study/plan";

export function aboutStudy(design: Design, plan: Plan, now: number): About {
  const { summary, lobby } = design;
  const { min: groupSize, max } = sizeRange(design.groupSize);
  const largestGroup = lobby.hosted ? max : undefined;
  const waitMinutes = groupSize > 1 && !lobby.hosted ? Math.ceil(lobby.waitMinutes) : 0;
  const minutes = expectedMinutes(design, plan);
  const startsAt = !lobby.hosted && opensAt(design) > now ? opensAt(design) : undefined;
  const silent = plan.cells.filter((cell) =>
    cell.every(({ condition }) => condition.skipDiscussion),
  );
  const chat =
    silent.length === 0 ? undefined : silent.length < plan.cells.length ? "maybe" : "never";
  return { summary, groupSize, largestGroup, chat, waitMinutes, minutes, startsAt };
}

/** What a last page gives someone to take back to where they were recruited, for this ending. */
export function wayBack(
  design: Design,
  ending: Ending,
  outsideId?: string | null,
): Pick<EndScreen, "code" | "returnUrl" | "grantsCredit" | "returnSubmission"> {
  const { source } = design.recruit;
  const code = codeFor(design, ending);
  const url = returnUrl(design, ending, outsideId);
  return {
    code,
    returnUrl: url,
    grantsCredit: source === "sona" && Boolean(url),
    returnSubmission: source === "prolific" && !code,
  };
}

export function lobbyScreen(clocks: Clocks, person: Member): LobbyScreen {
  const { design, now } = clocks;
  if (design.lobby.hosted)
    return { kind: "lobby", state: "waiting", until: now, opensAt: 0, hosted: { begun: false } };
  const { checkEndsAt, ready, away } = person;
  const leftMs = design.lobby.waitMinutes * 60_000 - lobbyMs(clocks, person);
  const until = checkEndsAt ?? Math.max(now, opensAt(design)) + leftMs;
  const inCheck = ready ? "ready" : "check";
  const state = away ? "away" : checkEndsAt ? inCheck : "waiting";
  return { kind: "lobby", state, until, opensAt: opensAt(design) };
}
