import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { usedUp } from "@/server/accounts/accounts";
import { publicOrigin } from "@/server/platform/urls";
import { action } from "./action";
import { id, nothing, text, urlPart } from "./inputs";
import { admin, anyone, signedIn } from "./permissions";

const email = text(200);
const role = z.enum(["researcher", "admin"]);
const password = z.string().max(200).default("");

export const signIn = action({
  input: z.object({ email: email.catch(""), password: password.catch("") }),
  permission: anyone,
  run: ({ sessions }, input, { ip = "" }) => sessions.signIn(input.email, input.password, ip),
  audit: "not-research",
});

/** A session's id is a secret, which only its own cookie holds. */
export const signOut = action({
  input: z.object({ session: urlPart }),
  permission: anyone,
  run: ({ sessions }, { session }) => sessions.signOut(session).then(() => succeed()),
  audit: "not-research",
});

export const readInvitation = action({
  input: z.object({ token: urlPart }),
  permission: anyone,
  async run({ accounts }, { token }) {
    const invitation = await accounts.invitation(token);
    return invitation ? succeed(invitation) : usedUp;
  },
  audit: "only-reads",
});

/** A link that resets a password needs no name or address. */
export const acceptInvitation = action({
  input: z.object({
    token: urlPart,
    name: text(200).optional(),
    email: email.optional(),
    password,
  }),
  permission: anyone,
  run: ({ accounts }, { token, ...form }) => accounts.accept(token, form),
  audit: (_, { accountId }) => ({ accountId, what: "Set their password with a one-time link" }),
});

export const readAccount = action({
  input: nothing,
  permission: signedIn,
  run: async (_services, _input, { account }) => succeed(account),
  audit: "only-reads",
});

export const changePassword = action({
  input: z.object({ current: password, next: password }),
  permission: signedIn,
  run: ({ accounts }, { current, next }, { account }) =>
    accounts.changePassword(account.id, current, next),
  audit: () => "Changed their password",
});

export const listAccounts = action({
  input: nothing,
  permission: admin,
  run: async ({ staff, auditLog }, _, { account }) =>
    succeed({
      own: account.id,
      accounts: await staff.list(),
      links: await staff.openLinks(),
      log: await auditLog.ofServer(),
    }),
  audit: "only-reads",
});

export const invite = action({
  input: z.object({ role: role.default("researcher") }),
  permission: admin,
  run: async ({ accounts, config }, input, { origin }) =>
    succeed(publicOrigin(config, origin).origin + (await accounts.inviteLink(input.role))),
  audit: (input) => `Made an invitation for a new ${input.role}`,
});

export const resetPassword = action({
  input: z.object({ email }),
  permission: admin,
  async run({ accounts, config }, input, { origin }) {
    const path = await accounts.resetLink(input.email);
    return path.ok ? succeed(publicOrigin(config, origin).origin + path.value) : path;
  },
  audit: (input) => `Made a link that resets the password of ${input.email}`,
});

export const cancelLink = action({
  input: z.object({ link: text(64) }),
  permission: admin,
  run: ({ staff }, { link }) => staff.cancelLink(link).then(() => succeed()),
  audit: () => "Cancelled an invitation or a reset link",
});

export const setRole = action({
  input: z.object({ account: id, role }),
  permission: admin,
  run: ({ staff }, input) => staff.setRole(input.account, input.role),
  audit: (input, account) => `Gave ${account.email} the role of ${input.role}`,
});

export const setDisabled = action({
  input: z.object({ account: id, disabled: z.boolean() }),
  permission: admin,
  run: ({ staff }, { account, disabled }) => staff.setDisabled(account, disabled),
  audit: ({ disabled }, account) =>
    `${disabled ? "Disabled" : "Enabled"} the account of ${account.email}`,
});

export const removeAccount = action({
  input: z.object({ account: id }),
  permission: admin,
  run: ({ staff }, input, { account }) => staff.remove(input.account, account.id),
  audit: (_, account) => `Removed the account of ${account.email}, and took over what it owned`,
});
