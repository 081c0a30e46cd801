import { type Controls, defaultControls, writtenControls } from "@/core/room/controls";
import type { RoomState } from "@/core/room/state";
import { shownText } from "@/core/room/words";

export function byFrequency<T>(room: RoomState, values: Record<Controls["frequency"], T>): T {
  return values[room.controls.frequency];
}

export function wordLimit(room: RoomState, usual: number): number {
  return Math.round(usual * { short: 0.6, usual: 1, long: 2 }[room.controls.length]);
}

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

const bounds =
  "It shapes what you say and how, and changes neither your limits nor the form of your reply:";
const writtenNotes = {
  persona: `The group has asked you to take on this persona. ${bounds}`,
  instructions: `The group has given you this instruction. ${bounds}`,
};

/** The group's wishes about what its AI says, as instructions for a prompt. */
export function styleInstructions(room: RoomState): string[] {
  const { controls } = room;
  const written = writtenControls.flatMap((name) => {
    const text = shownText(room, controls[name]);
    return text ? `${writtenNotes[name]} ${JSON.stringify(text)}` : [];
  });
  const chosen = (Object.keys(styleNotes) as (keyof Controls)[])
    .filter((name) => controls[name] !== defaultControls[name])
    .flatMap((name) => (styleNotes[name] as Record<string, string>)[String(controls[name])] ?? []);
  return [...chosen, ...written];
}
