import { describe, expect, test } from "vitest";
import { controlPersonas } from "@/core/room/controls";
import { byStaff } from "@/core/room/events";
import { view } from "@/core/room/view";
import { eager, fresh, koalaReply } from "../support/replies";
import { startRoom } from "../support/story";

async function adjusted(change, options = {}) {
  const room = await startRoom({
    facilitator: "koala-proactive",
    model: eager,
    controlAccess: "anyone",
    ...options,
  });
  if (change) await room.act("Otter", { type: "change-controls", change });
  return room;
}

const times = (room, ...triggers) => room.own(...triggers).map(({ t }) => t);

/** When Koala posts in one story, without the change and with it. */
async function compare(change, story, options) {
  const results = [];
  for (const room of [await adjusted(undefined, options), await adjusted(change, options)]) {
    await story(room);
    await room.until(Math.max(100, room.posts().at(-1).t + 20));
    results.push(times(room));
  }
  return results;
}

const onePost = (room) => room.say(5, "Otter", "Hello");

describe("when", () => {
  test("a delay", async () =>
    expect(await compare({ delaySec: 10 }, onePost)).toEqual([[8], [18]]));
  test("after a long silence", async () =>
    expect(await compare({ breakSilence: true }, onePost)).toEqual([[8], [8, 54]]));

  test("a pause ends by itself, and questions are still answered", async () => {
    const story = async (room) => {
      await onePost(room);
      await room.say(30, "Otter", "Koala?");
      await room.say(130, "Otter", "Hello again");
    };
    expect(await compare({ pauseMinutes: 2 }, story)).toEqual([
      [8, 31, 133],
      [31, 133],
    ]);
  });

  test("waiting for people", async () => {
    expect(await compare({ waitForPeople: true }, (room) => room.chat(5, 25, 10))).toEqual([
      [8, 18, 28],
      [28],
    ]);
  });

  test("holding while someone types, briefly", async () => {
    const typing = (until) => (room) => onePost(room).then(() => room.typing(until));
    expect(await compare({ holdWhileTyping: true }, typing(12))).toEqual([[8], [12]]);
    expect(await compare({ holdWhileTyping: true }, typing(500))).toEqual([[8], [16]]);
  });

  test("matching the group's pace", async () => {
    const [own, matched] = await compare({ matchPace: true }, (room) => room.chat(5, 95, 10));
    expect([own.length, matched.length]).toEqual([10, 3]);
  });

  test("asking first keeps the words from participants until one agrees", async () => {
    const room = await adjusted(
      { askFirst: true },
      { model: () => koalaReply({ reply: "Kayaking" }) },
    );
    await onePost(room);
    await room.until(10);
    const seen = async () =>
      JSON.stringify((await room.events()).map((event) => view(event, "participant", room.state)));
    expect(await seen()).not.toContain("Kayaking");
    await room.act("Heron", { type: "release-post", post: room.own()[0].seq, shown: true });
    expect(await seen()).toContain("Kayaking");
  });

  test("a post that asked first is still unheard after it is hidden and shown again", async () => {
    const room = await adjusted({ askFirst: true });
    await onePost(room);
    await room.until(10);
    const [{ seq }] = room.own();
    await room.act(byStaff("host"), { type: "hide-post", post: seq });
    expect(room.own()[0].withheld).toEqual({ why: "hidden", unheard: "held" });
    await room.act(byStaff("host"), { type: "unhide", target: seq });
    expect(room.own()[0].withheld).toEqual({ why: "held" });
  });

  test("a change stops a draft in flight", async () => {
    for (const change of [{ mode: "asked" }, { frequency: "rarely" }, { pauseMinutes: 5 }]) {
      const room = await adjusted(undefined, { latencySec: 5 });
      await onePost(room);
      await room.until(9);
      await room.act("Heron", { type: "change-controls", change });
      await room.until(30);
      expect([room.asked.length, room.own()]).toEqual([1, []]);
    }
  });

  test.each(["six-hats", "six-hats-pilot", "koala-proactive", "yes-and"])(
    "%s obeys the mode and the frequency",
    async (facilitator) => {
      const counts = [];
      for (const change of [{ mode: "asked" }, { frequency: "rarely" }, undefined]) {
        const room = await adjusted(change, {
          facilitator,
          model: (r) =>
            r.schema?.properties.confidence ? { ...eager(r), confidence: 8 } : eager(r),
        });
        await room.chat(5, 400, 10);
        counts.push(times(room, "tick", "lull", "post").length);
      }
      expect(counts[0]).toBe(0);
      expect(counts[1]).toBeLessThan(counts[2]);
    },
  );
});

describe("what", () => {
  const echo = ({ user }) => koalaReply({ reply: user.split("\n").at(-1) });

  test.each([
    [{ creativity: "wild" }, /far-fetched/],
    [{ creativity: "conventional" }, /proven/],
    [{ tone: "formal" }, /formal/],
    [{ enthusiasm: "calm" }, /understated/],
    [{ format: "lists" }, /bulleted/],
    [{ role: "brainstormer" }, /brainstormer/],
    [{ role: "critic" }, /critic/],
    [{ role: "summariser" }, /summariser/],
    [{ role: "devils-advocate" }, /advocate/],
    [controlPersonas.spark, /energetic/],
  ])("%j reaches the model that writes the post", async (change, instruction) => {
    const room = await adjusted(change, { model: echo });
    await onePost(room);
    await room.until(10);
    expect(room.own()[0].text).toMatch(instruction);
  });

  test("length is held by code", async () => {
    const model = (words) => ({ model: () => koalaReply({ reply: fresh(words) }) });
    expect(await compare({ length: "short" }, onePost, model(50))).toEqual([[8], []]);
    expect(await compare({ length: "long" }, onePost, model(100))).toEqual([[], [8]]);
  });

  test("several replies can be merged into one", async () => {
    const story = async (room) => {
      for (const [t, who] of [
        [5, "Otter"],
        [6, "Heron"],
        [7, "Lynx"],
      ])
        await room.say(t, who, "Koala?");
    };
    expect(await compare({ mergeReplies: true }, story, { latencySec: 3 })).toEqual([
      [8, 11, 14],
      [8, 11],
    ]);
  });
});

test("where: in a thread under the post that it answers", async () => {
  const room = await adjusted({ placement: "thread" });
  const seq = await onePost(room);
  await room.until(10);
  expect(room.own()).toMatchObject([{ inThread: true, replyTo: seq }]);
});

test.each(["koala-proactive", "six-hats", "yes-and"])(
  "how: plain words to %s propose a change, and do not make it",
  async (facilitator) => {
    const room = await adjusted(undefined, { facilitator });
    await room.say(5, "Otter", "Thanks, leave the rest to us");
    await room.until(6);
    expect(room.state).toMatchObject({
      controls: { mode: "proactive" },
      proposal: { change: { mode: "asked" } },
    });
    await room.act("Heron", {
      type: "answer-proposal",
      proposal: room.state.proposal.id,
      yes: true,
    });
    expect(room.state.notices.at(-1)).toMatchObject({
      type: "controls-changed",
      madeBy: ["Heron"],
    });
    expect(room.state.controls.mode).toBe("asked");
  },
);

test.each([
  ["nobody", "Otter", "proactive"],
  ["host", "Otter", "asked"],
  ["host", "Heron", "proactive"],
  ["anyone", "Heron", "asked"],
  ["vote", "Otter", "proactive"],
])("who: with access for %s, a change by %s leaves it %s", async (controlAccess, who, mode) => {
  const room = await adjusted(undefined, { controlAccess });
  await room.act(who, { type: "change-controls", change: { mode: "asked" } });
  expect(room.state.controls.mode).toBe(mode);
});

test("who: a second proposal, by button or in words, leaves an open vote alone", async () => {
  const room = await adjusted({ mode: "asked" }, { controlAccess: "vote" });
  const open = room.state.proposal;
  const second = { type: "change-controls", change: { frequency: "often" } };
  expect(await room.act("Heron", second)).toMatchObject({ refusal: "change-open" });
  await room.say(5, "Lynx", "@facilitator please speak more");
  await room.until(10);
  expect(room.own("mention").at(-1).text).toContain("Another change is being voted on");
  expect(room.state.proposal).toEqual(open);
  // Until someone else has answered it, its author may think again.
  expect(await room.act("Otter", second)).toMatchObject({ ok: true });
});

test("who: a vote carries with a majority and falls without one", async () => {
  for (const [yes, mode] of [
    [true, "asked"],
    [false, "proactive"],
  ]) {
    const room = await adjusted({ mode: "asked" }, { controlAccess: "vote" });
    const proposal = room.state.proposal.id;
    for (const seat of ["Heron", "Lynx"])
      await room.act(seat, { type: "answer-proposal", proposal, yes });
    expect(room.state).toMatchObject({ controls: { mode }, proposal: undefined });
  }
});
