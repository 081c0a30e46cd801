import { expect, test } from "vitest";
import { byKey } from "@/core/basics/collections";
import { pick } from "@/core/basics/random";
import { groupCount, sizeRange } from "@/core/study/group-size";
import { advance } from "@/core/study/lifecycle/advance";
import { byHost } from "@/core/study/lifecycle/by-host";
import { isUnderWay, questionOf } from "@/core/study/lifecycle/class";
import { membersOf } from "@/core/study/lifecycle/class-groups";
import { wasMoved } from "@/core/study/lifecycle/host";
import {
  groupIn,
  groupsOf,
  isAtConsent,
  isAtDoor,
  mayComeBack,
  newMember,
} from "@/core/study/lifecycle/state";
import { planOf } from "@/core/study/plan";
import { languageOf } from "@/server/platform/language";
import { seeded } from "@/server/platform/random";
import { parseDesign } from "@/server/studies/read-design";
import { frozen } from "../support/frozen";
import { presetDesign } from "../support/study";

// A seeded world drives a class with latecomers, locked phones, people who press nothing, and a
// host who clicks everything at any time.

const stepMs = 10_000;
const roomMs = 240_000;
const survey = [{ title: "S", questions: [{ name: "q", type: "text", title: "Q" }] }];

function world(seed, changes = {}) {
  const random = seeded("class", seed);
  const { value: design } = parseDesign({
    ...presetDesign("class"),
    groupSize: pick([2, "2-3", "4-5", 8], random),
    topics: [{ question: "A", material: "M" }, "B", { question: "C", material: "M" }],
    assignment: { conditions: "between", rounds: 3, topicOrder: "fixed" },
    consent: pick(["", "Do you agree?"], random),
    afterEachRound: pick([[], survey], random),
    lobby: { hosted: true, regroup: seed % 2 === 0 },
    ...changes,
  });
  const plan = planOf(design, languageOf("en").catalogue.ui.study);
  let ids = 0;
  const rules = { design, plan, serverOutages: [], newId: () => `id${ids++}`, random: seeded };
  const state = { people: [], groups: [], outages: [], endedAt: null };
  return { random, rules, state, now: 1e12, people: new Map(), rooms: new Map(), seen: new Set() };
}

function happen(w, happening) {
  const next = advance(frozen(w.state), frozen(happening), w.now, w.rules);
  if (typeof next !== "string") w.state = next;
  return typeof next === "string" ? next : undefined;
}

/** Rooms do as the server would have them. */
function tick(w, here) {
  const meetings = new Map();
  for (const group of w.state.groups.filter(({ status }) => status === "active")) {
    const { id, meeting } = group;
    const room = w.rooms.get(`${id} ${meeting}`) ?? { id, meeting, seats: [], openedAt: w.now };
    w.rooms.set(`${id} ${meeting}`, room);
    const members = membersOf(w.state, group);
    if (byHost.closes(group, members, w.state)) room.endsAt = w.now;
    if (!(w.now >= room.endsAt)) {
      const atDoor = members.filter((p) => byHost.seats(p) && isAtDoor(p, group, w.rules.plan));
      room.seats = [...new Set([...room.seats, ...atDoor.map((p) => p.id)])];
      if (!room.begun && byHost.begins({ ...w.rules, outages: [], now: w.now }, group, members))
        Object.assign(room, { begun: true, endsAt: w.now + roomMs });
      // How long each of those who are ready has waited for the clock, without a break.
      room.waited = new Map(
        (room.begun ? [] : atDoor).map((p) => [p.id, (room.waited?.get(p.id) ?? 0) + stepMs]),
      );
      expect(Math.max(0, ...room.waited.values())).toBeLessThanOrEqual(
        w.rules.design.dropout.gatherMinutes * 60_000 + 2 * stepMs,
      );
    }
    const [open, closed] = room.begun ? ["running", "held"] : ["waiting", "abandoned"];
    meetings.set(id, { meeting, seats: room.seats, status: w.now >= room.endsAt ? closed : open });
  }
  const partings = new Map(w.state.people.map(({ id }) => [id, "vanished"]));
  happen(w, { type: "tick", here, partings, asking: new Set(), warmingUp: false, meetings });
}

function move(w, was, group) {
  const { plan, design } = w.rules;
  const refusal = happen(w, { type: "moved", id: was.id, groupId: group.id });
  w.seen.add(refusal ?? "moved");
  const isTalking = group.status === "active";
  const canGo = ["active", "completed"].includes(was.status) && was.step >= plan.lobbyStep;
  if (canGo && isTalking && !w.state.endedAt) expect(refusal).toBeUndefined();
  if (refusal || was.groupId === group.id) return;
  const is = w.state.people.find(({ id }) => id === was.id);
  expect(is).toMatchObject({ status: "active", groupId: group.id });
  expect(is.memberships.slice(0, was.memberships.length)).toEqual(was.memberships);
  if (
    was.memberships.at(-1)?.round === group.meeting &&
    (isTalking || was.memberships.at(-1).groupId !== group.id)
  )
    expect(wasMoved(design, is)).toBe(true);
  if (!isTalking) return void w.seen.add("moved for the next question");
  const door = plan.meetings[group.meeting - 1];
  expect(is.step).toBeLessThanOrEqual(door);
  expect(groupIn(is, group.meeting)).toBe(group.id);
  if (was.step > door) w.seen.add(`moved back from ${was.status}`);
}

function host(w, turn) {
  const { random, state } = w;
  const question = questionOf(state);
  if (turn > 10 && random() < 0.15) {
    const act = { type: "question-started", question: question + 1 };
    if (!happen(w, act)) {
      const once = w.state;
      happen(w, act);
      expect(w.state).toEqual(once);
    }
  }
  if (state.groups.length > 0 && random() < 0.2) {
    move(w, pick(state.people, random), pick(state.groups.slice(-6), random));
  }
  for (const room of w.rooms.values())
    if (!room.endsAt && w.now - room.openedAt > 2 * roomMs) room.endsAt = w.now;
  if (random() < 0.002) happen(w, { type: "class-ended" });
}

function play(w) {
  const { random, rules } = w;
  for (let turn = 0; turn < 150 || w.state.people.some((p) => p.status === "active"); turn++) {
    expect(turn).toBeLessThan(1_000);
    w.now += w.state.endedAt ? 20 * stepMs : stepMs;
    if (!w.state.endedAt && random() < (turn < 15 ? 0.8 : 0.06)) {
      const id = `person${turn}`;
      w.state = { ...w.state, people: [...w.state.people, newMember(id, w.now)] };
      const quitsAt = turn > 0 && random() < 0.15 ? turn + random() * 80 : Infinity;
      w.people.set(id, { speed: pick([0, 0.1, 0.9], random), quitsAt, lockedUntil: 0 });
    }
    const here = new Set();
    for (const member of w.state.people.filter((p) => p.status === "active" || mayComeBack(p))) {
      const person = w.people.get(member.id);
      if (random() < 0.01) person.lockedUntil = turn + 30;
      if (turn >= person.quitsAt || turn < person.lockedUntil) continue;
      // A page that lost its place before consent asks for it back.
      if (mayComeBack(member) && !w.state.endedAt) happen(w, { type: "reinstated", id: member.id });
      here.add(member.id);
      const { kind, meeting, page } = rules.plan.steps[member.step];
      const room = w.rooms.get(`${groupIn(member, meeting)} ${meeting}`);
      const mayLeave =
        kind !== "discussion" || (room?.seats.includes(member.id) && w.now >= room.endsAt);
      // Even the idlest give consent and answer questions in the end.
      const must = kind === "consent" || page?.questions.length > 0;
      if (random() < 0.0005) happen(w, { type: "ended", id: member.id, ending: "removed" });
      else if (mayLeave && random() < (must ? 0.5 : person.speed))
        happen(w, { type: "finished-step", id: member.id, step: member.step });
    }
    host(w, turn);
    const before = w.state;
    tick(w, here);
    check(w, here, before);
  }
}

function check({ state, rules, seen }, here, before) {
  const question = questionOf(state);
  const wrong = state.people.filter((person, index) => {
    // Nobody is carried past the reading page of the question that the class is on.
    const reading = rules.plan.meetings[question - 1] - 1;
    const hasMaterial = rules.design.topics[question - 1]?.material;
    const skipped =
      before.people[index].step < reading && isAtDoor(person, { meeting: question }, rules.plan);
    if (skipped && hasMaterial) return true;
    if (person.status === "dropped" && isAtConsent(person, rules.plan)) return false;
    if (
      !state.endedAt &&
      !["active", "removed", "completed", "left-behind"].includes(person.status)
    )
      return true;
    if (person.status !== "active" || state.endedAt) return false;
    if (person.away) seen.add("away");
    if (groupsOf(person).length > 2) seen.add("several groups");
    const group = state.groups.find(({ id }) => id === person.groupId);
    const due = isUnderWay(state) && here.has(person.id) && person.step >= rules.plan.lobbyStep;
    return due && group?.meeting !== question;
  });
  const sharing = state.groups.filter((group) => {
    const places = membersOf(state, group).map(({ place }) => place);
    return new Set(places).size < places.length;
  });
  if (wrong.length + sharing.length > 0)
    expect({ wrong, sharing }).toEqual({ wrong: [], sharing: [] });
}

test("in a class nobody is sent home or held up, and each seat can be traced to its holder", () => {
  const seen = new Set();
  for (let seed = 0; seed < 40; seed++) {
    const w = Object.assign(world(seed), { seen });
    play(w);
    const people = new Map(w.state.people.map((person) => [person.id, person]));
    for (const { id: groupId, meeting: round, seats } of w.rooms.values())
      for (const seat of seats)
        expect(people.get(seat).memberships, `seed ${seed}`).toContainEqual({ round, groupId });
    for (const { status } of people.values()) seen.add(status);
    expect(w.state.endedAt, `seed ${seed}`).toBeTruthy();
    expect(isUnderWay(w.state)).toBe(false);
    expect(w.state.people.flatMap(({ excuses }) => excuses)).toEqual([]);
  }
  expect([...seen].sort()).toEqual([
    "away",
    "class-over",
    "completed",
    "dropped",
    "left-behind",
    "moved",
    "moved back from active",
    "moved back from completed",
    "moved for the next question",
    "no-group",
    "not-movable",
    "removed",
    "room-over",
    "several groups",
  ]);
});

function dealt(count, groupSize, seed = 0) {
  const w = world(seed, { groupSize, consent: "" });
  w.state.people = Array.from({ length: count }, (_, n) => newMember(`p${n}`, w.now));
  happen(w, { type: "question-started", question: 1 });
  return w;
}
const sizes = ({ state }) =>
  [...byKey(state.people, ({ groupId }) => groupId).values()].map(({ length }) => length).sort();

test.each([
  [1, "4-5", [1]],
  [6, "4-5", [6]],
  [7, "4-5", [3, 4]],
  [11, "4-5", [5, 6]],
  [3, 2, [3]],
  [60, 8, [8, 8, 8, 9, 9, 9, 9]],
  [41, 40, [20, 21]],
])("%i people in groups of %s make %j", (count, groupSize, expected) => {
  expect(sizes(dealt(count, groupSize))).toEqual(expected);
});

test("groups are within the range whenever any split is", () => {
  for (const size of [3, "2-3", "4-5", "6-8"]) {
    const { min, max } = sizeRange(size);
    for (let people = 1; people < 200; people++) {
      const each = people / groupCount(people, { min, max });
      const possible = Math.ceil(people / max) <= Math.floor(people / min);
      expect(each >= min && each <= max, `${people} in ${size}`).toBe(possible);
    }
  }
});

test("mixing afresh parts everyone from all of their companions, where there are groups enough", () => {
  const w = dealt(61, "4-5");
  w.state = {
    ...w.state,
    groups: w.state.groups.map((group) => ({ ...group, status: "finished" })),
  };
  happen(w, { type: "question-started", question: 2 });
  const pairs = w.state.people.map((person) => `${groupIn(person, 1)} ${groupIn(person, 2)}`);
  expect(new Set(pairs).size).toBe(61);
});
