import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { townModel } from "../report/town-model";
import { dataFolder, scratchFolder } from "../support/image";
import { serveReplies } from "../support/model-server";
import { startServer, stopServers } from "../support/server";
import { downloaded, expect, heading, inspect, phone, press, test } from "./fixtures";

test("a host completes the report, corrects it, shares it and downloads it", async ({
  visitor,
}) => {
  const model = await serveReplies(({ user }) => {
    const given = JSON.parse(user);
    return given.codebook
      ? { citations: [{ code: 1, post: given.posts[0].post }] }
      : townModel(given);
  });
  const settings = { MILLINER_DATA: dataFolder() };
  const script = ["--import", "tsx", "tests/report/hold-meeting.ts", settings.MILLINER_DATA];
  const { study, key, room } = JSON.parse(execFileSync(process.execPath, script));
  const { url } = await startServer({ ...settings, OPENAI_BASE_URL: model.url });
  const [host, person] = [await visitor(), await visitor(phone)];
  await host.goto(`${url}/console/studies/${study}/report`);
  await host.getByLabel("E-mail address").fill("host@example.org");
  await host.getByLabel("Password").fill("a long password");
  await press(host, "Sign in");
  const decisions = host.locator(".decision");
  await expect(decisions).toHaveCount(3);
  await press(host, "Ask the model (4 to do)");
  await expect(decisions).toHaveText([/A park.*2 of 4/, /Covered market.*1 of 4/]);

  await host.getByText("Correct the grouping").click();
  await host.getByRole("button", { name: /^Set apart.*Public park/ }).dblclick();
  await expect(decisions).toHaveCount(3);
  await host.getByLabel("This option").selectOption({ label: "Public park (1)" });
  await host.getByLabel("Is the same as").selectOption({ label: "A park (1)" });
  await press(host, "Join");
  await expect(decisions.first()).toContainText("corrected by the host");

  await person.goto(`${url}/resume/${key}`);
  await heading(person, "Thank you");
  const link = person.getByRole("link", { name: "See what the groups concluded" });
  await expect(link).toHaveCount(0);
  await press(host, "Share the report");
  const shared = await host.getByLabel("Link to the report").inputValue();
  const [reading] = await Promise.all([person.waitForEvent("popup"), link.click()]);
  await reading.locator(".claim footer a").first().click();
  await expect(reading.locator(":target")).toContainText("It is not safe.");
  await inspect(reading, "report-shared");
  await inspect(host, "report");

  const file = join(scratchFolder(), "report.html");
  writeFileSync(file, await downloaded(host, host.getByRole("link", { name: "Download" })));
  const reader = await visitor();
  const asked = [];
  reader.on("request", (request) => asked.push(request.url()));
  await reader.goto(pathToFileURL(file).href);
  expect(await reader.locator(".report").innerText()).toContain("who pays for the upkeep");
  expect(asked).toEqual([pathToFileURL(file).href]);
  await host.emulateMedia({ media: "print" });
  await expect(host.getByRole("button")).toHaveCount(0);
  if (process.env.SCREENSHOTS)
    await host.pdf({ path: join(process.env.SCREENSHOTS, "report.pdf") });
  await host.emulateMedia({ media: "screen" });

  await press(host, "Stop sharing");
  await expect(link).toHaveCount(0);
  expect((await fetch(shared)).status).toBe(404);

  await host.goto(`${url}/console/studies/${study}/results`);
  await host.getByText("Code the discussions").click();
  await host.getByText("Your own codebook").click();
  await host.getByLabel("Codes").fill("Worry: names a risk");
  await press(host, "Save the codebook");
  await host.getByRole("button", { name: /^Apply the codebook/ }).click();
  await expect(host.getByRole("button", { name: "Apply the codebook again" })).toBeVisible();
  await host.goto(`${url}/console/discussions/${room}`);
  await host.getByText("Worry · posts: 1").click();
  await host.getByLabel("A post to cite for Worry").selectOption({ index: 1 });
  await press(host, "Cite");
  await expect(host.getByText("Cited by a researcher")).toBeVisible();
  await host
    .locator("details")
    .getByRole("button", { name: "Remove", exact: true })
    .first()
    .click();
  await expect(host.getByText("Removed by a researcher")).toBeVisible();
  await inspect(host, "citations");
  await stopServers();
  model.close();
});
