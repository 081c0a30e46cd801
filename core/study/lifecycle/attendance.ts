import type { Moment } from "./moment";
import type { Excuse, Member, Tick } from "./state";
import { isAtConsent } from "./state";
import { absentSince, isPresent, runsOut } from "./time";

/** Connections that die of one fault are noticed within this time of each other. */
const togetherMs = 30_000;
/** Someone who was cut off may since have left for good, so an excuse lasts no longer than this. */
export const longestOutageMs = 30 * 60_000;
/** An absence shorter than this is only a page reconnecting to another node, and needs no excuse. */
const shortestExcuseMs = 6_000;

/** Writes down who has the study open, and excuses those whose absence is not their own doing. */
export function takeAttendance(moment: Moment, tick: Tick): void {
  const { now } = moment;
  const active = moment.people.filter(({ status }) => status === "active");
  let someoneVanished = false;
  for (const person of active) {
    if (tick.here.has(person.id) && !person.away) beginVisit(person, now);
    else if (isPresent(person) && !tick.warmingUp) {
      const from = cutOffSince(moment, tick, person);
      endVisit(person, now);
      if (from !== undefined) excuse(moment, person, cutOff(from, now));
      someoneVanished ||= tick.partings.get(person.id) === "vanished";
    }
    if (!isPresent(person)) followRequest(moment, tick, person);
  }
  if (!someoneVanished || moment.pacing.inOnePlace) return;
  for (const person of vanishedTogether(moment, tick, active))
    excuse(moment, person, cutOff(absentSince(person), now));
}

function beginVisit(person: Member, now: number): void {
  if (isPresent(person)) return;
  person.visits = [...person.visits, [now, null]];
  endExcuse(person, now);
}

export function endVisit(person: Member, now: number): void {
  const [from, to] = person.visits.at(-1) ?? [];
  if (from !== undefined && to === null)
    person.visits = person.visits.with(-1, [from, Math.max(from, now)]);
}

export function isExcused(moment: Moment, { excuses }: Member): boolean {
  return !runsOut(moment, (excuses.at(-1)?.to ?? 0) - moment.now);
}

function cutOff(from: number, now: number): Excuse {
  return { from, to: now + longestOutageMs, why: "cut-off" };
}

function excuse(moment: Moment, person: Member, given: Excuse): void {
  if (given.to > moment.now && !isExcused(moment, person))
    person.excuses = [...person.excuses, given];
}

export function endExcuse(person: Member, now: number): void {
  const last = person.excuses.at(-1);
  if (!last || last.to <= now) return;
  const earlier = person.excuses.slice(0, -1);
  person.excuses =
    now - last.from < shortestExcuseMs ? earlier : [...earlier, { ...last, to: now }];
}

/** For someone who has just been found missing: when a server's fault cut them off, if one did. */
function cutOffSince(
  { serverOutages, now }: Moment,
  { partings }: Tick,
  { id, visits }: Member,
): number | undefined {
  if (partings.get(id) === "goodbye") return undefined;
  const down = serverOutages.at(-1);
  const cameAt = visits.at(-1)?.[0] ?? now;
  if (down && cameAt <= down.from && now - (down.to ?? now) < togetherMs) return down.from;
  return partings.get(id) === "cut-off" ? now : undefined;
}

/**
 * No node sees a proxy or a network fail. Its only sign is that pages fall silent together: all of
 * them, if that is two or more, or at least three that are at least half of those that were open.
 */
function vanishedTogether({ plan, now }: Moment, { partings }: Tick, active: Member[]): Member[] {
  const gone = active.filter(
    (person) =>
      partings.get(person.id) === "vanished" &&
      (person.visits.at(-1)?.[1] ?? 0) > now - togetherMs &&
      !person.away &&
      !isAtConsent(person, plan),
  );
  const staying = active.filter(isPresent).length;
  return gone.length >= (staying === 0 ? 2 : Math.max(3, staying)) ? gone : [];
}

/**
 * A request to change device excuses the whole absence so far, so that a full grace period is left
 * once it is answered.
 */
function followRequest(moment: Moment, { asking }: Tick, person: Member): void {
  const from = absentSince(person);
  if (asking.has(person.id))
    excuse(moment, person, { from, to: from + longestOutageMs, why: "request" });
  else if (person.excuses.at(-1)?.why === "request") endExcuse(person, moment.now);
}
