import { sum } from "simple-statistics";
import { byKey } from "@/core/basics/collections";
import { comparable } from "@/core/basics/text";
import { stageOf, type Wall, type WallRoom } from "@/core/contract/class";
import {
  chosenOptions,
  decisionCounts,
  decisionInWords,
  leadingOptions,
  openOptions,
  taking,
} from "@/core/room/board";
import { type Option, present, type RoomState, timeLeft } from "@/core/room/state";
import { type Approvals, labelsOf, type Quoted } from "./approvals";

type Tile = Omit<WallRoom, "id" | "groupId" | "number">;

/** All that the wall needs of a room, before it is known which of its words may be shown. */
export interface Summary {
  progress: Tile;
  /** Its decision or, until it has one, what leads. Absent if any part of that is hidden or erased. */
  answer?: { text: string; parts: Quoted[] };
  labels: Quoted[];
}

export function summaryOf(id: string, room: RoomState, now: number): Summary {
  const [open, leaders] = [openOptions(room), leadingOptions(room)];
  const named: Option[] = room.decision ? chosenOptions(room) : leaders;
  const parts = labelsOf(id, room, named);
  const text = decisionInWords(room) ?? parts.map((part) => part.text).join(" / ");
  return {
    progress: {
      stage: stageOf(room),
      leftMs: timeLeft(room, now),
      people: present(room).length,
      posts: sum(room.people.map(({ posts }) => posts)),
      options: open.length,
      leading: leaders[0] && {
        options: leaders.length,
        backers: taking(room, leaders[0], "back").length,
      },
      decided: decisionCounts(room),
    },
    answer: text && parts.length === named.length ? { text, parts } : undefined,
    labels: labelsOf(id, room, open),
  };
}

export function tileOf({ progress, answer }: Summary, approvals: Approvals): Tile {
  const shown = answer?.parts.every((part) => approvals.allow(part));
  return { ...progress, answer: shown ? answer?.text : undefined };
}

/** A room in which options are tied counts for none of them. */
export function totalsOf(rooms: WallRoom[]): Wall["totals"] {
  const counted = rooms.filter(
    ({ answer, decided, leading }) => answer && (decided || leading?.options === 1),
  );
  return [...byKey(counted, ({ answer = "" }) => comparable(answer) || answer).values()]
    .map((same) => {
      const decisions = same.flatMap(({ decided }) => decided ?? []);
      const total = (count: keyof (typeof decisions)[number]): number =>
        sum(decisions.map((each) => each[count]));
      return {
        label: same[0]?.answer ?? "",
        decided: decisions.length,
        leading: same.length - decisions.length,
        counts: {
          confirmed: total("confirmed"),
          there: total("there"),
          expected: total("expected"),
          missing: total("missing"),
          withdrawn: total("withdrawn"),
        },
      };
    })
    .sort((a, b) => b.decided - a.decided || b.leading - a.leading);
}
