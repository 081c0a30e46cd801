import { z } from "zod";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { Grid } from "@/server/files/grid";
import { gridOfPosts, type Items, optionalScalar, parseItems, scalar } from "./posts";

const message = z.object({
  ts: scalar,
  text: optionalScalar,
  user: optionalScalar,
  username: optionalScalar,
  user_profile: z.object({ real_name: optionalScalar, display_name: optionalScalar }).nullish(),
  channel: optionalScalar,
  subtype: optionalScalar,
  bot_id: optionalScalar,
});

/** Every other subtype is a notice, such as that someone has joined the channel. */
const writtenByPeople = new Set(["thread_broadcast", "file_share", "me_message"]);

function reasonToLeaveOut({ bot_id, subtype }: z.output<typeof message>): string | undefined {
  if (bot_id || subtype === "bot_message") return "A bot's message";
  return subtype && !writtenByPeople.has(subtype) ? "A notice from Slack" : undefined;
}

/** Slack writes a mention as <@U01>, a link as <address|label>, and escapes three characters. */
function asShown(text: string, names: Map<string | undefined, string>): string {
  return text
    .replace(/<([@#!]|(?=\w+:))([^<>|]*)(?:\|([^<>]*))?>/g, (_, mark, target, label) => {
      const shown = label ?? names.get(target) ?? target;
      return mark && !shown.startsWith("@") ? `${mark === "#" ? "#" : "@"}${shown}` : shown;
    })
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

/** Reads the file that a Slack export has for one day of one channel. */
export function readSlack(items: Items): Outcome<Grid> {
  const messages = parseItems(items, message);
  if (!messages.ok) return messages;
  const names = new Map<string | undefined, string>();
  for (const { user, user_profile: profile } of messages.value) {
    const name = profile?.display_name || profile?.real_name;
    if (user && name) names.set(user, name);
  }
  const posts = messages.value.map((each) => ({
    line: each.line,
    discussion: each.channel,
    speaker: names.get(each.user) ?? each.username ?? each.user,
    "speaker id": each.user,
    time: each.ts,
    text: asShown(each.text ?? "", names),
    reason: reasonToLeaveOut(each),
  }));
  return succeed(gridOfPosts(items.rowName, posts));
}
