import { byKey } from "@/core/basics/collections";
import { shuffled } from "@/core/basics/random";
import { sizeRange } from "@/core/study/group-size";
import type { Candidate } from "@/core/study/matching";
import { inSeatOrder, matchGroups, meetsRules, nextCell } from "@/core/study/matching";
import { meetingAfter } from "@/core/study/plan";
import { endVisit } from "./attendance";
import type { Moment } from "./moment";
import type { GroupState, Member, Tick } from "./state";
import { isInLobby, noCheck } from "./state";
import { end, leaveLobby, moveOn } from "./steps";
import { countedMs, lobbyMs, opensAt, runsOut } from "./time";
/** Turns people who are waiting into groups, by way of a ready check. */
export function runLobby(moment: Moment, tick: Tick): void {
  const { design, plan, now } = moment;
  if (!runsOut(moment, opensAt(design) - now)) return;
  const waiting = moment.people
    .filter((person) => isInLobby(person, plan))
    .sort((a, b) => (a.lobbyAt ?? 0) - (b.lobbyAt ?? 0));
  const checks = byKey(
    waiting.filter(({ checkId }) => checkId),
    ({ checkId }) => checkId,
  );
  const free = waiting.filter(({ id, checkId, away }) => !checkId && !away && tick.here.has(id));

  if (tick.mayMatch) openChecks(moment, tick, free);
  // Only someone whose page is open is sent away for want of a group, so that they see why.
  for (const person of free) {
    const leftMs = design.lobby.waitMinutes * 60_000 - lobbyMs(moment, person);
    if (!person.checkId && runsOut(moment, leftMs)) end(moment, person, "no-group");
  }
  let { formed } = tick;
  for (const people of checks.values()) {
    const group = settleCheck(moment, { ...tick, formed }, people);
    if (!group) continue;
    const inCells = formed.inCells.map((count, cell) => count + Number(cell === group.cell));
    formed = { total: group.number, inCells };
  }
}

function candidates(moment: Moment, { traits }: Tick, people: Member[]): Candidate[] {
  const patienceMs = moment.design.lobby.relaxMinutes * 60_000;
  return people.map((person) => ({
    id: person.id,
    traits: traits.get(person.id) ?? {},
    impatient: runsOut(moment, patienceMs - lobbyMs(moment, person)),
  }));
}

function openChecks(moment: Moment, tick: Tick, free: Member[]): void {
  const { lobby } = moment.design;
  const groupSize = sizeRange(moment.design.groupSize).min;
  if (free.length < groupSize) return;
  const byId = new Map(free.map((person) => [person.id, person]));
  for (const group of matchGroups(candidates(moment, tick, free), groupSize, lobby)) {
    const check = { checkId: moment.newId(), checkEndsAt: moment.now + lobby.readySec * 1000 };
    for (const { id } of group) Object.assign(byId.get(id) as Member, check);
  }
}

/** Returns the group, if the check has formed one. */
function settleCheck(moment: Moment, tick: Tick, people: Member[]): GroupState | undefined {
  const { design, now } = moment;
  const whole = people.length === design.groupSize;
  if (whole && people.every(({ id, ready }) => ready && tick.here.has(id)))
    return formGroup(moment, tick, people);
  const endsAt = people[0]?.checkEndsAt ?? 0;
  if (whole && !runsOut(moment, endsAt - now)) return undefined;
  // Nobody is blamed for a check that an outage or their excuse cut into, or that ended early as someone left.
  const fullMs = design.lobby.readySec * 1000;
  for (const person of people) {
    const hadMs = countedMs(moment, endsAt - fullMs, Math.min(now, endsAt), person.excuses);
    person.away = hadMs >= fullMs && !person.ready;
    if (person.away) endVisit(person, now);
    Object.assign(person, noCheck);
  }
  return undefined;
}

function formGroup(moment: Moment, tick: Tick, people: Member[]): GroupState {
  const { design, now, random } = moment;
  const { seed } = design.assignment;
  const { formed } = tick;
  const cell = nextCell(formed.inCells, (block) => random("block", seed, block));
  const members = candidates(moment, tick, people);
  const meeting = meetingAfter(moment.plan, 0, cell);
  const group: GroupState = {
    id: moment.newId(),
    number: formed.total + 1,
    cell,
    status: meeting ? "active" : "finished",
    meeting: meeting ?? 1,
    relaxed: !meetsRules(members, design.lobby),
    formedAt: now,
    gatheringSince: null,
    holds: [],
  };
  moment.groups.push(group);
  const drawn = shuffled(members, random("places", seed, group.number));
  for (const [place, { id }] of inSeatOrder(drawn, design.lobby).entries()) {
    const person = people.find((each) => each.id === id) as Member;
    leaveLobby(moment, person);
    Object.assign(person, { groupId: group.id, place, movedAt: now });
    moveOn(moment, person, group);
  }
  return group;
}
