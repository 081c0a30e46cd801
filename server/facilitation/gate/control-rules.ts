import { present } from "@/core/room/state";
import type { GateRule } from "@/server/facilitation/toolkit/facilitator";
import { paceMs } from "@/server/facilitation/toolkit/reading";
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
      return last?.withheld?.why === "held" && now - last.at < 120_000;
    },
  },
];
