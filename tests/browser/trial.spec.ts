import { expect, online, posts, press, test } from "./fixtures";

test("the simulated people of a trial carry on after a restart", async ({ launch }) => {
  const { host, server } = await launch();
  await press(host, "Try it yourself");
  await online(host);
  await server.kill();
  await expect(host.getByText("no connection to the server")).toBeVisible();
  const before = await posts(host).count();
  await server.restart();
  await expect.poll(() => posts(host).count(), { timeout: 30_000 }).toBeGreaterThan(before);
});
