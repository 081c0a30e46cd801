import { afterEach, expect, test, vi } from "vitest";
import { limits } from "@/core/basics/limits";
import { decide } from "@/core/room/decide";
import { systemClock } from "@/server/platform/clock";
import { Peers } from "@/server/platform/peers";
import { Presence } from "@/server/rooms/presence";
import { VirtualClock } from "@/server/simulation/virtual-clock";
import { startRoom } from "../support/story";

afterEach(() => vi.useRealTimers());

test("a deadline that passes while the machine sleeps is noticed on waking", async () => {
  // Only the wall clock moves, as in a sleep. The timers are real.
  vi.useFakeTimers({ toFake: ["Date"] });
  const rung = [];
  systemClock.at(Date.now() + 1_200_000, () => rung.push("passed"));
  const cancel = systemClock.at(Date.now() + 7_200_000, () => rung.push("still to come"));
  vi.setSystemTime(Date.now() + 3_600_000);
  await expect.poll(() => rung).toEqual(["passed"]);
  cancel();
});

test("after the clock is set back, posts are not refused as too fast", async () => {
  let { state } = await startRoom({ facilitator: "none" });
  const post = (at) => {
    const decided = decide(state, { by: "Otter", command: { type: "post", text: "Hello" } }, at);
    state = decided.state ?? state;
    return decided.refusal;
  };
  post(state.startedAt + 1_000_000);
  const refusals = Array.from({ length: 2 * limits.actsPerWindow }, (_, n) =>
    post(state.startedAt + n * 1_000),
  );
  expect(refusals.filter(Boolean)).toEqual([]);
});

test("everyone on a silent node is cut off, whoever else has come over or said goodbye", async () => {
  const [clock, peers] = [new VirtualClock(0), new Peers()];
  const presence = new Presence(peers, clock);
  const report = (id, ids, parting = null) =>
    peers.tellAll("presence", "dead", [[id, ids, parting]]);
  for (const id of ["stays", "moves", "reloads", "closes"]) report(id, [id]);
  for (const id of ["reloads", "closes"]) report(id, [], "goodbye");
  report("reloads", ["reloads"]);
  presence.enter("moves", "moves");
  presence.leave("moves", "moves", "goodbye");
  const news = [];
  presence.onPageChange = (id) => news.push(id);
  await clock.advanceTo(20_000);
  presence.renew();
  expect(news).toEqual(["stays", "moves", "reloads"]);
  expect(["stays", "moves", "reloads", "closes"].map((id) => presence.partingOf(id))).toEqual([
    "cut-off",
    "goodbye",
    "cut-off",
    "goodbye",
  ]);
});
