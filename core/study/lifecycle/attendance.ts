import type { Member, Moment, Outage, Tick } from "./state";
import { isPresent } from "./time";

/** Connections that die of one fault are noticed within this time of each other. */
const togetherMs = 30_000;
/** People may really have left together, so an outage that nobody returns from ends after this. */
export const longestOutageMs = 30 * 60_000;
/** A shorter gap is only some pages reloading at the same moment. */
const shortestOutageMs = 6_000;

/** Writes down who has the study open, and notices when people vanish through our fault. */
export function takeAttendance(moment: Moment, tick: Tick): void {
  const { now } = moment;
  const active = moment.people.filter(({ status }) => status === "active");
  const nobodyWasHere = !active.some(isPresent);
  const cutOff: Member[] = [];
  for (const person of active) {
    const attending = tick.here.has(person.id) && !person.away;
    if (attending) beginVisit(person, now);
    else if (isPresent(person) && !tick.unsure) {
      endVisit(person, now);
      if (tick.cutOff.has(person.id)) cutOff.push(person);
    }
  }

  const outage = moment.outages.at(-1);
  if (outage?.to === null) {
    const lostIds = new Set(outage.lost);
    const lost = active.filter(({ id }) => lostIds.has(id));
    const reachable = lost.some(isPresent) || (nobodyWasHere && active.some(isPresent));
    if (reachable || lost.length === 0 || now - outage.from >= longestOutageMs)
      endOutage(moment, outage);
  }
  if (moment.outages.at(-1)?.to === null) return;
  // The phones of a class lock together whenever its host speaks.
  const lost =
    cutOff.length > 0 || moment.design.lobby.hosted ? cutOff : vanishedTogether(moment, active);
  if (lost.length === 0) return;
  const from = lost.reduce((first, person) => Math.min(first, leftAt(person)), now);
  moment.outages = [...moment.outages, { from, to: null, lost: lost.map(({ id }) => id) }];
}

export function beginVisit(person: Member, now: number): void {
  if (!isPresent(person)) person.visits = [...person.visits, [now, null]];
}

export function endVisit(person: Member, now: number): void {
  const [from, to] = person.visits.at(-1) ?? [];
  if (from !== undefined && to === null)
    person.visits = person.visits.with(-1, [from, Math.max(from, now)]);
}

const leftAt = ({ visits }: Member): number => visits.at(-1)?.[1] ?? 0;

/** Everyone, if that is two or more, or at least three who are at least half of those who were here. */
function vanishedTogether({ now, outages }: Moment, active: Member[]): Member[] {
  const since = Math.max(now - togetherMs, outages.at(-1)?.to ?? 0);
  const gone = active.filter((person) => !person.away && leftAt(person) > since);
  const staying = active.filter(isPresent).length;
  return gone.length >= (staying === 0 ? 2 : Math.max(3, staying)) ? gone : [];
}

function endOutage(moment: Moment, { from }: Outage): void {
  const earlier = moment.outages.slice(0, -1);
  moment.outages =
    moment.now - from < shortestOutageMs ? earlier : [...earlier, { from, to: moment.now }];
}
