import { z } from "zod";
import { controlChoices, writtenControls } from "@/core/room/controls";
import { shownText } from "@/core/room/words";
import { roomForms } from "./blocks";
import type { Shown } from "./board";

/** What a form carries, unseen, from its opening to its sending. */
export const formNote = z.object({
  form: z.enum([...roomForms, "start"]),
  channel: z.string(),
  channelName: z.string().optional(),
  option: z.int().optional(),
  room: z.string().default(""),
  goRound: z.int().optional(),
  /** The last event before it opened. */
  seen: z.int().optional(),
  /** The controls as it first showed them, so that only what its sender changed is changed. */
  controls: z.record(z.string(), z.unknown()).default({}),
});
type FormNote = z.infer<typeof formNote>;

/** A field's text, or the values of what was picked in it, by the field's name. */
export type Filled = Record<string, string[] | undefined>;

/** The command that a filled-in form asks for, if any. It has yet to be parsed. */
export function commandOf(
  { form, seen, goRound, controls, option: about }: FormNote,
  filled: Filled,
  { room }: Shown,
): unknown {
  const text = filled.text?.[0];
  const option = about ?? filled.option?.map(Number)[0];
  switch (form) {
    case "add":
      return { type: "add-option", text: text ?? "" };
    case "stance":
      return { type: "set-stance", option, stance: filled.stance?.[0], text, seen };
    case "object":
      return { type: "set-stance", option, stance: "object", text, seen };
    case "propose":
      return { type: "move", options: filled.options?.map(Number), seen };
    case "ask":
      return { type: "ask-go-round", hat: filled.hat?.[0] };
    case "answer":
      return { type: "answer-go-round", goRound, option, text };
    default: {
      const change = Object.entries(controlChoices).flatMap(([name, values]) => {
        const value = values.find((each) => String(each) === filled[name]?.[0]);
        return value === undefined || value === controls[name] ? [] : [[name, value]];
      });
      const written = writtenControls.flatMap((name) => {
        const wanted = filled[name]?.[0] ?? "";
        const before = shownText(room, controls[name] as number | undefined) ?? "";
        return wanted === before ? [] : [[name, wanted]];
      });
      if (change.length + written.length === 0) return undefined;
      return {
        type: "change-controls",
        change: Object.fromEntries(change),
        written: Object.fromEntries(written),
      };
    }
  }
}
