import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The server actions of the build in this folder. */
export function builtActions(root = ".") {
  const manifest = readFileSync(join(root, ".next/server/server-reference-manifest.json"));
  return Object.entries(JSON.parse(manifest).node).map(([id, action]) => ({ id, ...action }));
}

/** Calls a server action as a page's script does. */
export async function callAction({ url, root }, cookie, name, ...args) {
  const { id, workers } = builtActions(root).find(({ exportedName }) => exportedName === name);
  const page = Object.keys(workers)[0].replace(/^app|\/page$/g, "");
  const response = await fetch(
    url + page.replace(/\[\w+\]/, typeof args[0] === "string" ? args[0] : "x"),
    {
      method: "POST",
      redirect: "manual",
      headers: { cookie, origin: url, "next-action": id },
      body: JSON.stringify(args),
    },
  );
  const redirect = response.headers.get("x-action-redirect");
  return { status: response.status, redirect, body: await response.text() };
}
