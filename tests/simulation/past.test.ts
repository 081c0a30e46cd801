import { expect, test } from "vitest";
import { byStaff } from "@/core/room/events";
import { recordingSchema } from "@/server/files/transcripts/recording";
import { pastDiscussion } from "@/server/simulation/past-discussion";
import { replay } from "@/server/simulation/replay";
import { sharedServices } from "../support/databases";
import { plainDesign, runStudy } from "../support/study";

const given = sharedServices();

/** Two people back an option and confirm it, and the room is ended after 70 of its 600 seconds. */
async function held(topic, choose) {
  const { services, owner } = given;
  const conditions = [{ name: "only", facilitator: "none", minutes: 10, readsMaterial: true }];
  const run = await runStudy(
    services,
    owner,
    plainDesign({ groupSize: 2, topics: [topic], conditions }),
  );
  const { ids } = await run.group();
  if (topic.material) for (const id of ids) await run.submit(id, {});
  await run.pass();
  const { roomId } = await run.screen(ids[0]);
  const send = (by, command) => run.rooms.submit(roomId, by, command);
  await run.pass(9);
  await send(ids[0], { type: "post", text: "Facilitator, what is on the board?" });
  const option = await choose(send, ids);
  await run.pass(30);
  await send(ids[1], { type: "set-stance", option, stance: "back" });
  for (const id of ids) await send(id, { type: "move", options: [option] });
  await run.pass(30);
  await send(byStaff(owner.id), { type: "end" });
  return pastDiscussion(services, roomId);
}

const sixHats = async () => (await given.services.library.resolve("six-hats")).value;
const decided = ({ decision, options }) =>
  decision?.options.map((id) => options.find((option) => option.id === id).label);

test("a past task is replayed with its material, its options and its planned length", async () => {
  const options = ["Ferry", "Bridge", "Tunnel"];
  const task = { question: "How do we cross?", material: "The river floods in May.", options };
  const past = await held(task, () => 3);
  expect(recordingSchema.parse(JSON.parse(JSON.stringify(past)))).toEqual(past);

  const prompts = [];
  const model = () => ({
    name: "listener",
    async ask({ prompt }) {
      prompts.push(JSON.stringify(prompt(50_000)));
      return {
        text: "",
        fault: "invalid",
        usage: { promptTokens: 0, completionTokens: 0, costUsd: 0 },
      };
    },
  });
  const { room, result } = await replay(past, await sixHats(), { model, latencyMs: 0 });
  expect(prompts[0]).toContain("The river floods in May.");
  expect(result.options).toEqual(options);
  expect(prompts[0]).toContain("Tunnel");
  expect(room.setup.durationSec).toBe(600);
  expect(room.closed.at - room.startedAt).toBeCloseTo(70_000, -4);
  expect(result.posts.map(({ trigger }) => trigger)).not.toContain("final-call");
  expect(decided(room)).toEqual(["Bridge"]);
});

test("what people put on the board and decided is replayed too", async () => {
  const add = async (send, ids) => (await send(ids[0], { type: "add-option", text: "A raft" })).seq;
  const past = await held("How do we cross?", add);
  expect(decided((await replay(past, await sixHats())).room)).toEqual(["A raft"]);
  const { discussions } = (await given.act("readFacilitator", { from: "six-hats" })).value;
  expect(discussions[0]).toMatchObject({ study: "A study", group: "Group 1, round 1: only" });
});

test("a preview refuses the timings that saving refuses", async () => {
  const settings = { triggers: { convergeAtPercent: 80, finalCallAtPercent: 60 } };
  const draft = { name: "Late", preset: "six-hats", settings };
  const refused = await given.act("saveFacilitator", draft);
  expect(refused.error).toMatch(/final call, at 60%/);
  expect(await given.act("previewFacilitator", { draft, other: "none" })).toEqual(refused);
});
