import type { About, EndScreen, LobbyScreen } from "@/core/contract/screens";
import type { Design } from "@/core/study/design";
import { expectedMinutes } from "@/core/study/duration";
import type { Ending } from "@/core/study/endings";
import { sizeRange } from "@/core/study/group-size";
import type { Clocks } from "@/core/study/lifecycle/moment";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { Member } from "@/core/study/lifecycle/state";
import { lobbyMs, opensAt } from "@/core/study/lifecycle/time";
import { codeFor, returnUrl } from "@/core/study/pay";
import type { Plan } from "@/core/study/plan";

export function aboutStudy(design: Design, plan: Plan, now: number): About {
  const { summary, lobby } = design;
  const { min: groupSize, max } = sizeRange(design.groupSize);
  const minutes = expectedMinutes(design, plan);
  const silent = plan.cells.filter((cell) =>
    cell.every(({ condition }) => condition.skipDiscussion),
  );
  const chat =
    silent.length === 0 ? undefined : silent.length < plan.cells.length ? "maybe" : "never";
  const about = { summary, groupSize, chat, minutes } as const;
  if (pacingOf(design).by === "host") return { ...about, largestGroup: max, waitMinutes: 0 };
  const waitMinutes = groupSize > 1 ? Math.ceil(lobby.waitMinutes) : 0;
  return { ...about, waitMinutes, startsAt: opensAt(design) > now ? opensAt(design) : undefined };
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
  if (pacingOf(design).by === "host")
    return { kind: "lobby", state: "waiting", until: now, opensAt: 0, host: { begun: false } };
  const { checkEndsAt, ready, away } = person;
  const leftMs = design.lobby.waitMinutes * 60_000 - lobbyMs(clocks, person);
  const until = checkEndsAt ?? Math.max(now, opensAt(design)) + leftMs;
  const inCheck = ready ? "ready" : "check";
  const state = away ? "away" : checkEndsAt ? inCheck : "waiting";
  return { kind: "lobby", state, until, opensAt: opensAt(design) };
}
