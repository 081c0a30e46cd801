import { z } from "zod";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { webUrl } from "@/server/models/endpoint-form";
import { programName } from "@/server/models/program-protocol";
import { action } from "./action";
import { unlessInUse } from "./in-use";
import { admin, signedIn } from "./permissions";

const named = z.object({ name: programName.min(1) });
const located = named.extend({
  url: webUrl.refine((url) => !/^\w+:\/\/[^/]*@/.test(url), "leave out the user name and password"),
});

function showSecret(secret: Outcome<string>): Outcome<string> {
  if (!secret.ok) return secret;
  return succeed(
    `Give this secret to the program, to check signatures with. It is not shown again.\n${secret.value}`,
  );
}

export const addProgram = action({
  input: located,
  permission: admin,
  run: ({ endpoints }, { name, url }) => endpoints.programs.add(name, url).then(showSecret),
  audit: ({ name }) => `Added the program "${name}"`,
});

export const moveProgram = action({
  input: located,
  permission: admin,
  async run(services, { name, url }) {
    const { endpoints } = services;
    const stays = (await endpoints.programs.list()).some((a) => a.name === name && a.url === url);
    const advice = " Or add the new URL as another program.";
    const free = stays ? succeed() : await unlessInUse(services, { program: name }, advice);
    const moved = free.ok ? await endpoints.programs.move(name, url) : free;
    return moved.ok ? succeed("Saved. Its secret is the same as before.") : moved;
  },
  audit: ({ name }) => `Changed the URL of the program "${name}"`,
});

export const renewProgramSecret = action({
  input: named,
  permission: admin,
  run: ({ endpoints }, { name }) => endpoints.programs.renewSecret(name).then(showSecret),
  audit: ({ name }) => `Made a new secret for the program "${name}"`,
});

export const removeProgram = action({
  input: named,
  permission: admin,
  async run(services, { name }) {
    const { endpoints } = services;
    const free = await unlessInUse(services, { program: name });
    if (free.ok) await endpoints.programs.remove(name);
    return free;
  },
  audit: ({ name }) => `Removed the program "${name}"`,
});

export const testProgram = action({
  input: named,
  permission: signedIn,
  async run({ endpoints, clock }, { name }) {
    const program = await endpoints.chooseProgram(name);
    return program.ok ? endpoints.test(program.value, clock) : program;
  },
  audit: ({ name }) => `Tested the program "${name}"`,
});
