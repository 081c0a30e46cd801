import { z } from "zod";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { addressName } from "@/server/models/address-protocol";
import { webUrl } from "@/server/models/endpoint-form";
import { action } from "./action";
import { unlessInUse } from "./in-use";
import { admin, signedIn } from "./permissions";

const named = z.object({ name: addressName.min(1) });
const located = named.extend({
  url: webUrl.refine((url) => !/^\w+:\/\/[^/]*@/.test(url), "leave out the user name and password"),
});

function showSecret(secret: Outcome<string>): Outcome<string> {
  if (!secret.ok) return secret;
  return succeed(
    `Give this secret to the program, to check signatures with. It is not shown again.\n${secret.value}`,
  );
}

export const addAddress = action({
  input: located,
  permission: admin,
  run: ({ endpoints }, { name, url }) => endpoints.addresses.add(name, url).then(showSecret),
  audit: ({ name }) => `Added the address "${name}"`,
});

export const moveAddress = action({
  input: located,
  permission: admin,
  async run(services, { name, url }) {
    const { endpoints } = services;
    const stays = (await endpoints.addresses.list()).some((a) => a.name === name && a.url === url);
    const advice = " Or add the new URL as another address.";
    const free = stays ? succeed() : await unlessInUse(services, { address: name }, advice);
    const moved = free.ok ? await endpoints.addresses.move(name, url) : free;
    return moved.ok ? succeed("Saved. Its secret is the same as before.") : moved;
  },
  audit: ({ name }) => `Changed the URL of the address "${name}"`,
});

export const renewAddressSecret = action({
  input: named,
  permission: admin,
  run: ({ endpoints }, { name }) => endpoints.addresses.renewSecret(name).then(showSecret),
  audit: ({ name }) => `Made a new secret for the address "${name}"`,
});

export const removeAddress = action({
  input: named,
  permission: admin,
  async run(services, { name }) {
    const { endpoints } = services;
    const free = await unlessInUse(services, { address: name });
    if (free.ok) await endpoints.addresses.remove(name);
    return free;
  },
  audit: ({ name }) => `Removed the address "${name}"`,
});

export const testAddress = action({
  input: named,
  permission: signedIn,
  async run({ endpoints, clock }, { name }) {
    const address = await endpoints.chooseAddress(name);
    return address.ok ? endpoints.test(address.value, clock) : address;
  },
  audit: ({ name }) => `Tested the address "${name}"`,
});
