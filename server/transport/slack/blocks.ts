import type { Button, KnownBlock, PlainTextElement } from "@slack/types";
import { z } from "zod";
import { seatCommand } from "@/core/room/commands";
import { clipped } from "./text";

// Slack's building blocks. None of them is `mrkdwn`, so no text in them can ping, mention or link.

export const roomForms = ["add", "stance", "propose", "ask", "answer", "controls"] as const;
export type RoomForm = (typeof roomForms)[number];

/** What a button carries. */
export const press = z.object({
  room: z.string(),
  does: z.union([seatCommand, z.enum([...roomForms, "join", "withdraw"])]),
});
export type Press = z.infer<typeof press>;

export const plain = (text: string, most: number): PlainTextElement => ({
  type: "plain_text",
  text: clipped(text, most),
  emoji: false,
});

/** Lines of text under a bold heading. Either can be left out. */
export function words(
  heading: string | undefined,
  ...lines: (string | false | undefined)[]
): KnownBlock {
  const body = lines.filter(Boolean).join("\n");
  const parts = [
    { type: "text" as const, text: heading ?? "", style: { bold: true } },
    { type: "text" as const, text: heading && body ? `\n${body}` : body },
  ];
  const elements = parts.filter(({ text }) => text);
  return { type: "rich_text", elements: [{ type: "rich_text_section", elements }] };
}

export type Choice = [label: string, does: Press["does"], more?: Partial<Button>];

/** A row of buttons, or nothing if none of them is on offer. */
export function buttons(room: string, ...choices: (Choice | false | undefined)[]): KnownBlock[] {
  const elements = choices
    .filter((choice) => Array.isArray(choice))
    .map(
      ([label, does, more], place): Button => ({
        type: "button",
        action_id: `button-${place}`,
        text: plain(label, 75),
        value: JSON.stringify({ room, does }),
        ...more,
      }),
    );
  return elements.length > 0 ? [{ type: "actions", elements }] : [];
}
