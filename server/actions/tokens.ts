import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { succeed } from "@/core/basics/outcome";
import { usualTokenDays } from "@/core/contract/tokens";
import type { TokenChoices } from "@/server/accounts/api-tokens";
import { action } from "./action";
import { flag, id, nothing, text } from "./inputs";
import { inPerson, operator } from "./permissions";

const tokenChoices = z.object({
  name: text(80).trim().min(1, "Say what the token is for"),
  readOnly: flag,
  days: z.coerce.number().int().min(1).max(limits.tokenDays).default(usualTokenDays),
});

const made = ({ name, readOnly }: TokenChoices): string =>
  `Made the ${readOnly ? "read-only " : ""}API token "${name}"`;

export const listTokens = action({
  input: nothing,
  permission: inPerson,
  run: async ({ apiTokens }, _, { account }) => succeed(await apiTokens.list(account.id)),
  audit: "only-reads",
});

/** The value is the token's secret. */
export const createToken = action({
  input: tokenChoices,
  permission: inPerson,
  run: ({ apiTokens }, choices, { account }) => apiTokens.create(account.id, choices),
  audit: made,
});

export const revokeToken = action({
  input: z.object({ token: id }),
  permission: inPerson,
  run: ({ apiTokens }, { token }, { account }) => apiTokens.revoke(account.id, token),
  audit: (_, { name }) => `Revoked the API token "${name}"`,
});

/** Makes a token for any account. If there is no account yet, it makes this one first. */
export const issueToken = action({
  input: tokenChoices.extend({ email: text(200) }),
  permission: operator,
  async run({ accounts, apiTokens }, { email, ...choices }) {
    const isNew = await accounts.makeFirst(email);
    if (!isNew.ok) return isNew;
    const account = await accounts.active(email);
    if (!account.ok) return account;
    const secret = await apiTokens.create(account.value.id, choices);
    return secret.ok ? succeed({ secret: secret.value, isNew: isNew.value }) : secret;
  },
  audit: (input, { isNew }) =>
    `${made(input)} for ${input.email}${isNew ? ", and their account as the first admin" : ""}`,
});
