import type { Emoji } from "@/core/room/events";

// Between Slack's markup and plain words.

/** Slack's names for the room's reactions. Milliner reacts with the first. */
export const emojiNames: Record<Emoji, string[]> = {
  "👍": ["+1", "thumbsup"],
  "❤️": ["heart"],
  "😄": ["smile", "smiley", "grinning", "joy", "laughing"],
  "🤔": ["thinking_face"],
  "✅": ["white_check_mark", "heavy_check_mark"],
  "👎": ["-1", "thumbsdown"],
};

/** A name may end in a skin tone, as in `+1::skin-tone-3`. */
export function emojiOf(name: string): Emoji | undefined {
  const [plain = ""] = name.split("::");
  return (Object.keys(emojiNames) as Emoji[]).find((emoji) => emojiNames[emoji].includes(plain));
}

const entities: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

const joiner = "\u2060";

/** A message as its author saw it. `nameOf` says what to call a user who is mentioned. */
export function fromSlack(text: string, nameOf: (user: string) => string): string {
  return text
    .replaceAll(joiner, "")
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) => {
      if (target.startsWith("@")) return `@${nameOf(target.slice(1))}`;
      if (target.startsWith("#")) return `#${label || "channel"}`;
      if (target.startsWith("!")) return label ?? `@${target.slice(1).replace(/\^.*/, "")}`;
      if (!label) return target;
      return target.endsWith(label) ? label : `${label} (${target})`;
    })
    .replace(/&(?:amp|lt|gt);/g, (entity) => entities[entity] ?? entity);
}

/** A link, in the first group, or else a character with which Slack's markup or a mention can begin. */
const linkOrMark = /((?:https?:\/\/|\w\.[a-z]{2,24}\/)[!-;=?-~]+)|(?:<|(?<![a-z\d])[@#])(?=\S)/gi;

/** An invisible joiner keeps Slack from finding a mention. Links and e-mail addresses stay whole, since people copy them. */
export const withoutMentions = (text: string): string =>
  text.replace(linkOrMark, (found, link?: string) => link ?? found + joiner);

/** For the fields that Slack reads as markup. */
export const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Slack looks for links to unfurl in a notification's text, and nobody copies that, so its links are broken too. */
export const forNotification = (text: string): string =>
  escaped(clipped(text, 300)).replace(/[@#.:](?=\S)/g, `$&${joiner}`);

/** Slack refuses a whole message if one of its texts is too long. */
export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}
