import { byClock, byStaff } from "@/core/room/events";
import { presets } from "@/server/facilitation/kinds/presets";
import { facilitatorOf, settingsFor, setupFor } from "@/server/facilitation/treatment";
import { noUsage } from "@/server/models/model";
import { sleepUntil } from "@/server/platform/clock";
import { VirtualClock } from "@/server/simulation/virtual-clock";
import { VirtualRoom } from "@/server/simulation/virtual-room";

const start = Date.UTC(2027, 0, 15, 10);

export function treatmentOf(preset, settings, hasModel) {
  const model = hasModel ? { endpoint: "test", name: "stand-in" } : undefined;
  const chosen = settingsFor(presets.get(preset), settings);
  if (!chosen.ok) throw new Error(chosen.error);
  return { name: preset, preset, settings: chosen.value, model };
}

/** A model on the virtual clock. `reply` is one of `replies.ts`, "down" or "hangs". */
export function standIn(reply, clock, latencySec = 1, asked = [], budgetChars = 40_000) {
  return {
    name: "stand-in",
    async ask({ prompt, schema, deadline, signal }) {
      const request = { ...prompt(budgetChars), schema };
      asked.push(request);
      const done = reply === "hangs" ? Infinity : clock.now() + latencySec * 1000;
      await sleepUntil(clock, Math.min(done, deadline), signal);
      if (clock.now() < done) return { text: "", usage: noUsage, fault: "timeout" };
      if (reply === "down") return { text: "", usage: noUsage, fault: "unreachable" };
      const said = reply(request);
      return { text: typeof said === "string" ? said : JSON.stringify(said), usage: noUsage };
    },
  };
}

const seconds = (time) =>
  typeof time === "number" ? time : time.split(":").reduce((m, s) => m * 60 + Number(s), 0);

/** A started room on the virtual clock. A person's seat is their name. Times are "m:ss" or seconds. It has no go-rounds unless they are asked for. */
export async function startRoom({
  facilitator = "six-hats",
  settings,
  model,
  latencySec,
  budgetChars,
  people = ["Otter", "Heron", "Lynx"],
  id = "room",
  goRounds = false,
  ...choices
} = {}) {
  const clock = new VirtualClock(start);
  const asked = [];
  const treatment = treatmentOf(facilitator, settings, model);
  const occasion = {
    question: "What shall we do on Saturday?",
    expected: people.length,
    ...choices,
  };
  const setup = { ...setupFor(treatment, occasion), goRounds };
  const room = new VirtualRoom(
    id,
    setup,
    facilitatorOf(treatment, model && standIn(model, clock, latencySec, asked, budgetChars)),
    clock,
  );
  const until = (time) => clock.advanceTo(start + Math.round(seconds(time) * 1000));
  const act = async (by, command) => {
    const receipt = await room.rooms.submit(id, by, command);
    await clock.advanceTo(clock.now());
    return receipt;
  };
  for (const [index, seat] of people.entries()) {
    await act(byClock, { type: "join", seat, names: [seat], host: index === 0 });
  }
  const timed = (post) => ({ ...post, ...post.voice, ...post.cause, t: (post.at - start) / 1000 });
  return {
    asked,
    rooms: room.rooms,
    until,
    act,
    staff: (command) => act(byStaff("host"), command),
    leave: (seat) => act(byClock, { type: "attend", seat, attendance: "left" }),
    typing: (time) => {
      room.typingUntil = start + seconds(time) * 1000;
    },
    async say(time, who, text, replyTo) {
      await until(time);
      return (await act(who, { type: "post", text, replyTo })).seq;
    },
    /** Everyone posts in turn, every few seconds. */
    async chat(from, to, everySec = 8) {
      for (let t = seconds(from), n = 0; t <= seconds(to); t += everySec, n++) {
        await this.say(t, people[n % people.length], `Remark number ${t}`);
      }
    },
    get state() {
      return room.state;
    },
    get turns() {
      return room.store.turns;
    },
    events: async () => room.store.events,
    posts: () => room.state.posts.map(timed),
    own: (...triggers) =>
      room.state.posts
        .map(timed)
        .filter((post) => post.voice && (triggers.length === 0 || triggers.includes(post.trigger))),
  };
}
