import { sha256 } from "@/server/platform/tokens";
import type { Prompt } from "./model";

/** People's words enter a prompt only as JSON: on a line of their own, or after a colon. */
const dataLine = /^(?:[[{]|$)/;
const dataAfterColon = /: ["[{].*/s;

/** All that a prompt tells a model to do, without anything that people wrote. */
export function instructionsIn({ system, user, brief }: Prompt, form: string): string[] {
  if (!system) return [];
  return [
    brief ? system.replace(brief, "{the facilitator's brief}") : system,
    ...user
      .split("\n")
      .filter((line) => !dataLine.test(line))
      .map((line) => line.replace(dataAfterColon, ": {data}")),
    ...(form ? [form.trim()] : []),
  ];
}

/** Instructions that differ only in a number, such as the time left, are one instruction. */
export const instructionKey = (text: string): string =>
  sha256(text.replace(/\d+/g, "0")).slice(0, 8);
