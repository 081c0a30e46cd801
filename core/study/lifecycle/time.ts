import type { Design } from "@/core/study/design";
import type { Clocks, Moment } from "./moment";
import type { Excuse, GroupState, Member, Outage } from "./state";
import { isInLobby } from "./state";

// Every clock that counts against a person is read here, from their visits, their excuses and the outages.

type Waiter = Pick<Member, "visits" | "lobbyAt">;
type Span = [from: number, to: number];

/** Pages reconnect within seconds of an outage. One that takes longer than this had been closed. */
const reconnectMs = 60_000;
/** A visit outlives an outage by up to this long even if its page is gone: see `Tick.warmingUp`. */
const lingerMs = 15_000;

/** Everyone's outages and any of one person's or group's `own`, in order of time, with those that overlap joined. */
export function downtime(
  { outages, serverOutages, now }: Omit<Clocks, "design" | "plan">,
  own: Outage[] = [],
): Span[] {
  const spans: Span[] = [];
  const all = [...outages, ...serverOutages, ...own];
  for (const { from, to } of all.sort((a, b) => a.from - b.from)) {
    const last = spans.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to ?? now);
    else spans.push([from, to ?? now]);
  }
  return spans;
}

const overlap = (a: Span, b: Span): number =>
  Math.max(0, Math.min(a[1], b[1]) - Math.max(a[0], b[0]));

/** The time between two moments, less the `downtime`. */
export function countedMs(clocks: Clocks, from: number, to: number, own?: Outage[]): number {
  const held = downtime(clocks, own).reduce((total, span) => total + overlap(span, [from, to]), 0);
  return Math.max(0, to - from - held);
}

/** Whether a limit has been reached. If it has not, this makes the study due when it could be. */
export function runsOut(moment: Moment, leftMs: number): boolean {
  if (leftMs > 0) moment.dueAt = Math.min(moment.dueAt, moment.now + leftMs);
  return leftMs <= 0;
}

/** The times that someone was cut off by a fault. */
export function outagesOf({ excuses }: Pick<Member, "excuses">): Excuse[] {
  return excuses.filter(({ why }) => why === "cut-off");
}

export function isPresent({ visits }: Pick<Member, "visits">): boolean {
  return visits.at(-1)?.[1] === null;
}

export function opensAt({ lobby }: Design): number {
  // biome-ignore lint/style/noRestrictedGlobals: parsing a time reads no clock
  return lobby.opensAt ? Date.parse(lobby.opensAt) : 0;
}

export function absentSince({ visits, movedAt }: Member): number {
  return Math.max(visits.at(-1)?.[1] ?? 0, movedAt);
}

/** How long someone has been away with no excuse. Nobody need be in the lobby before it opens. */
export function absentMs(clocks: Clocks, person: Member, excuses = person.excuses): number {
  if (isPresent(person)) return 0;
  const expectedFrom = isInLobby(person, clocks.plan) ? opensAt(clocks.design) : 0;
  return countedMs(clocks, Math.max(absentSince(person), expectedFrom), clocks.now, excuses);
}

const waitBegan = ({ design }: Clocks, { lobbyAt }: Waiter): number =>
  Math.max(lobbyAt ?? Infinity, opensAt(design));

/** How long someone in the lobby has had it open. The wait limit runs on this. */
export function lobbyMs(clocks: Clocks, person: Waiter): number {
  const began = waitBegan(clocks, person);
  return person.visits.reduce(
    (total, [from, to]) => total + countedMs(clocks, Math.max(from, began), to ?? clocks.now),
    0,
  );
}

/** How long someone had the study open and working between two moments. A wait is paid for this. */
export function connectedMs(
  clocks: Clocks,
  { visits }: Pick<Member, "visits">,
  start: number,
  end: number = clocks.now,
): number {
  // A visit runs on while no server is up, but breaks off when only some people are cut off.
  const servers = { ...clocks, outages: [] };
  return visits.reduce(
    (total, [from, to]) =>
      total + countedMs(servers, Math.max(from, start), Math.min(to ?? end, end)),
    0,
  );
}

/** The part of their present wait in the lobby that is paid. */
export function paidWaitMs(clocks: Clocks, person: Waiter): number {
  return connectedMs(clocks, person, waitBegan(clocks, person));
}

/** The time that someone lost, at any step, to the outages that they sat through: for each, up to the wait limit. */
export function lostMs(clocks: Clocks, person: Member): number {
  const { visits, lobbyAt } = person;
  const satThrough = downtime(clocks, outagesOf(person)).filter(
    ([start, end]) =>
      visits.some(([from, to]) => from <= start && (to ?? Infinity) >= start) &&
      visits.some(([from, to]) => from < end + reconnectMs && (to ?? Infinity) > end + lingerMs),
  );
  const most = clocks.design.lobby.waitMinutes * 60_000;
  return satThrough.reduce((total, [start, end]) => {
    // Nobody need be in the lobby before it opens.
    const from = start >= (lobbyAt ?? Infinity) ? Math.max(start, opensAt(clocks.design)) : start;
    const lost = end - from - connectedMs(clocks, person, from, end);
    return total + Math.min(most, Math.max(0, lost));
  }, 0);
}

/** All of someone's paid waiting, with any wait in the lobby that is still going on. */
export function totalWaitMs(
  clocks: Clocks,
  person: Waiter & Pick<Member, "status" | "step" | "waitedMs">,
): number {
  return person.waitedMs + (isInLobby(person, clocks.plan) ? paidWaitMs(clocks, person) : 0);
}

/** When a group will start without those who are not ready, if it is waiting for any. */
export function gatheringEndsAt(
  clocks: Clocks,
  { gatheringSince, holds }: GroupState,
): number | undefined {
  if (gatheringSince === null) return undefined;
  const { design, now } = clocks;
  return (
    now + design.dropout.gatherMinutes * 60_000 - countedMs(clocks, gatheringSince, now, holds)
  );
}
