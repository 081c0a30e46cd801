import type { Button, KnownBlock, PlainTextElement } from "@slack/types";
import { z } from "zod";
import { seatCommand } from "@/core/room/commands";
import { clipped, withoutMentions } from "./text";

// Slack's building blocks. None of them is `mrkdwn`, and in `rich_text` a mention or a link is an
// element of its own. Slack's docs do not promise that a text element is never searched for mentions, so those are broken too.

export const roomForms = [
  "add",
  "stance",
  "object",
  "propose",
  "ask",
  "answer",
  "controls",
] as const;
export type RoomForm = (typeof roomForms)[number];

/** What a button carries. */
export const press = z.object({
  room: z.string(),
  does: z.union([seatCommand, z.enum([...roomForms, "join", "withdraw"])]),
  /** The option that a form is to be about. */
  option: z.int().optional(),
});
type Press = z.infer<typeof press>;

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
  const elements = parts.flatMap((part) =>
    part.text ? { ...part, text: withoutMentions(part.text) } : [],
  );
  return { type: "rich_text", elements: [{ type: "rich_text_section", elements }] };
}

/** A dialog that Slack shows on a press. It tells Milliner nothing unless the person agrees. */
export const askingFirst = (label: string, question: string, cancel: string): Partial<Button> => ({
  confirm: {
    title: plain(label, 100),
    text: plain(question, 300),
    confirm: plain(label, 30),
    deny: plain(cancel, 30),
  },
});

type Choice = [label: string, does: Press["does"], more?: Partial<Button> & Pick<Press, "option">];

/** A row of buttons, or nothing if none of them applies. */
export function buttons(room: string, ...choices: (Choice | false | undefined)[]): KnownBlock[] {
  const elements = choices
    .filter((choice) => Array.isArray(choice))
    .map(
      ([label, does, { option, ...more } = {}], place): Button => ({
        type: "button",
        action_id: `button-${place}`,
        text: plain(label, 75),
        value: JSON.stringify({ room, does, option }),
        ...more,
      }),
    );
  return elements.length > 0 ? [{ type: "actions", elements }] : [];
}
