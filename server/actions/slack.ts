import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { manifest } from "@/server/discussions/slack-manifest";
import { slackSpending } from "@/server/models/spending";
import { action } from "./action";
import { nothing } from "./inputs";
import { admin } from "./permissions";

const token = (prefix: string) =>
  z
    .string()
    .trim()
    .max(500)
    .regex(new RegExp(`^${prefix}[\\w-]+$`), `must begin with ${prefix}`)
    .optional();

export const readSlack = action({
  input: nothing,
  permission: admin,
  run: async ({ db, slackApp }) =>
    succeed({
      manifest: JSON.stringify(manifest),
      from: (await slackApp.tokens())?.from,
      trouble: slackApp.trouble,
      owner: (await slackApp.owner())?.id,
      accounts: await db.account.findMany({
        where: { status: "active" },
        select: { id: true, name: true },
        orderBy: { name: "asc" },
      }),
      ...(await slackSpending(db)),
    }),
  audit: "only-reads",
});

export const saveSlack = action({
  input: z.object({
    appToken: token("xapp-"),
    botToken: token("xoxb-"),
    owner: z.string().regex(/^\w{1,100}$/),
    capUsd: z.coerce.number().positive().max(1_000_000),
  }),
  permission: admin,
  async run({ db, slackApp }, { owner, capUsd, ...pasted }) {
    if ((await db.account.count({ where: { id: owner, status: "active" } })) === 0)
      return fail("That account is no longer active. Choose another.");
    const before = await slackApp.tokens();
    const appToken = pasted.appToken ?? before?.appToken;
    const botToken = pasted.botToken ?? before?.botToken;
    if (!appToken || !botToken) return fail("Paste both tokens.");
    const tokens = pasted.appToken || pasted.botToken ? { appToken, botToken } : undefined;
    const tested = tokens ? await slackApp.test(tokens) : succeed("Saved.");
    if (tested.ok) await slackApp.save(owner, capUsd, tokens);
    return tested;
  },
  audit: () => "Changed the settings for Slack",
});

export const testSlack = action({
  input: nothing,
  permission: admin,
  async run({ slackApp }) {
    const tokens = await slackApp.tokens();
    return tokens ? slackApp.test(tokens) : fail("No Slack app is connected.", "conflict");
  },
  audit: () => "Tested the Slack app",
});

export const disconnectSlack = action({
  input: nothing,
  permission: admin,
  run: ({ slackApp }) => slackApp.disconnect().then(() => succeed()),
  audit: () => "Disconnected the Slack app",
});
