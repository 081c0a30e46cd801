import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { storable } from "@/core/basics/text";
import { controlsSchema } from "@/core/room/commands";
import { type ControlChange, type Controls, defaultControls } from "@/core/room/controls";

/** The builders of settings schemas. The editor draws its form from the titles given here. */

export function amount(
  title: string,
  initial: number,
  [min, max]: [number, number],
  description?: string,
): z.ZodDefault<z.ZodNumber> {
  return z.number().min(min).max(max).default(initial).meta({ title, description });
}

export function prose(
  title: string,
  initial: string,
  description?: string,
): z.ZodDefault<z.ZodString> {
  const text = z.string().overwrite(storable).trim().min(1).max(limits.promptChars);
  return text.default(initial).meta({ title, description, widget: "textarea" });
}

/** A pause is something that a group does, not a state that a room starts in. */
export function startingControls(
  differences: ControlChange,
): z.ZodPrefault<z.ZodType<Omit<Controls, "pauseMinutes">>> {
  const initial = { ...defaultControls, ...differences };
  const { pauseMinutes: _pause, ...fields } = controlsSchema.shape;
  const shape = Object.entries(fields).map(([name, field]) => [
    name,
    (field as z.ZodType).default(initial[name as keyof Controls]),
  ]);
  const schema = z.strictObject(Object.fromEntries(shape)) as unknown as z.ZodType<Controls>;
  return schema.prefault({}).meta({ title: "Starting controls", widget: "controls" });
}

export const callSec = amount("Deadline for a model call (seconds)", 20, [1, 300]);

export const answering = {
  answerWithinSec: amount(
    "Answer within (seconds)",
    15,
    [3, 300],
    "If the model has not answered a question by then, a scripted reply says so.",
  ),
  questionLimit: amount(
    "Questions a person may ask in five minutes",
    12,
    [1, 100],
    "Past this, their questions get a scripted reply and cost nothing.",
  ),
};
