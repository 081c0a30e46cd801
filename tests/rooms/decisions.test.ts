import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decisionCounts,
  decisionInWords,
  leadingOptions,
  openOptions,
  topOptions,
} from "@/core/room/board";
import { decide } from "@/core/room/decide";
import { goesWith } from "@/core/room/derived-words";
import { byClock, byFacilitator, byStaff } from "@/core/room/events";
import { missedByFinishing } from "@/core/room/finish";
import { replayLog } from "@/core/room/reduce";
import { view } from "@/core/room/view";
import { publishedText, shownText } from "@/core/room/words";
import { startRoom } from "../support/story";

async function board(labels, choices) {
  const room = await startRoom({ facilitator: "none", ...choices });
  const ids = [];
  for (const text of labels) ids.push((await room.act("Otter", { type: "add-option", text })).seq);
  return { ids, room, ...clicks(room) };
}

function clicks(room) {
  return {
    stand: (seat, stance, option) => room.act(seat, { type: "set-stance", option, stance }),
    async agree(option, ...seats) {
      const receipt = await room.act(seats[0], { type: "move", options: [option] });
      for (const seat of receipt.ok ? seats.slice(1) : [])
        await room.act(seat, { type: "vote", motion: room.state.motion?.id, yes: true });
      return receipt.refusal;
    },
  };
}

const labels = (options) => options.map(({ label }) => label);

test("an objection stands while its owner is away, and Blue Hat does not propose over it", async () => {
  const { room, ids, stand, agree } = await board(["Steakhouse"], { facilitator: "six-hats" });
  await stand("Lynx", "object", ids[0]);
  await room.leave("Lynx");
  for (const seat of ["Otter", "Heron"]) await stand(seat, "back", ids[0]);
  await room.until("15:00");
  expect(room.state.notices.map(({ type }) => type)).not.toContain("motion-opened");
  expect(room.own().filter(({ text }) => text.includes("@Lynx"))).toEqual([]);
  expect(await agree(ids[0], "Otter", "Heron")).toBe("objection-stands");

  await room.act(byClock, { type: "attend", seat: "Lynx", attendance: "in" });
  await agree(ids[0], "Otter", "Heron", "Lynx");
  expect(decisionCounts(room.state)).toEqual({
    confirmed: 3,
    there: 3,
    expected: 3,
    missing: 0,
    withdrawn: 0,
  });
});

test.each([
  ["removed", (room) => room.staff({ type: "remove", seat: "Lynx" })],
  [
    "out of the study",
    (room) =>
      room.act(byClock, { type: "attend", seat: "Lynx", attendance: "left", forGood: true }),
  ],
])("an objection goes with someone who is %s", async (_, goes) => {
  const { room, ids, stand, agree } = await board(["Steakhouse"]);
  await stand("Lynx", "object", ids[0]);
  await goes(room);
  await agree(ids[0], "Otter", "Heron");
  expect(decisionCounts(room.state)).toMatchObject({
    confirmed: 2,
    there: 2,
    expected: 3,
    missing: 1,
  });
});

test("a group is asked before it finishes without someone who is away or never came", async () => {
  const { room } = await board([], { expected: 6 });
  await room.staff({ type: "start" });
  for (const seat of ["Otter", "Heron"]) await room.act(seat, { type: "finish", yes: true });
  expect(await room.act("Otter", { type: "finish-anyway" })).toMatchObject({ refusal: "gone" });
  await room.leave("Lynx");
  expect(room.state.status).toBe("running");
  expect(missedByFinishing(room.state)).toEqual({ away: ["Lynx"], neverCame: 3 });
  await room.act("Otter", { type: "finish-anyway" });
  expect(room.state.closed.reason).toBe("finished");
});

test("options with equal support are tied, whichever came first", async () => {
  const { room, ids, stand } = await board(["Zoo", "Lake", "Golf", "Hike"]);
  expect(leadingOptions(room.state)).toEqual([]);
  await stand("Otter", "back", ids[1]);
  await stand("Heron", "back", ids[2]);
  expect(labels(leadingOptions(room.state))).toEqual(["Lake", "Golf"]);
  for (const seat of ["Otter", "Heron"]) await stand(seat, "back", ids[0]);
  const top = (places) => Object.values(topOptions(room.state, places)).map(labels);
  expect(top(1)).toEqual([["Zoo"], []]);
  expect(top(2)).toEqual([["Zoo"], ["Lake", "Golf"]]);
  expect(top(3)).toEqual([["Zoo", "Lake", "Golf"], []]);
});

test.each([
  ["removed", (option) => ({ type: "remove-option", option })],
  ["hidden", (phrase) => ({ type: "hide-phrase", phrase })],
])(
  "an option that was merged into one that is %s comes back, with a notice",
  async (_, command) => {
    const { room, ids } = await board(["Zoo", "Lake"]);
    await room.act("Heron", { type: "merge-options", option: ids[1], into: ids[0] });
    await room.staff(command(ids[0]));
    expect(labels(openOptions(room.state))).toEqual(["Lake"]);
    expect(room.state.notices.at(-1)).toMatchObject({ type: "option-restored", option: ids[1] });
  },
);

test("hiding a post leaves the decision that came from it unless the host chooses, and can be undone", async () => {
  const room = await startRoom({ facilitator: "none" });
  const post = await room.say(1, "Otter", "How about Leeds or York? My boss Dave is an idiot");
  const leeds = (await room.act("Otter", { type: "add-option", text: "Leeds", post })).seq;
  await room.act("Otter", { type: "add-option", text: "York", post });
  await clicks(room).agree(leeds, "Otter", "Heron", "Lynx");
  const shown = () => [
    shownText(room.state, post)?.length,
    labels(openOptions(room.state)),
    decisionInWords(room.state),
  ];
  const before = shown();

  await room.staff({ type: "hide-post", post });
  expect(shown()).toEqual([undefined, ["Leeds"], "Leeds"]);
  await room.staff({ type: "hide-post", post, keep: [] });
  expect(shown()).toEqual([undefined, [], "[…]"]);
  await room.staff({ type: "unhide", target: post });
  expect(shown()).toEqual(before);
});

const people = ["Otter", "Heron", "Lynx", "Ibis"];
const host = byStaff("host");
const byModel = (text) => ({
  text,
  voice: { agent: "blue", engine: "model" },
  cause: { trigger: "tick", move: "comment" },
});

/** Each gives who acts and their command. `post`, `option` and `phrase` are some of the room's. */
const talk = {
  post: ({ seat, n }) => [seat, { type: "post", text: `How about place${n}?` }],
  raise: ({ seat, post }) => [
    seat,
    { type: "add-option", text: post?.text?.slice(10) ?? "x", post: post?.seq },
  ],
  idea: ({ n }) => [
    byFacilitator,
    { type: "facilitate", post: byModel(`Try idea${n}`), options: [{ label: `idea${n}` }] },
  ],
  paraphrase: ({ post, n }) => [
    byFacilitator,
    { type: "facilitate", options: [{ label: `gist${n}`, post: post?.seq }] },
  ],
  back: ({ seat, option }) => [
    seat,
    { type: "set-stance", option: option?.id, stance: "back", text: "Good" },
  ],
  move: ({ seat, option }) => [seat, { type: "move", options: [option?.id] }],
  vote: ({ seat }, { motion }) => [seat, { type: "vote", motion: motion?.id, yes: true }],
};
const remedies = {
  hide: ({ post }) => [host, { type: "hide-post", post: post?.seq }],
  hidePhrase: ({ phrase }) => [host, { type: "hide-phrase", phrase: phrase?.seq }],
  erase: ({ post }) => [host, { type: "review", target: post?.seq, verdict: "erase" }],
  unhide: ({ post }) => [host, { type: "unhide", target: post?.seq }],
  // Ibis stays, so that there is still a group whose decision it is.
  withdraw: ({ n }) => [byClock, { type: "erase-words", seat: people[n % 3] }],
};
const stepOf = (...acts) =>
  fc.record({ act: fc.constantFrom(...acts), seat: fc.constantFrom(...people), n: fc.nat(999) });

test("no hide or withdrawal changes a decision unless the host chose that, and undoing a hide restores everything", async () => {
  const story = await startRoom({ facilitator: "none", people, rule: "majority" });
  const opening = await story.events();
  const everything = (room) =>
    [...room.posts, ...room.phrases].map(({ seq }) => [
      shownText(room, seq),
      publishedText(room, seq),
    ]);
  const decision = (room) => [
    decisionInWords(room),
    room.options
      .filter(({ id }) => room.decision?.options.includes(id))
      .map(({ labelSeq }) => publishedText(room, labelSeq)),
  ];
  const atRisk = new Set();

  const talking = fc.array(stepOf(...Object.keys(talk), "vote", "vote"), {
    minLength: 60,
    maxLength: 80,
  });
  const mending = fc.array(stepOf(...Object.keys(remedies)), { minLength: 8, maxLength: 12 });
  const holds = fc.property(talking, mending, (first, then) => {
    let room = story.state;
    const log = [...opening];
    const run = (by, command, from = room) =>
      decide(from, { by, command }, from.startedAt + log.length * 1_000);
    for (const { act, seat, n } of [...first, ...then]) {
      const [post, option, phrase] = [room.posts, room.options, room.phrases].map(
        (all) => all[n % all.length],
      );
      const [by, command] = { ...talk, ...remedies }[act]({ seat, n, post, option, phrase }, room);
      const chosen = room.options.find(({ id }) => id === room.decision?.options[0]);
      if (act === "hidePhrase" && phrase?.seq === chosen?.labelSeq) continue;
      const { refusal, events, state } = run(by, command);
      if (refusal) continue;
      if (act in remedies) {
        expect(decision(state)).toEqual(decision(room));
        if (chosen && events[0]?.keeps?.includes(chosen.labelSeq)) atRisk.add(act);
      }
      const target = command.post ?? command.phrase;
      if (act.startsWith("hide") && shownText(room, target)) {
        const all = run(by, { ...command, keep: [] }).state;
        expect(goesWith(all, target).filter(({ seq }) => shownText(all, seq))).toEqual([]);
        expect(everything(run(host, { type: "unhide", target }, all).state)).toEqual(
          everything(room),
        );
      }
      log.push(...events);
      room = state;
    }
    const seen = replayLog(log.map((event) => view(event, "participant", room)));
    expect(decisionInWords(seen)).toBe(decisionInWords(room));
  });
  fc.assert(holds, { seed: 28, numRuns: 80 });
  expect([...atRisk].sort()).toEqual(["erase", "hide", "hidePhrase", "withdraw"]);
});
