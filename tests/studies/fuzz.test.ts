import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { pick } from "@/core/basics/random";
import { advance } from "@/core/study/lifecycle/advance";
import { mayComeBack, newMember } from "@/core/study/lifecycle/state";
import { outagesOf } from "@/core/study/lifecycle/time";
import { codeFor } from "@/core/study/pay";
import { planOf } from "@/core/study/plan";
import { languageOf } from "@/server/platform/language";
import { seeded } from "@/server/platform/random";
import { parseDesign } from "@/server/studies/read-design";
import { frozen } from "../support/frozen";
import { codes, plainDesign } from "../support/study";

// A seeded world drives the kernel with arrivals, absences, closed tabs, changes of device, faults and
// removals. It keeps its own account of what each person did, and the kernel is held against that.

const stepMs = 5_000;
const roomMs = 180_000;

function world(seed) {
  const random = seeded("study", seed);
  const { value: design } = parseDesign(
    plainDesign({
      groupSize: pick([2, 3, 4], random),
      conditions: ["a", "b"].map((name) => ({ name, facilitator: "none" })),
      beforeLobby: [{ title: "A" }],
      beforeEachRound: [{ title: "B" }],
      afterEachRound: seed % 2 ? [{ title: "G", groupStep: { name: "g" }, onlyIn: ["a"] }] : [],
      atEnd: [{ title: "C" }],
      lobby: { waitMinutes: 4 },
      dropout: { rule: pick(["continue", "end"], random), graceSec: 60, gatherMinutes: 2 },
    }),
  );
  const plan = planOf(design, languageOf("en").catalogue.ui.study);
  let ids = 0;
  const rules = { design, plan, serverOutages: [], newId: () => `id${ids++}`, random: seeded };
  return {
    random,
    rules,
    now: 1e12,
    state: { people: [], groups: [], outages: [] },
    people: new Map(),
    rooms: new Map(),
    seen: new Set(),
    calmUntil: 0,
    proxyBackAt: 0,
  };
}

function happen(w, happening) {
  const next = advance(frozen(w.state), frozen(happening), w.now, w.rules);
  if (typeof next !== "string") w.state = next;
}

/** Rooms do as the server would have them: seat those at the door, start when all are in, and end on time. */
function roomFacts(w) {
  const facts = new Map();
  for (const { id, meeting } of w.state.groups.filter(({ status }) => status === "active")) {
    const room = w.rooms.get(`${id} ${meeting}`) ?? { seats: [] };
    w.rooms.set(`${id} ${meeting}`, room);
    const members = w.state.people.filter(
      (p) => p.groupId === id && p.status === "active" && !p.leftBehind,
    );
    const atDoor = members.filter(({ step }) => step === w.rules.plan.meetings[meeting - 1]);
    if (!(w.now >= room.endsAt))
      room.seats = [...new Set([...room.seats, ...atDoor.map((p) => p.id)])];
    if (atDoor.length === members.length) room.endsAt ??= w.now + roomMs;
    facts.set(id, {
      meeting,
      seats: room.seats,
      status: !room.endsAt ? "waiting" : w.now < room.endsAt ? "running" : "held",
    });
  }
  return facts;
}

function act(w, member, person) {
  const step = w.rules.plan.steps[member.step];
  const room = w.rooms.get(`${member.groupId} ${step.meeting}`);
  const failed = w.state.groups.some(
    ({ id, status, meeting }) =>
      id === member.groupId && status === "failed" && meeting <= step.meeting,
  );
  const canLeave = room?.seats.includes(member.id) && w.now >= room.endsAt && !failed;
  if (step.kind === "lobby") happen(w, { type: "confirmed", id: member.id });
  else if ((step.kind !== "discussion" || canLeave) && w.random() < person.speed)
    happen(w, { type: "finished-step", id: member.id, step: member.step });
}

/** Every server, the proxy or one of two nodes fails. Those who are cut off come back one at a time. */
function trouble(w, here) {
  const { random } = w;
  if (w.now < w.calmUntil || random() > 0.012) return;
  const fault = pick(["servers", "proxy", "node"], random);
  const connected = w.state.people.filter(({ id, status }) => status === "active" && here.has(id));
  const struck = connected.filter(({ id }) => fault !== "node" || w.people.get(id).node === 0);
  // The failure of a proxy cannot be told from one person's leaving.
  if (fault === "proxy" && struck.filter(({ step, away }) => step > 0 && !away).length < 2) return;
  if (fault === "servers") {
    const to = w.now + stepMs * Math.ceil(random() * 600);
    w.rules.serverOutages.push({ from: w.now, to });
    w.now = to;
  }
  w.calmUntil = w.now + 60_000;
  if (fault === "proxy") w.proxyBackAt = w.now + 2 * stepMs;
  for (const { id } of struck) {
    const backAt = w.now + random() ** 3 * 29 * 60_000;
    const parting = fault === "node" ? "cut-off" : "vanished";
    Object.assign(w.people.get(id), { backAt, parting, struck: true, offFor: 0 });
    w.seen.add(fault);
  }
}

/** A blip or a closed tab is shorter than the grace period, and ends before the next begins. */
function wander(w, person) {
  const { random } = w;
  if (person.asking) {
    // The answer has come, and the new browser takes a moment to connect.
    Object.assign(person, { asking: false, offFor: 3 });
  } else if (person.offFor > -3) person.offFor--;
  else if (random() < 0.03) {
    person.offFor = Math.ceil(random() * 9);
    person.parting = pick(["vanished", "goodbye"], random);
    person.vanished ||= person.parting === "vanished";
  } else if (random() < 0.002) {
    const backAt = w.now + random() ** 3 * 29 * 60_000;
    Object.assign(person, { backAt, parting: "goodbye", asking: true });
    w.seen.add("request");
  }
}

/** Lets someone live through one turn, and returns whether their page is open. */
function live(w, member, turn) {
  const person = w.people.get(member.id);
  const { kind, meeting } = w.rules.plan.steps[member.step];
  if (w.now < Math.max(person.backAt, w.proxyBackAt)) return false;
  if (turn >= person.quitsAt) {
    Object.assign(person, { goneAt: person.goneAt ?? w.now, parting: "goodbye", asking: false });
    return false;
  }
  wander(w, person);
  const atDoor =
    (kind === "discussion" || kind === "group") &&
    !w.rooms.get(`${member.groupId} ${meeting}`)?.endsAt;
  if (kind === "lobby" || atDoor) person.waitMs += stepMs;
  if (person.offFor > 0 || person.asking) return false;
  if (member.status === "dropped") happen(w, { type: "reinstated", id: member.id });
  else if (w.random() < 0.001) {
    person.removed = true;
    happen(w, { type: "ended", id: member.id, ending: "removed" });
  } else act(w, member, person);
  return true;
}

function tick(w, here) {
  const { people, groups } = w.state;
  const inCells = w.rules.plan.cells.map(
    (_, n) => groups.filter(({ cell, status }) => cell === n && status !== "failed").length,
  );
  const happening = {
    type: "tick",
    here,
    partings: new Map([...w.people].map(([id, { parting }]) => [id, parting])),
    asking: new Set([...w.people.keys()].filter((id) => w.people.get(id).asking)),
    warmingUp: false,
    meetings: roomFacts(w),
    mayMatch: true,
    traits: new Map(),
    formed: { total: groups.length, inCells },
  };
  happen(w, happening);
  const same = (state) => isDeepStrictEqual([state.people, state.groups], [people, groups]);
  if (w.random() > 0.1 || !same(w.state)) return;
  // With no news, a server does not tick again until the study is due.
  const justBefore = Math.min(w.state.dueAt - 1, w.now + 1e9);
  expect(same(advance(w.state, happening, justBefore, w.rules))).toBe(true);
}

/** Someone who lost their place before consent takes it back when they return. */
const isInPlay = (w, member) =>
  member.status === "active" ||
  (mayComeBack(member) && member.step === 0 && !w.people.get(member.id).goneAt);

function play(w) {
  const { random } = w;
  for (let turn = 0; turn < 150 || w.state.people.some((p) => isInPlay(w, p)); turn++) {
    if (turn > 5_000) throw new Error("The study never ends");
    w.now += stepMs;
    if (turn < 150 && random() < 0.12) {
      const id = `person${turn}`;
      w.state = { ...w.state, people: [...w.state.people, newMember(id, w.now)] };
      w.people.set(id, {
        speed: pick([0.03, 0.3, 0.8], random),
        quitsAt: random() < 0.25 ? turn + random() * 120 : Infinity,
        node: pick([0, 1], random),
        backAt: 0,
        offFor: 0,
        waitMs: 0,
      });
    }
    const inPlay = w.state.people.filter((member) => isInPlay(w, member));
    const here = new Set(inPlay.filter((member) => live(w, member, turn)).map(({ id }) => id));
    tick(w, here);
    trouble(w, here);
  }
}

test("nobody loses their place or their pay through no fault of their own", () => {
  const seen = new Set();
  for (let seed = 0; seed < 40; seed++) {
    const w = Object.assign(world(seed), { seen });
    play(w);
    const { design } = w.rules;
    for (const member of w.state.people) {
      const { goneAt, removed, waitMs, struck, vanished } = w.people.get(member.id);
      const about = `seed ${seed}, ${member.id}`;
      seen.add(member.status);
      if (removed) expect(member.status, about).toBe("removed");
      else if (goneAt) expect(member.status, about).toBe("dropped");
      else
        expect([codes.completed, codes.noGroup], about).toContain(codeFor(design, member.status));
      // Nobody else's trouble stops the clock of someone who waits in the lobby.
      const limitMs = design.lobby.waitMinutes * 60_000;
      if (member.status === "no-group") {
        expect(member.waitedMs, about).toBeGreaterThanOrEqual(limitMs);
        expect(member.waitedMs, about).toBeLessThan(limitMs + 120_000);
      }
      expect(member.waitedMs, about).toBeLessThanOrEqual(waitMs + 2 * stepMs);
      if (!struck && !vanished) expect(outagesOf(member), about).toEqual([]);
    }
    for (const { id, status } of w.state.groups) {
      expect(w.state.people.filter(({ groupId }) => groupId === id)).toHaveLength(design.groupSize);
      seen.add(`group ${status}`);
    }
  }
  expect([...seen].sort()).toEqual([
    "completed",
    "dropped",
    "group failed",
    "group finished",
    "group-ended",
    "left-behind",
    "no-group",
    "node",
    "proxy",
    "removed",
    "request",
    "servers",
  ]);
});
