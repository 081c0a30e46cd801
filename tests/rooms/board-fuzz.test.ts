import fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "@/core/room/decide";
import { byClock, byFacilitator, byStaff, decisionRules } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { view } from "@/core/room/view";
import { startRoom } from "../support/story";

const people = ["Otter", "Heron", "Lynx", "Ibis"];
const labels = ["Zoo", "Lake", "Golf", "Cinema", "Hike"];

/** Each gives who acts and their command. `a` and `b` are options, and `n` is any number. */
const acts = {
  add: ({ seat, n }) => [seat, { type: "add-option", text: labels[n % 5] }],
  rename: ({ seat, a, n }) => [seat, { type: "rename-option", option: a, text: `Plan ${n}` }],
  merge: ({ seat, a, b }) => [seat, { type: "merge-options", option: a, into: b }],
  remove: ({ seat, a, n }) => [
    n % 2 ? seat : byStaff("host"),
    { type: "remove-option", option: a },
  ],
  restore: ({ seat, a }) => [seat, { type: "restore-option", option: a }],
  back: ({ seat, a }) => [seat, { type: "set-stance", option: a, stance: "back" }],
  object: ({ seat, a, n }) => [
    seat,
    { type: "set-stance", option: a, stance: "object", text: `${n}` },
  ],
  move: ({ seat, a, b }, { setup }) => [
    seat,
    { type: "move", options: setup.rule === "top-n" ? [a, b] : [a] },
  ],
  vote: ({ seat, n }, { motion }) => [seat, { type: "vote", motion: motion?.id, yes: n % 9 > 0 }],
  reopen: ({ seat }) => [seat, { type: "reopen" }],
  attend: ({ seat, n }) => [byClock, { type: "attend", seat, attendance: n % 3 ? "in" : "left" }],
  pause: ({ n }) => [byStaff("host"), { type: "pause", paused: n % 6 === 0 }],
  ai: ({ n }) => [byFacilitator, { type: "facilitate", motion: [labels[n % 5]] }],
};
const step = fc.record({
  act: fc.constantFrom(...Object.keys(acts), ...Array(9).fill("vote"), "move", "pause"),
  seat: fc.constantFrom(...people),
  a: fc.nat(20),
  b: fc.nat(20),
  n: fc.nat(99),
});

/** The test's own record of objections: it adds one at a click on Object, and drops it only at its owner's answer. */
test("where everyone must agree, no absences or commands carry a decision over an objection", async () => {
  const story = await startRoom({ facilitator: "none", people });
  for (const [n, seat] of people.entries()) await story.act(...acts.add({ seat, n }));
  const leave = ({ seat, n }) => [
    byClock,
    { type: "attend", seat, attendance: "left", forGood: n === 0 || undefined },
  ];
  const expel = ({ seat, n }) => [byStaff("host"), { type: n < 5 ? "remove" : "start", seat }];
  const more = { ...acts, leave, expel };
  const steps = fc.tuple(
    step,
    fc.constantFrom(...Array(12).fill(null), "object", "move", "leave", "expel"),
  );
  const met = { refused: 0, decided: 0 };

  const holds = fc.property(fc.array(steps, { minLength: 120, maxLength: 160 }), (all) => {
    let room = story.state;
    let objections = [];
    for (const [index, [given, instead]] of all.entries()) {
      const [a, b] = [given.a, given.b].map((n) => room.options[n % room.options.length].id);
      const [by, command] = more[instead ?? given.act]({ ...given, a, b }, room);
      const { refusal, events, state } = decide(
        room,
        { by, command },
        room.startedAt + index * 1_000,
      );
      if (refusal === "objection-stands") met.refused++;
      if (refusal) continue;
      const option = (id) => state.options.find((each) => each.id === id);
      const isIn = (id, whole) =>
        id === whole || (option(id).mergedInto && isIn(option(id).mergedInto, whole));
      const covers = ({ id, label }, whole) => isIn(id, whole) || label === option(whole).label;
      const confirmed = events.some(({ type, yes }) => type === "motion-voted" && yes);
      const answered = confirmed ? (command.options ?? room.motion?.options ?? []) : [];
      objections = objections.filter(
        (each) =>
          each.seat !== by ||
          !(
            answered.some((id) => covers(each, id)) ||
            (command.type === "set-stance" && each.id === a)
          ),
      );
      if (command.stance === "object") objections.push({ seat: by, id: a, label: option(a).label });

      for (const { options, confirmedBy } of events.filter(({ type }) => type === "decided")) {
        met.decided++;
        const passedOver = objections.filter((each) => {
          const { attendance, leftForGood } = state.people.find(({ seat }) => seat === each.seat);
          const agrees =
            confirmedBy.includes(each.seat) ||
            option(options[0]).stances[each.seat]?.stance === "back";
          return attendance !== "removed" && !leftForGood && !agrees && covers(each, options[0]);
        });
        expect(passedOver).toEqual([]);
      }
      room = state;
    }
  });
  fc.assert(holds, { seed: 28, numRuns: 200 });
  expect(Math.min(met.refused, met.decided)).toBeGreaterThan(20);
});

/** What a person has said, each with the wording that they said it of. */
function stancesOf(room, seat) {
  return room.options.flatMap(({ id, labelSeq, stances, earlier }) => {
    const taken = stances[seat] ? { ...stances[seat], labelSeq } : earlier?.[seat];
    return taken ? `${id} ${taken.labelSeq} ${taken.stance} ${taken.reasonSeq}` : [];
  });
}

const wordsOf = (room) =>
  room.decision?.options.map((id) => room.options.find((o) => o.id === id).label);

test.each(decisionRules)(
  "under %s, nobody else changes a person's stance, and only the rule changes a decision",
  async (rule) => {
    const story = await startRoom({ facilitator: "none", people, rule, topN: 2 });
    for (const [n, seat] of people.entries()) await story.act(...acts.add({ seat, n }));
    const opening = await story.events();
    const reached = new Set();

    const holds = fc.property(fc.array(step, { minLength: 120, maxLength: 160 }), (steps) => {
      let room = story.state;
      const log = [...opening];
      // The test's own count of who has said yes to the open motion.
      const ayes = new Set();
      for (const [index, given] of steps.entries()) {
        const [a, b] = [given.a, given.b].map((n) => room.options[n % room.options.length].id);
        const [by, command] = acts[given.act]({ ...given, a, b }, room);
        const result = decide(room, { by, command }, room.startedAt + index * 1_000);
        if (result.refusal) continue;
        const { events, state } = result;
        if (events.some(({ type }) => type === "motion-opened")) ayes.clear();
        const vote = events.find(({ type }) => type === "motion-voted");
        if (vote) ayes[vote.yes ? "add" : "delete"](by);

        for (const seat of people.filter((other) => other !== by))
          expect(stancesOf(state, seat)).toEqual(stancesOf(room, seat));
        if (state.decision === room.decision) expect(wordsOf(state)).toEqual(wordsOf(room));
        else {
          const here = state.people.filter(({ attendance }) => attendance === "in");
          const needed = rule === "unanimity" ? here.length : Math.floor(here.length / 2) + 1;
          const yes = here.filter(({ seat }) => ayes.has(seat));
          expect(yes.length).toBeGreaterThanOrEqual(Math.max(2, needed));
          expect(state.pausedAt).toBeUndefined();
          reached.add(!room.decision ? "made" : state.decision ? "replaced" : "undone");
        }
        log.push(...events);
        room = state;
      }
      const seen = replayLog(log.map((event) => view(event, "participant", room)));
      expect([seen.decision, seen.motion]).toEqual([room.decision, room.motion]);
      for (const seat of people) expect(stancesOf(seen, seat)).toEqual(stancesOf(room, seat));
    });
    fc.assert(holds, { seed: 15, numRuns: 60 });
    expect([...reached].sort()).toEqual(["made", "replaced", "undone"]);
  },
);
