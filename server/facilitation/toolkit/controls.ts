import { type ControlChange, type Controls, defaultControls } from "@/core/room/controls";
import { type Post, present, type RoomState } from "@/core/room/state";
import type { Draft, GateRule, Situation, Trigger } from "./facilitator";
import { isQuestion, latestPeoplePosts, paceMs } from "./reading";

export function byFrequency<T>(room: RoomState, values: Record<Controls["frequency"], T>): T {
  return values[room.controls.frequency];
}

export function wordLimit(room: RoomState, usual: number): number {
  return Math.round(usual * { short: 0.6, usual: 1, long: 2 }[room.controls.length]);
}

/** The group's controls over when its AI speaks. They come before each kind's own rules. */
export const controlRules: GateRule[] = [
  { name: "only-when-asked", blocks: ({ room }) => room.controls.mode === "asked" },
  { name: "paused-by-group", blocks: ({ room, now }) => now < room.quietUntil },
  {
    name: "silence-is-welcome",
    blocks: ({ room, trigger }) => trigger.kind === "lull" && !room.controls.breakSilence,
  },
  {
    name: "wait-for-people",
    blocks: ({ room }) => room.controls.waitForPeople && present(room).some((p) => p.posts === 0),
  },
  {
    name: "match-pace",
    blocks: ({ room, now }) => {
      if (!room.controls.matchPace || !room.lastFacilitatorPost) return false;
      const onePersonsGap = (paceMs(room) ?? 20_000) * present(room).length;
      return now - room.lastFacilitatorPost.at < onePersonsGap;
    },
  },
  {
    name: "awaiting-permission",
    blocks: ({ room, now }) => {
      const last = room.lastFacilitatorPost;
      return last?.withheld === "held" && now - last.at < 120_000;
    },
  },
];

const styleNotes: { [Name in keyof Controls]?: Partial<Record<Controls[Name] & string, string>> } =
  {
    role: {
      brainstormer: "Act as a brainstormer: extend what is on the table and open new directions.",
      critic: "Act as a critic: test each option for its weakest point.",
      summariser: "Act as a summariser: keep track of what has been said, and add no views.",
      "devils-advocate": "Act as devil's advocate: put the best case against whatever is leading.",
    },
    creativity: {
      conventional: "Keep to proven, practical ideas.",
      wild: "Favour surprising, far-fetched ideas over safe ones.",
    },
    tone: { friendly: "Sound warm and informal.", formal: "Sound formal." },
    enthusiasm: {
      calm: "Be understated, with no exclamation marks.",
      lively: "Be energetic, without praising anyone.",
    },
    length: { short: "Be as brief as you can.", long: "Explain a little more than usual." },
    format: { lists: "Where you name several things, use a bulleted list." },
  };

/** The group's wishes about what its AI says, as instructions for a prompt. */
export function styleInstructions({ controls }: RoomState): string[] {
  return (Object.keys(styleNotes) as (keyof Controls)[])
    .filter((name) => controls[name] !== defaultControls[name])
    .flatMap((name) => (styleNotes[name] as Record<string, string>)[String(controls[name])] ?? []);
}

const wishes = {
  wishAsked: { mode: "asked" },
  wishPause: { pauseMinutes: 5 },
  wishLess: { frequency: "rarely" },
  wishMore: { mode: "proactive", frequency: "often", pauseMinutes: 0 },
  wishShorter: { length: "short" },
  wishWilder: { creativity: "wild" },
  wishCritic: { role: "devils-advocate" },
} as const satisfies Record<string, ControlChange>;

const readWishes = new WeakMap<Post, ControlChange | undefined>();

/** The change that a post asks for in plain words, if the room allows changes. */
export function wishIn({ room, language }: Situation, post: Post): ControlChange | undefined {
  if (room.setup.controlAccess === "nobody" || !post.text) return undefined;
  if (!readWishes.has(post)) {
    const { text } = post;
    const names = isQuestion(room, post) ? (Object.keys(wishes) as (keyof typeof wishes)[]) : [];
    const named = names.find((name) => language.cue(name).test(text));
    const dismissed = language.cue("dismissal").test(text) ? wishes.wishAsked : undefined;
    readWishes.set(post, named ? wishes[named] : dismissed);
  }
  return readWishes.get(post);
}

export function wishTrigger(situation: Situation): Trigger | undefined {
  const { room, cursor } = situation;
  if (room.status !== "running" || room.setup.controlAccess === "nobody") return undefined;
  const post = latestPeoplePosts(room, 10).findLast(
    (candidate) => candidate.seq > (cursor.wish?.seq ?? 0) && wishIn(situation, candidate),
  );
  return post && { kind: "mention", lane: "wish", at: post.at, answering: [post] };
}

/** Plain words only ever propose a change: someone with the right to must confirm it. */
export function answerWish(situation: Situation, post: Post): Draft {
  const { room, language } = situation;
  const agent = room.setup.agents.find(({ id }) => post.to?.includes(id)) ?? room.setup.agents[0];
  const text = language.say("wish");
  const proposal = wishIn(situation, post);
  return { engine: "script", agent: agent?.id, move: "propose-change", text, proposal };
}
