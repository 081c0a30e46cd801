import { parse } from "@/core/basics/parse";
import { seatCommand } from "@/core/room/commands";
import { byClock } from "@/core/room/events";
import { discussionForm } from "@/server/discussions/discussions";
import type { SlackChannel } from "@/server/discussions/slack-manifest";
import { languageOf } from "@/server/platform/language";
import { seatInRoom } from "@/server/privacy/withdrawals";
import { press } from "./blocks";
import { commandOf, type Filled, formNote } from "./form-answers";
import { roomForm, startForm } from "./forms";
import { act, refusalInWords, seat, seatOf } from "./seating";
import { fromSlack } from "./text";
import { stillRunning, type Workspace } from "./workspace";

// The slash command, buttons and forms. Each resolves to what its sender alone is to be told, if anything.

type Told = Promise<string | undefined>;

export interface SlashCommand {
  channel_id: string;
  channel_name?: string;
  user_id: string;
  text: string;
  trigger_id: string;
}

export interface ButtonPress {
  type: "block_actions";
  user: { id: string };
  channel: { id: string };
  trigger_id: string;
  actions: [{ value: string; action_ts: string }];
}

interface FieldState {
  value?: string | null;
  selected_option?: { value: string } | null;
  selected_options?: { value: string }[];
}

export interface SentForm {
  type: "view_submission";
  user: { id: string };
  view: {
    id: string;
    private_metadata: string;
    state: { values: Record<string, { value: FieldState }> };
  };
}

async function obstacle({ services, web }: Workspace, channel: string): Told {
  const where = { channelId: channel, ...stillRunning };
  if (await services.db.slackRoom.count({ where })) return languageOf("en").ui("slack.running");
  // This throws if the app cannot read the channel. It asks for messages from tomorrow, and so reads none.
  await web.conversations.history({
    channel,
    limit: 1,
    oldest: String(Math.round(services.clock.now() / 1000) + 86_400),
  });
  return undefined;
}

function start(slack: Workspace, channel: SlackChannel, user: string, choices: object): Told {
  const { slackApp, discussions, rooms } = slack.services;
  return slack.holdChannel(channel.id, async () => {
    const form = parse(discussionForm, {
      ...choices,
      expected: 1,
      ownNames: true,
      controlAccess: "anyone",
    });
    if (!form.ok) return form.error;
    const blocked = await obstacle(slack, channel.id);
    if (blocked) return blocked;
    // A missing scope must show now, and not after a discussion has been made that nobody can see.
    await slack.web.users.info({ user });
    const missing = await slackApp.missingScopes(slack.web);
    if (missing) return missing;
    const owner = await slackApp.owner();
    if (!owner)
      return "No account owns Slack's discussions. An admin can choose one in Milliner's console, under Slack.";
    const made = await discussions.create(owner, form.value, false, channel);
    if (!made.ok) return made.error;
    await rooms.submit(made.value, byClock, { type: "begin" });
    const room = await rooms.open(made.value);
    if (room) await seat(slack, room, user);
    return undefined;
  });
}

export async function onCommand(
  slack: Workspace,
  { channel_id, channel_name, user_id, text, trigger_id }: SlashCommand,
): Told {
  const channel = { id: channel_id, name: channel_name };
  const question = fromSlack(text, () => languageOf("en").ui("room.someone")).trim();
  if (question) return start(slack, channel, user_id, { question });
  const blocked = await obstacle(slack, channel.id);
  if (blocked) return blocked;
  const facilitators = (await slack.services.library.choices()).filter(
    ({ ref }) => ref.length <= 150,
  );
  await slack.web.views.open({ trigger_id, view: startForm(channel, facilitators) });
  return undefined;
}

export async function onPress(
  slack: Workspace,
  { user, channel, trigger_id, actions: [action] }: ButtonPress,
): Told {
  const { rooms, withdrawals, clock } = slack.services;
  const { room: roomId, does, option } = press.parse(JSON.parse(action.value));
  const room = await rooms.refresh(roomId);
  if (!room?.state.setup.inSlack) return languageOf("en").ui("unseated.deleted.title");
  const { ui } = languageOf(room.state.setup.language);
  if (does === "withdraw") {
    // Under the channel's lock, no post of theirs is on its way in.
    await slack.holdChannel(channel.id, () =>
      withdrawals.withdraw(seatInRoom(roomId, seatOf(slack, roomId, user.id))),
    );
    return ui("slack.left");
  }
  if (room.state.closed) return ui("closing.ended");
  if (typeof does === "object") {
    const { refusal } = await act(slack, room, user.id, does, action.action_ts);
    return refusal && refusalInWords(room, refusal);
  }
  const refusal = await seat(slack, room, user.id);
  if (refusal) return refusalInWords(room, refusal);
  if (does === "join") return ui("slack.seated");
  const view = roomForm(does, channel.id, await slack.shown(room), clock.now(), option);
  if (!view) return refusalInWords(room, does === "ask" ? "no-go-round" : "gone");
  await slack.web.views.open({ trigger_id, view });
  return undefined;
}

export const noteOf = ({ view }: SentForm) => formNote.parse(JSON.parse(view.private_metadata));

export async function onForm(slack: Workspace, sent: SentForm): Told {
  const { user, view } = sent;
  const note = noteOf(sent);
  const filled: Filled = {};
  for (const [name, { value: state }] of Object.entries(view.state.values)) {
    const one = state.selected_option?.value ?? state.value;
    filled[name] = one ? [one] : state.selected_options?.map(({ value }) => value);
  }
  if (note.form === "start") {
    const choices = Object.fromEntries(
      Object.entries(filled).map(([name, values]) => [name, values?.[0]]),
    );
    return start(slack, { id: note.channel, name: note.channelName }, user.id, {
      ...choices,
      minutes: Number(choices.minutes),
    });
  }
  const room = await slack.services.rooms.refresh(note.room);
  if (!room?.state.setup.inSlack) return languageOf("en").ui("unseated.deleted.title");
  const asked = commandOf(note, filled, await slack.shown(room));
  if (!asked) return undefined;
  const command = seatCommand.safeParse(asked);
  if (!command.success) return refusalInWords(room, "empty");
  const { refusal } = await act(slack, room, user.id, command.data, view.id);
  return refusal && refusalInWords(room, refusal);
}
