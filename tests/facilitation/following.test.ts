import { describe, expect, test } from "vitest";
import { acceptance } from "@/core/room/offers";
import { view } from "@/core/room/view";
import { alarmed, content, eager, hatReply, noticing, reading } from "../support/replies";
import { startRoom } from "../support/story";

const passing = (fields) => (asked) =>
  asked.schema.properties.hat ? hatReply({ move: "pass", ...fields }) : "Good";

describe("the reading", () => {
  test("comes back with the next call, is recorded, and is dropped once a post is hidden", async () => {
    const room = await startRoom({
      model: passing({ reading: reading({ open: ["Lynx doubts the price"] }) }),
    });
    await room.chat(5, 130);
    expect(room.asked.at(-1).user).toContain("Lynx doubts the price");
    expect(room.turns.at(-1).reading).toContain("Open: Lynx doubts the price");

    await room.staff({ type: "hide-post", post: room.state.lastPersonPost.seq });
    const before = room.asked.length;
    await room.chat(135, 180);
    expect(room.asked[before].user).not.toContain("Lynx doubts the price");
  });

  test("in a context of 4,096 tokens, the instructions give way to the discussion", async () => {
    const room = await startRoom({ model: passing(), budgetChars: (4_096 - 1_200) * 3 });
    await room.chat(5, 330);
    const { system, user } = room.asked.at(-1);
    expect(user.match(/Remark number/g).length).toBeGreaterThan(35);
    expect(user).not.toContain("left out");
    expect(system.length + user.length).toBeLessThanOrEqual(8_700);
  });

  test("a draft that had to wait goes back to the model", async () => {
    const room = await startRoom({
      model: (asked) => ({
        ...eager(asked),
        text: asked.schema.properties.hat ? "Who pays?" : "Hello",
      }),
    });
    await room.chat(5, 90);
    expect(room.turns.find(({ trigger }) => trigger === "tick")).toMatchObject({
      outcome: "gated",
      detail: "cooldown",
    });
    expect(room.asked.at(-1).user).toMatch(/never saw your last draft.*Who pays/);
  });

  test("someone who was called on has a minute to answer before the model is told to let them be", async () => {
    const room = await startRoom({
      model: (asked) =>
        asked.user.includes("@Lynx") || !asked.schema.properties.hat
          ? passing()(asked)
          : hatReply({ move: "draw-in", urgency: "urgent", text: "@Lynx, what do you say?" }),
    });
    const untilTold = async (t) => {
      await room.say(t, "Otter", `Still thinking at ${t}`);
      if (!room.asked.at(-1).user.includes("not responding")) await untilTold(t + 5);
    };
    await untilTold(5);
    const waitedSec = room.state.lastPersonPost.at / 1000 - room.state.startedAt / 1000;
    expect(waitedSec - room.own("tick")[0].t).toBeGreaterThanOrEqual(60);
    expect(room.asked.at(-1).user).toMatch(/not responding.*\["Lynx"\]/);
  });

  test("a post that its author puts on the board during a call is not put there twice", async () => {
    const options = [{ label: "Picnic", post: 7 }];
    const room = await startRoom({ model: passing({ options }), latencySec: 4 });
    await room.say(5, "Otter", "A picnic in the park for me");
    await room.until(41);
    await room.act("Otter", { type: "add-option", text: "A picnic in the park", post: 7 });
    await room.until(60);
    expect(room.turns.at(-1)).toMatchObject({ trigger: "tick", outcome: "silent" });
    expect(room.state.options.map(({ label }) => label)).toEqual(["A picnic in the park"]);
  });

  test("a stated position is offered once, to its owner alone, and counts only on their click", async () => {
    const position = (name) => ({ name, view: "Likes it", backs: "Picnic", post: 7 });
    const room = await startRoom({
      model: passing({
        options: [{ label: "Picnic", post: 7 }],
        reading: reading({ positions: [position("Otter"), position("Heron")] }),
      }),
    });
    await room.say(5, "Otter", "A picnic for me");
    await room.chat(10, 150);
    expect(room.state.offers).toMatchObject([{ seat: "Otter" }]);
    expect(room.state.options[0].stances).toEqual({});
    const offered = (await room.events()).find(({ type }) => type === "offered");
    expect(JSON.stringify(view(offered, "participant", room.state))).not.toMatch(
      /Otter|option|post/,
    );

    await room.act("Otter", acceptance(room.state, room.state.offers[0]).command);
    expect(room.state.options[0].stances).toMatchObject({ Otter: { stance: "back" } });
    expect(acceptance(room.state, room.state.offers[0])).toBeUndefined();
  });
});

describe("urgency", () => {
  test.each([3, 100, 555, 575, 595, 601, 1_021])(
    "an urgent moment at %i s is met within 40 s",
    async (t) => {
      const room = await startRoom({ model: noticing("zq_marker", eager) });
      await room.chat(1, t - 1, 11);
      await room.say(t, "Otter", "zq_marker");
      await room.until(t + 40);
      expect(room.own().map(({ text }) => text)).toContain("Noticed?");
    },
  );

  test("a model that finds everything urgent spends its allowance, and then waits its turn", async () => {
    const room = await startRoom({ model: alarmed });
    await room.chat(5, 500, 12);
    expect(room.own().filter(({ urgent }) => urgent)).toHaveLength(4);
  });

  test("asking whether the group is done brings the next look forward", async () => {
    const room = await startRoom({ model: noticing("missing", content) });
    await room.say(25, "Otter", "Are we missing anything?");
    await room.until(60);
    expect(room.own("tick")).toMatchObject([{ t: 30, urgent: true }]);
  });

  test("it follows a question up once", async () => {
    const room = await startRoom({
      model: () => hatReply({ move: "follow-up", urgency: "urgent" }),
    });
    await room.chat(5, 400);
    expect(room.own("tick")).toHaveLength(1);
  });
});

describe("milestones", () => {
  test.each([
    [eager, 3, "model"],
    [eager, 30, "script"],
    ["hangs", 1, "script"],
    ["down", 1, "script"],
  ])(
    "are on time, in the model's words if it is quick enough (%#)",
    async (model, latencySec, engine) => {
      const room = await startRoom({ model, latencySec });
      await room.chat(5, 1_190, 20);
      await room.until(1_210);
      expect(room.own("opening", "phase", "final-call", "closing")).toMatchObject([
        { engine, t: expect.toSatisfy((t) => t <= 5) },
        { engine, t: 600 },
        { engine, t: 1_020 },
        { engine, move: "close" },
      ]);
    },
  );

  test("one drafted ahead is not posted if a pause or an extension puts it off", async () => {
    const room = await startRoom({ model: eager });
    await room.chat(5, 595, 20);
    await room.until(595);
    await room.staff({ type: "pause", paused: true });
    await room.until(700);
    expect(room.own("phase")).toEqual([]);
    await room.staff({ type: "pause", paused: false });
    await room.until(720);
    expect(room.own("phase")).toMatchObject([{ t: 705 }]);
  });

  test.each([
    ["ready", [{ trigger: "phase", text: "Noticed?", t: expect.toSatisfy((t) => t < 590) }]],
    [
      "exploring",
      [
        { trigger: "tick", text: "Noticed?" },
        { trigger: "phase", t: 600 },
      ],
    ],
  ])("a need just before half time, in a group that is %s", async (group, posts) => {
    const usual = noticing("zq_marker", passing());
    const room = await startRoom({ model: (asked) => ({ ...usual(asked), group }) });
    await room.chat(5, 540, 20);
    await room.say(545, "Otter", "zq_marker");
    await room.until(620);
    expect(room.own("tick", "phase")).toMatchObject(posts);
  });

  test("with the phases hidden, convergence is not announced", async () => {
    const room = await startRoom({ model: eager, phasesHidden: true });
    await room.until(1_210);
    expect(room.own("phase", "final-call")).toMatchObject([{ t: 1_020 }]);
  });

  test("the closing keeps only points that rest on real posts", async () => {
    const closing = {
      standing: { text: "Most of you want the *picnic*", posts: [8, 7] },
      open: [{ text: "Invented", posts: [999] }],
    };
    const room = await startRoom({
      minutes: 1,
      model: ({ schema }) => (schema.properties.standing ? closing : "Good"),
    });
    await room.chat(5, 20);
    await room.until(70);
    expect(room.own("closing")).toMatchObject([
      {
        cites: [7, 8],
        text: "**Where you ended:** Most of you want the *picnic* [1, 2]",
      },
    ]);
  });

  test("without a model, the closing says who stood where", async () => {
    const room = await startRoom({ minutes: 1 });
    const { seq: option } = await room.act("Otter", { type: "add-option", text: "Picnic" });
    await room.act("Otter", { type: "set-stance", option, stance: "back" });
    await room.act("Lynx", { type: "set-stance", option, stance: "object" });
    await room.until(61);
    expect(room.own("phase")[0].text).toContain("the board has one option");
    expect(room.own("closing")[0].text).toContain(
      "“Picnic” was supported by Otter. Lynx objected to “Picnic”. Nothing was decided.",
    );
  });
});
