import { expect, test } from "vitest";
import { pick } from "@/core/basics/random";
import { advance } from "@/core/study/lifecycle/advance";
import { newMember } from "@/core/study/lifecycle/state";
import { codeFor } from "@/core/study/pay";
import { planOf } from "@/core/study/plan";
import { languageOf } from "@/server/platform/language";
import { seeded } from "@/server/platform/random";
import { parseDesign } from "@/server/studies/design";
import { codes, plainDesign } from "../support/study";

// A seeded world drives the kernel with arrivals, absences, outages and removals. It keeps its own
// account of what each person did, and the kernel's endings and pay are held against that.

const stepMs = 5_000;
const roomMs = 180_000;

function world(seed) {
  const random = seeded("study", seed);
  const { value: design } = parseDesign(
    plainDesign({
      groupSize: pick([2, 3, 4], random),
      conditions: ["a", "b"].map((name) => ({ name, facilitator: "none" })),
      ...{
        beforeLobby: [{ title: "A" }],
        beforeEachRound: [{ title: "B" }],
        afterEachRound: seed % 2 ? [{ title: "G", groupStep: { name: "g" }, onlyIn: ["a"] }] : [],
        atEnd: [{ title: "C" }],
      },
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
    blackoutUntil: 0,
    calmUntil: 0,
  };
}

function happen(w, happening) {
  const before = w.random() < 0.01 && structuredClone(w.state);
  const next = advance(w.state, happening, w.now, w.rules);
  if (before) expect(w.state).toEqual(before);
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

function trouble(w, connected) {
  if (w.now < w.calmUntil || w.random() > 0.01) return;
  const ms = stepMs * Math.ceil(w.random() * 300);
  if (w.random() < 0.5) {
    w.rules.serverOutages.push({ from: w.now, to: w.now + 2 * ms });
    w.now += 2 * ms;
  } else if (connected >= 2) w.blackoutUntil = w.now + ms;
  w.calmUntil = Math.max(w.now, w.blackoutUntil) + 60_000;
}

function play(w) {
  const { random, rules } = w;
  for (
    let turn = 0;
    turn < 3_000 && (turn < 150 || w.state.people.some(({ status }) => status === "active"));
    turn++
  ) {
    w.now += stepMs;
    const reachable = w.now >= w.blackoutUntil;
    if (turn < 150 && reachable && random() < 0.12) {
      const id = `person${turn}`;
      w.state = { ...w.state, people: [...w.state.people, newMember(id, w.now)] };
      w.people.set(id, {
        speed: pick([0.03, 0.3, 0.8], random),
        quitsAt: random() < 0.25 ? turn + random() * 120 : Infinity,
        offFor: 0,
        waitMs: 0,
      });
    }
    const here = new Set();
    for (const member of w.state.people.filter(({ status }) => status === "active")) {
      const person = w.people.get(member.id);
      person.gone = turn >= person.quitsAt;
      // A blip is shorter than the grace period, and ends before the next begins.
      if (reachable)
        person.offFor =
          person.offFor > -3 ? person.offFor - 1 : random() < 0.03 ? Math.ceil(random() * 9) : -3;
      const { kind, meeting } = rules.plan.steps[member.step];
      const atDoor =
        (kind === "discussion" || kind === "group") &&
        !w.rooms.get(`${member.groupId} ${meeting}`)?.endsAt;
      if (!person.gone && (kind === "lobby" || atDoor)) person.waitMs += stepMs;
      if (person.gone || person.offFor > 0 || !reachable) continue;
      here.add(member.id);
      if (random() < 0.001) {
        person.removed = true;
        happen(w, { type: "ended", id: member.id, ending: "removed" });
      } else act(w, member, person);
    }
    const inCells = rules.plan.cells.map(
      (_, n) =>
        w.state.groups.filter(({ cell, status }) => cell === n && status !== "failed").length,
    );
    const formed = { total: w.state.groups.length, inCells };
    happen(w, {
      type: "tick",
      here,
      cutOff: new Set(),
      unsure: false,
      meetings: roomFacts(w),
      mayMatch: true,
      traits: new Map(),
      formed,
    });
    if (reachable)
      trouble(
        w,
        w.state.people.filter(
          ({ id, status }) =>
            status === "active" && here.has(id) && w.people.get(id).quitsAt === Infinity,
        ).length,
      );
  }
}

test("nobody loses their place or their pay through no fault of their own", () => {
  const seen = new Set();
  for (let seed = 0; seed < 60; seed++) {
    const w = world(seed);
    play(w);
    const { design } = w.rules;
    for (const member of w.state.people) {
      const { gone, removed, waitMs } = w.people.get(member.id);
      const about = `seed ${seed}, ${member.id}`;
      seen.add(member.status);
      if (removed) expect(member.status, about).toBe("removed");
      else if (gone) expect(member.status, about).toBe("dropped");
      else
        expect([codes.completed, codes.noGroup], about).toContain(codeFor(design, member.status));
      if (member.status === "no-group")
        expect(member.waitedMs, about).toBeGreaterThanOrEqual(design.lobby.waitMinutes * 60_000);
      expect(member.waitedMs, about).toBeLessThanOrEqual(waitMs + 2 * stepMs);
    }
    for (const { id, status } of w.state.groups) {
      expect(w.state.people.filter(({ groupId }) => groupId === id)).toHaveLength(design.groupSize);
      seen.add(`group ${status}`);
    }
    if (w.state.outages.length > 0) seen.add("outage");
  }
  expect([...seen].sort()).toEqual([
    "completed",
    "dropped",
    "group failed",
    "group finished",
    "group-ended",
    "left-behind",
    "no-group",
    "outage",
    "removed",
  ]);
});
