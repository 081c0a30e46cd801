import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { decodeText } from "@/server/files/decode";
import type { Grid } from "@/server/files/grid";
import type { Folder } from "@/server/files/zip";
import { gridOfPosts, type Items, optionalScalar, parseItems, readItems, scalar } from "./posts";

const profile = z.object({ real_name: optionalScalar, display_name: optionalScalar }).nullish();

/** An entry in an export's list of users or of channels. */
const listed = z.object({ id: scalar, name: optionalScalar, real_name: optionalScalar, profile });

const message = z.object({
  ts: scalar,
  text: optionalScalar,
  user: optionalScalar,
  username: optionalScalar,
  user_profile: profile,
  channel: optionalScalar,
  subtype: optionalScalar,
  bot_id: optionalScalar,
});

/** Every other subtype is a notice, such as that someone has joined the channel. */
const writtenByPeople = new Set(["thread_broadcast", "file_share", "me_message"]);

type Message = z.output<typeof message> & { line: number };
type Names = Map<string | undefined, string>;

function reasonToLeaveOut({ bot_id, subtype, channel = "" }: Message): string | undefined {
  // An export names the folder of a direct conversation by its id, or by its members.
  if (/^(?:D[A-Z\d]{8,}$|mpdm-)/.test(channel)) return "A direct message";
  if (bot_id || subtype === "bot_message") return "A bot's message";
  return subtype && !writtenByPeople.has(subtype) ? "A notice from Slack" : undefined;
}

/** Slack writes a mention as <@U01>, a channel as <#C01>, a link as <address|label>, and escapes three characters. */
function asShown(text: string, names: Names): string {
  return text
    .replace(/<([@#!]|(?=\w+:))([^<>|]*)(?:\|([^<>]*))?>/g, (_, mark, target, label) => {
      const shown = label || names.get(target) || target;
      return mark && !shown.startsWith("@") ? `${mark === "#" ? "#" : "@"}${shown}` : shown;
    })
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

function gridOf(rowName: Grid["rowName"], messages: Message[], listedNames: Names): Grid {
  const names = new Map(listedNames);
  for (const { user, user_profile: profile } of messages) {
    const name = profile?.display_name || profile?.real_name;
    if (user && name) names.set(user, name);
  }
  const posts = messages.map((each) => ({
    line: each.line,
    discussion: each.channel,
    speaker: names.get(each.user) ?? each.username ?? each.user,
    "speaker id": each.user,
    time: each.ts,
    text: asShown(each.text ?? "", names),
    reason: reasonToLeaveOut(each),
  }));
  return gridOfPosts(rowName, posts);
}

/** Reads the file that a Slack export has for one day of one channel. */
export function readSlack(items: Items): Outcome<Grid> {
  const messages = parseItems(items, message);
  return messages.ok ? succeed(gridOf(items.rowName, messages.value, new Map())) : messages;
}

/** The paths of an export's days, each in its channel's folder, and of its lists of names. */
export const slackDay = /(?:^|\/)(?:([^/]+)\/)?\d{4}-\d\d-\d\d\.json$/;
export const slackLists = ["users.json", "channels.json", "groups.json"];

function readList<T extends object>(path: string, bytes: Uint8Array, schema: z.ZodType<T>) {
  const text = decodeText(bytes);
  const items = text.ok ? readItems(text.value) : text;
  const list = items.ok ? parseItems(items.value, schema) : items;
  return list.ok ? list : fail(`${path}: ${list.error}`);
}

/** Reads an export's folder, in which each channel is a discussion. Messages are numbered through all of its days. */
export function readSlackExport(folder: Folder): Outcome<Grid> {
  const names: Names = new Map();
  const messages: Message[] = [];
  for (const [path, bytes] of [...folder].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const day = slackDay.exec(path);
    if (day) {
      const read = readList(path, bytes, message);
      if (!read.ok) return read;
      for (const each of read.value)
        messages.push({ ...each, channel: day[1], line: messages.length + 1 });
    } else if (slackLists.includes(path.split("/").at(-1) ?? "")) {
      const read = readList(path, bytes, listed);
      if (!read.ok) return read;
      for (const { id, name, real_name, profile } of read.value)
        names.set(id, profile?.display_name || profile?.real_name || real_name || name || id);
    }
  }
  return succeed(gridOf("Message", messages, names));
}
