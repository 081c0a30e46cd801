import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocketServer } from "ws";
import { blockFault, buttonsIn, fieldsOf, wordsIn } from "./slack-blocks";

/** The scope that each method needs. */
const needs = {
  "chat.postMessage": "chat:write",
  "chat.postEphemeral": "chat:write",
  "chat.update": "chat:write",
  "conversations.history": "channels:history",
  "conversations.replies": "channels:history",
  "reactions.add": "reactions:write",
  "users.info": "users:read",
};
const bot = { user: "UBOT", bot_id: "BBOT" };
const refused = (error, more = {}) => ({ ok: false, error, ...more });

/**
 * An imitation of Slack's Web API and Socket Mode, on loopback, written from Slack's documentation.
 * Start Milliner with its `settings`, and act through `person(name)`. To use it from a script, run that with `npx tsx`:
 *
 *     const slack = await startSlack();
 *     const ana = slack.person("Ana");
 *     await slack.until(() => slack.sockets.size > 0);
 *     await ana.command("Where shall we eat?");
 *     await ana.press("Add an option");
 *     await ana.submit({ text: "Noodles" });
 *     console.log(slack.transcript());
 *
 * `gapMs` is the least time between two posts to a channel, and `pageSize` the most messages in a page.
 */
export async function startSlack({ gapMs = 1_000, pageSize = 3 } = {}) {
  const tokens = { SLACK_APP_TOKEN: "xapp-1-imitation", SLACK_BOT_TOKEN: "xoxb-imitation" };
  const [people, triggers, acks, lastPostAt] = [new Map(), new Map(), new Map(), new Map()];
  let [count, lastTs] = [0, 0];
  const nextTs = () => {
    lastTs = Math.max(lastTs + 1, Date.now() * 1000);
    return String(lastTs).replace(/\d{6}$/, ".$&");
  };
  const find = (channel, ts) =>
    slack.messages.find((each) => each.channel === channel && each.ts === ts);
  const repliesTo = ({ ts }) => slack.messages.filter((each) => each.thread_ts === ts);

  /** Sends to one of the sockets. Resolves to the answer, or to nothing if none comes in three seconds. */
  async function deliver(type, payload, retry_attempt = 0) {
    const envelope_id = `envelope-${++count}`;
    const socket = [...slack.sockets][Math.floor(Math.random() * slack.sockets.size)];
    if (!socket) return undefined;
    const acked = new Promise((resolve) => acks.set(envelope_id, resolve));
    const accepts_response_payload = type !== "events_api";
    socket.send(
      JSON.stringify({ envelope_id, type, payload, accepts_response_payload, retry_attempt }),
    );
    return Promise.race([acked, sleep(3_000, undefined, { ref: false })]);
  }

  async function emit(event) {
    const payload = structuredClone({ type: "event_callback", event_id: `Ev${++count}`, event });
    const acked = await deliver("events_api", payload);
    if (!acked || slack.sendsTwice) await deliver("events_api", payload, 1);
  }

  function add(fields) {
    const message = { type: "message", ts: nextTs(), ...fields };
    slack.messages.push(message);
    return { message, sent: emit(message) };
  }

  function page(messages, { cursor = "0", limit = "100" }) {
    const end = Number(cursor) + Math.min(pageSize, Number(limit));
    const has_more = end < messages.length;
    const withThread = (message) => {
      const reply_count = repliesTo(message).length;
      return reply_count ? { ...message, reply_count, thread_ts: message.ts } : message;
    };
    const response_metadata = { next_cursor: has_more ? String(end) : "" };
    return {
      messages: messages.slice(Number(cursor), end).map(withThread),
      has_more,
      response_metadata,
    };
  }

  const methods = {
    "apps.connections.open": () => ({ url: `${origin.replace("http", "ws")}/link` }),
    "auth.test": () => ({ team: "Imitation", user_id: bot.user, bot_id: bot.bot_id }),
    "users.info": ({ user }) =>
      people.has(user)
        ? {
            user: {
              id: user,
              name: user.toLowerCase(),
              is_bot: false,
              profile: { display_name: "", real_name: people.get(user).name },
            },
          }
        : refused("user_not_found"),
    "chat.postMessage": ({ token: _token, blocks, ...fields }) => {
      if (blockFault(blocks, 50)) return refused("invalid_blocks");
      return {
        ts: add({ ...fields, blocks, bot_id: bot.bot_id, subtype: "bot_message" }).message.ts,
      };
    },
    "chat.update": ({ channel, ts, text, blocks }) => {
      const message = find(channel, ts);
      if (!message) return refused("message_not_found");
      if (blockFault(blocks, 50)) return refused("invalid_blocks");
      Object.assign(message, { text, blocks, edited: { ts: nextTs() } });
      void emit({ type: "message", subtype: "message_changed", channel, ts: nextTs(), message });
      return { ts };
    },
    "chat.postEphemeral": ({ user, text }) => {
      people.get(user).told.push(text.replaceAll("\u2060", ""));
      return { message_ts: nextTs() };
    },
    "conversations.history": ({ channel, oldest = "0", ...paging }) =>
      page(
        slack.messages
          .filter(
            (each) =>
              each.channel === channel && !each.thread_ts && Number(each.ts) > Number(oldest),
          )
          .reverse(),
        paging,
      ),
    "conversations.replies": ({ channel, ts, ...paging }) => {
      const root = find(channel, ts);
      return root ? page([root, ...repliesTo(root)], paging) : refused("thread_not_found");
    },
    "reactions.add": ({ channel, timestamp, name }) => {
      const message = find(channel, timestamp);
      if (!message) return refused("message_not_found");
      return react(message, bot.user, name, true) ? {} : refused("already_reacted");
    },
    "views.open": ({ trigger_id, view }) => {
      const trigger = triggers.get(trigger_id);
      if (!trigger || Date.now() - trigger.at > 3_000) return refused("expired_trigger_id");
      const tooLong =
        [view.title, view.submit].some(({ text }) => text.length > 24) ||
        view.private_metadata.length > 3_000;
      if (tooLong || blockFault(view.blocks, 100)) return refused("invalid_arguments");
      triggers.delete(trigger_id);
      trigger.person.form = { ...view, id: `V${++count}` };
      return { view: trigger.person.form };
    },
  };

  /** Resolves to nothing if it changes nothing. */
  function react(message, user, name, on) {
    const users = message.reactions?.find((each) => each.name === name)?.users ?? [];
    if (users.includes(user) === on) return undefined;
    const now = on ? [...users, user] : users.filter((each) => each !== user);
    message.reactions = [
      ...(message.reactions ?? []).filter((each) => each.name !== name),
      { name, users: now },
    ];
    const item = { type: "message", channel: message.channel, ts: message.ts };
    return emit({ type: on ? "reaction_added" : "reaction_removed", user, reaction: name, item });
  }

  function answer(method, token, args) {
    if (!methods[method]) return refused("unknown_method");
    if (!Object.values(tokens).includes(token)) return refused("invalid_auth");
    if (slack.revoked) return refused("token_revoked");
    if ((method === "apps.connections.open") !== token.startsWith("xapp"))
      return refused("not_allowed_token_type");
    if (needs[method] && !slack.scopes.includes(needs[method]))
      return refused("missing_scope", { needed: needs[method] });
    if (args.channel && !slack.channels.includes(args.channel)) return refused("not_in_channel");
    return { ok: true, ...methods[method](args) };
  }

  const server = createServer(async (request, response) => {
    const method = request.url.replace("/api/", "");
    const args = Object.fromEntries(new URLSearchParams(await readText(request)));
    for (const name of ["blocks", "view"]) if (args[name]) args[name] = JSON.parse(args[name]);
    const early =
      method === "chat.postMessage" && Date.now() - (lastPostAt.get(args.channel) ?? 0) < gapMs;
    if (early) slack.tooFast++;
    const mishap = slack.mishaps[method]?.shift();
    if (early || mishap === "rate-limit")
      return response
        .writeHead(429, { "retry-after": "1" })
        .end(JSON.stringify(refused("ratelimited")));
    if (method === "chat.postMessage") lastPostAt.set(args.channel, Date.now());
    const body = answer(method, request.headers.authorization?.replace("Bearer ", ""), args);
    slack.calls.push({ method, args, error: body.error });
    if (mishap === "lost-answer") return response.destroy();
    response.writeHead(200, {
      "content-type": "application/json",
      "x-oauth-scopes": slack.scopes.join(","),
    });
    response.end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  new WebSocketServer({ server }).on("connection", (socket) => {
    if (slack.offline) return socket.terminate();
    slack.sockets.add(socket);
    socket.on("close", () => slack.sockets.delete(socket));
    socket.on("message", (data) => {
      const { envelope_id, payload = {} } = JSON.parse(String(data));
      acks.get(envelope_id)?.(payload);
    });
    socket.send(JSON.stringify({ type: "hello", num_connections: slack.sockets.size }));
  });

  function person(name, channel = "C1") {
    const user = `U${name.toUpperCase().replace(/\W/g, "")}`;
    const trigger = () => {
      triggers.set(`trigger-${++count}`, { at: Date.now(), person: self });
      return `trigger-${count}`;
    };
    const self = {
      id: user,
      name,
      /** What they alone have been shown. */
      told: [],
      form: undefined,
      /** The question that a button has asked them, until they `confirm()`. */
      dialog: undefined,
      confirm() {
        const { agree } = self.dialog;
        self.dialog = undefined;
        return agree();
      },
      /** `text` is in Slack's markup. `thread` is the message that it replies to. */
      async say(text, thread = undefined) {
        const { message, sent } = add({ channel, user, text, thread_ts: thread?.ts });
        await sent;
        return message;
      },
      edit(message, text) {
        Object.assign(message, { text, edited: { user, ts: nextTs() } });
        return emit({
          type: "message",
          subtype: "message_changed",
          channel,
          ts: nextTs(),
          message,
        });
      },
      delete(message) {
        const change = { type: "message", channel, ts: nextTs() };
        if (repliesTo(message).length > 0) {
          Object.assign(message, {
            subtype: "tombstone",
            user: "USLACKBOT",
            text: "This message was deleted.",
          });
          return emit({ ...change, subtype: "message_changed", message });
        }
        slack.messages.splice(slack.messages.indexOf(message), 1);
        return emit({ ...change, subtype: "message_deleted", deleted_ts: message.ts });
      },
      react: (message, emoji, on = true) => react(message, user, emoji, on),
      /** Types `/milliner`, and resolves to what they are told at once. */
      async command(text = "") {
        const payload = {
          command: "/milliner",
          text,
          channel_id: channel,
          channel_name: `team-${channel.toLowerCase()}`,
          user_id: user,
          trigger_id: trigger(),
        };
        const acked = await deliver("slash_commands", payload);
        return acked
          ? acked.text?.replaceAll("\u2060", "")
          : "/milliner failed because the app did not respond.";
      },
      /** Waits for a button with this label, under words that include `near`, and presses the latest. Resolves to what it asks first, if it does. */
      async press(label, near = "") {
        const { action_id, value, confirm } = await slack.until(() =>
          slack.messages
            .filter((each) => each.channel === channel)
            .flatMap(({ blocks }) => buttonsIn(blocks))
            .findLast((button) => button.text.text === label && button.under.includes(near)),
        );
        const actions = [{ type: "button", action_id, value, action_ts: nextTs() }];
        const send = () =>
          deliver("interactive", {
            type: "block_actions",
            user: { id: user },
            channel: { id: channel },
            trigger_id: trigger(),
            actions,
          });
        self.dialog = confirm && { text: confirm.text.text, agree: send };
        if (!confirm) await send();
        return self.dialog?.text;
      },
      /** Waits for a form, and sends it with these texts, or labels of choices, by field. Resolves to its errors. */
      async submit(given = {}) {
        const form = await slack.until(() => self.form);
        const view = { ...form, state: { values: fieldsOf(form, given) } };
        const acked = await deliver("interactive", {
          type: "view_submission",
          user: { id: user },
          view,
        });
        if (!acked?.errors) self.form = undefined;
        return acked?.errors;
      },
    };
    people.set(user, self);
    return self;
  }

  const slack = {
    settings: { ...tokens, SLACK_API_URL: `${origin}/api/` },
    botUser: bot.user,
    scopes:
      "commands chat:write chat:write.customize channels:history groups:history reactions:read reactions:write users:read".split(
        " ",
      ),
    /** The channels that the app is in. */
    channels: ["C1", "C2", "C3"],
    messages: [],
    calls: [],
    sockets: new Set(),
    /** By method, what befalls its next calls: "rate-limit" or "lost-answer". */
    mishaps: {},
    /** How many posts came sooner than `gapMs` allows. */
    tooFast: 0,
    sendsTwice: false,
    revoked: false,
    offline: false,
    person,
    otherBot: (text, channel = "C1") =>
      add({ channel, text, user: "UOTHER", bot_id: "BOTHER" }).sent,
    /** Cuts every socket, and takes no new one until `offline` is set to false. */
    drop() {
      slack.offline = true;
      for (const socket of slack.sockets) socket.terminate();
      slack.sockets.clear();
    },
    /** Slack asks for a new socket every few hours. */
    refresh() {
      for (const socket of slack.sockets)
        socket.send(JSON.stringify({ type: "disconnect", reason: "refresh_requested" }));
    },
    /** The channel as its people read it. */
    transcript: (channel = "C1") =>
      slack.messages
        .filter((each) => each.channel === channel)
        .map(({ thread_ts, username, user, text, blocks }) => {
          const from = username ?? people.get(user)?.name ?? user ?? "Milliner";
          return `${thread_ts ? "↳ " : ""}${from}: ${blocks ? wordsIn(blocks) : text}`;
        })
        .join("\n"),
    async until(look, withinMs = 30_000) {
      for (const end = Date.now() + withinMs; Date.now() < end; await sleep(20)) {
        const found = await look();
        if (found) return found;
      }
      throw new Error(
        `Waited in vain for ${look}\n${slack.channels.map((each) => slack.transcript(each)).join("\n")}`,
      );
    },
    close() {
      slack.drop();
      server.closeAllConnections();
      server.close();
    },
  };
  return slack;
}
