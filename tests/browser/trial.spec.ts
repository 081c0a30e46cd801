import { expect, heading, inspect, posts, press, test } from "./fixtures";

test("the simulated people of a trial carry on after a restart @thorough", async ({ launch }) => {
  const { host, server } = await launch();
  await press(host, "Try it yourself");
  await press(host, "Pass");
  await server.kill();
  await expect(host.getByText("no connection to the server")).toBeVisible();
  const before = await posts(host).count();
  await server.restart();
  await expect.poll(() => posts(host).count(), { timeout: 30_000 }).toBeGreaterThan(before);
});

test("a newcomer tries it with two simulated people, and lost visitors get help", async ({
  launch,
  visitor,
}) => {
  const { host, server } = await launch();
  await host.getByRole("button", { name: "Try it yourself" }).click();
  await press(host, "Pass");
  await expect(host.locator("article[data-kind=person]").first()).toContainText("Simulated", {
    timeout: 30_000,
  });
  const stranger = await visitor();
  for (const path of ["join/mistyped", "s/mistyped", "welcome/expired"]) {
    await stranger.goto(`${server.url}/${path}`);
    await heading(stranger, "This link leads nowhere");
  }
  await inspect(stranger, "not-found");
  await stranger.goto(server.url);
  await stranger.getByLabel("E-mail address").fill("HOST@example.org");
  await stranger.getByLabel("Password").fill("the wrong password");
  await press(stranger, "Sign in");
  await expect(stranger.getByText("do not match")).toBeVisible();
  await inspect(stranger, "sign-in");
  await stranger.getByLabel("Password").fill("a long password");
  await press(stranger, "Sign in");
  await stranger.getByRole("link", { name: "People" }).click();
  await press(stranger, "Make an invitation link");
  const invitation = await stranger.getByLabel("Link to pass on").inputValue();
  await inspect(stranger, "people");
  await stranger.getByRole("link", { name: "Host" }).click();
  await heading(stranger, "Change your password");
  await inspect(stranger, "account");
  await press(stranger, "Sign out");
  await heading(stranger, "Sign in");
  await stranger.goto(invitation);
  await inspect(stranger, "welcome");
});
