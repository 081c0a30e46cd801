import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The server actions of the build in this folder. */
export function serverActions(root = ".") {
  const manifest = readFileSync(join(root, ".next/server/server-reference-manifest.json"), "utf8");
  return Object.entries<object>(JSON.parse(manifest).node).map(([id, action]) => ({
    id,
    ...action,
  }));
}

/** Calls an action as a page's script does, from a page that anyone may open. */
export async function callAction(
  { url, root }: { url: string; root?: string },
  cookie: string,
  name: string,
  input = {},
) {
  const [{ id = "" } = {}] = serverActions(root);
  const response = await fetch(`${url}/p/anyone`, {
    method: "POST",
    redirect: "manual",
    headers: { cookie, origin: url, "next-action": id },
    body: JSON.stringify([name, input]),
  });
  const redirect = response.headers.get("x-action-redirect");
  return { status: response.status, redirect, body: await response.text() };
}
