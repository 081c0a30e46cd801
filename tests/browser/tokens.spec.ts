import { apiAt } from "../support/api";
import { expect, inspect, press, test } from "./fixtures";

test("a token is shown once, works, and stops when it is revoked", async ({ launch }) => {
  const { server, host } = await launch();
  await host.getByRole("link", { name: "Host" }).click();
  await expect(host.getByText("You have no tokens.")).toBeVisible();
  await host.getByLabel("What it is for").pressSequentially("Nightly analysis");
  await host.getByRole("button", { name: "Make a token" }).dblclick();
  const token = await host.getByLabel("Your new token").inputValue();
  await expect(host.getByText("Never used.")).toHaveCount(1);
  await inspect(host, "new-token");
  const api = apiAt(server.url, token);
  expect((await api("GET", "/studies")).status).toBe(200);
  expect((await api("POST", "/studies", { preset: "yes-and" })).status).toBe(403);

  await host.reload();
  await expect(host.getByText("Last used")).toBeVisible();
  expect(await host.content()).not.toContain(token);
  await press(host, "Revoke Nightly analysis");
  await expect(host.getByText("You have no tokens.")).toBeVisible();
  expect((await api("GET", "/studies")).status).toBe(401);
});
