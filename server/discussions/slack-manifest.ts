import type { Setup } from "@/core/room/events";

// What Milliner asks of Slack, and what to do when Slack refuses.

export const botName = "Milliner";

export interface SlackChannel {
  id: string;
  name?: string;
}

/** In Slack, people reach the AI by mentioning the app. */
export const inSlack = (setup: Setup): Setup => ({
  ...setup,
  inSlack: true,
  contact: setup.contact && { ...setup.contact, word: botName },
});

export const scopes = [
  "commands",
  "chat:write",
  // Each agent posts under its own name.
  "chat:write.customize",
  "channels:history",
  "groups:history",
  "reactions:read",
  "reactions:write",
  // People's names.
  "users:read",
];

export const manifest = {
  display_information: {
    name: "Milliner",
    description: "Helps a channel discuss a question and decide",
  },
  features: {
    bot_user: { display_name: botName },
    slash_commands: [
      {
        command: "/milliner",
        description: "Start a discussion here",
        usage_hint: "[question]",
        should_escape: false,
      },
    ],
  },
  oauth_config: { scopes: { bot: scopes } },
  settings: {
    socket_mode_enabled: true,
    interactivity: { is_enabled: true },
    event_subscriptions: {
      bot_events: ["message.channels", "message.groups", "reaction_added", "reaction_removed"],
    },
  },
};

export const reinstall = (needed: string): string =>
  `The Slack app lacks ${needed}. An admin can add that in the app's settings at Slack, and install it again.`;

type Refused = { data?: { error?: string; needed?: string } } | undefined;

/** Slack's own code for a refusal. A fault of the network has none. */
export const codeOf = (error: unknown): string | undefined => (error as Refused)?.data?.error;

export function adviceOn(error: unknown, shownIn: "channel" | "console" = "channel"): string {
  const code = codeOf(error);
  switch (code) {
    case "not_in_channel":
    case "channel_not_found":
      return "Milliner is not in the channel. Type /invite @Milliner there, and try again. It does not work in direct messages.";
    case "missing_scope":
      return reinstall((error as Refused)?.data?.needed ?? "a scope");
    case "invalid_auth":
    case "not_authed":
    case "token_revoked":
    case "token_expired":
    case "account_inactive":
    case "not_allowed_token_type":
      return shownIn === "console"
        ? "Slack does not accept the token. Copy it again from your app's settings at api.slack.com/apps, and paste it under Settings."
        : "Slack does not accept Milliner's token. An admin can paste new tokens in Milliner's console, under Slack.";
    case undefined:
      return "Milliner could not reach Slack or its own database. Try again in a moment.";
    default:
      return `Slack refused, with the code "${code}". Try again${shownIn === "channel" ? ", or tell Milliner's admin" : ""}.`;
  }
}
