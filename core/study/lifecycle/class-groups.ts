import { byKey } from "@/core/basics/collections";
import { limits } from "@/core/basics/limits";
import { shuffled } from "@/core/basics/random";
import { groupCount, sizeRange } from "@/core/study/group-size";
import type { Moment } from "./moment";
import type { GroupState, Member, Tick } from "./state";
import { isInLobby } from "./state";
import { endWaitForOthers, leaveLobby, moveOn } from "./steps";
import { isPresent } from "./time";

// How the people of a class are put in groups. Nobody is ever left over.

export function membersOf({ people }: Pick<Moment, "people">, { id }: GroupState): Member[] {
  return people.filter(({ status, groupId }) => status === "active" && groupId === id);
}

export function join(moment: Moment, person: Member, group: GroupState): void {
  const former = moment.groups.find(({ id }) => id === person.groupId);
  if (former) endWaitForOthers(moment, person, former);
  // The first free place, so that whoever fills a gap gets the brief that is missing.
  const taken = new Set(membersOf(moment, group).map(({ place }) => place));
  let place = 0;
  while (taken.has(place)) place++;
  const wasInLobby = isInLobby(person, moment.plan);
  leaveLobby(moment, person);
  Object.assign(person, { groupId: group.id, place });
  if (!wasInLobby) return;
  person.movedAt = moment.now;
  moveOn(moment, person, group);
}

/**
 * Deals people into new groups like cards. Former companions lie together in the pack, and so do
 * those whose page is closed, which spreads both over the groups.
 */
export function deal(moment: Moment, people: Member[], meeting: number): void {
  const { design, now, random } = moment;
  const before = moment.groups.reduce((most, { number }) => Math.max(most, number), 0);
  const count = groupCount(people.length, sizeRange(design.groupSize));
  const groups = Array.from(
    { length: count },
    (_, index): GroupState => ({
      id: moment.newId(),
      number: before + index + 1,
      cell: 0,
      status: "active",
      meeting,
      relaxed: false,
      formedAt: now,
      gatheringSince: null,
      holds: [],
    }),
  );
  moment.groups.push(...groups);
  const drawn = shuffled(people, random("class", design.assignment.seed, before));
  const pack = [...byKey(drawn, ({ groupId }) => groupId).values()]
    .flat()
    .sort((a, b) => Number(isPresent(b)) - Number(isPresent(a)));
  for (const [index, person] of pack.entries())
    join(moment, person, groups[index % count] as GroupState);
}

/**
 * Latecomers fill the free places, smallest group first. The rest make new groups if they are
 * enough, and otherwise go over the usual size, since that is better than sitting alone.
 */
export function placeLatecomers(
  moment: Moment,
  latecomers: Member[],
  meeting: number,
  { meetings }: Pick<Tick, "meetings">,
): void {
  const { min, max } = sizeRange(moment.design.groupSize);
  const waiting = [...latecomers];
  if (waiting.length === 0) return;
  const open = moment.groups
    .filter(({ status }) => status === "active")
    .map((group) => {
      const members = membersOf(moment, group);
      // A room keeps the seats of those who have gone.
      const seats = new Set([
        ...(meetings.get(group.id)?.seats ?? []),
        ...members.map(({ id }) => id),
      ]);
      return { group, size: members.length, spare: limits.roomPeople - seats.size };
    });
  const fillTo = (most: number): void => {
    while (waiting.length > 0) {
      const [smallest] = open
        .filter(({ size, spare }) => size < most && spare > 0)
        .sort((a, b) => a.size - b.size);
      if (!smallest) return;
      join(moment, waiting.shift() as Member, smallest.group);
      smallest.size++;
      smallest.spare--;
    }
  };
  fillTo(max);
  if (waiting.length < min) fillTo(2 * max);
  deal(moment, waiting, meeting);
}
