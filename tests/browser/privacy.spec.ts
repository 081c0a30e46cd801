import { hatReply } from "../support/replies";
import { expect, importDesign, online, posts, say, tab, test } from "./fixtures";

/** Everything that reaches this browser: pages, scripts, data and socket frames. */
async function record(page) {
  const received = [];
  await page.route("**", async (route) => {
    const response = await route.fetch({ maxRedirects: 0 });
    received.push(JSON.stringify(response.headers()), await response.text());
    await route.fulfill({ response });
  });
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => received.push(String(payload))),
  );
  return received;
}

test("a participant's browser gets no prompt, condition, reasoning, other brief or outside id", async ({
  launch,
  visitor,
}) => {
  const { host, model } = await launch(({ schema }) =>
    schema.properties.ready
      ? { ready: true }
      : hatReply({ move: "answer", text: "An open answer.", note: "secret-reasoning" }),
  );
  const check = {
    name: "check",
    type: "single",
    title: "Ready?",
    choices: ["Yes", "No"],
    correct: "Yes",
    screenOut: ["No"],
  };
  await importDesign(host, {
    title: "Secrets",
    groupSize: 2,
    consent: "Do you agree?",
    debrief: "secret-debrief",
    topics: ["What shall we do?"],
    conditions: [
      {
        name: "secret-condition",
        settings: { guidance: "secret-prompt" },
        briefs: ["brief-one", "brief-two"],
      },
    ],
    beforeLobby: [{ title: "Check", questions: [check] }],
    recruit: {
      source: "prolific",
      codes: {
        completed: "secret-a",
        noConsent: "secret-b",
        screenedOut: "secret-c",
        noGroup: "secret-d",
      },
    },
  });
  await tab(host, "Overview");
  await host.getByRole("button", { name: "Launch" }).click();
  await expect(host.getByText("The design is frozen")).toBeVisible();
  const link = await host.getByLabel("Study link").inputValue();

  const pages = [await visitor(), await visitor()];
  const [watched, other] = pages;
  const received = await record(watched);
  await Promise.all(
    pages.map(async (page, n) => {
      await page.goto(link.replace("{{%PROLIFIC_PID%}}", `outsideid${n}`));
      for (const name of ["Begin", "I agree to take part"])
        await page.getByRole("button", { name }).click();
      await page.locator("[data-name=check] label").first().click();
      for (const name of ["Continue", "I am here"])
        await page.getByRole("button", { name }).click();
      await online(page);
    }),
  );
  await say(other, "Facilitator, what do you think?");
  await expect(posts(watched, "facilitator").last()).toHaveText("An open answer.");
  await watched.reload();
  await online(watched);
  await watched.unrouteAll({ behavior: "ignoreErrors" });

  const all = received.join("\n");
  const { messages } = model.requests.at(-1);
  expect(messages[0].content).toContain("secret-prompt");
  expect(JSON.stringify(model.requests)).not.toMatch(/outsideid|brief-(one|two)|secret-condition/);
  expect(all).toContain("An open answer.");
  expect(
    all.match(/secret-\w+|outsideid\d|"screenOut|"correct\\?"|"six-hats|"cause\\?":\{/g),
  ).toBeNull();
  expect(all).not.toContain(messages[0].content.slice(0, 50));
  expect(new Set(all.match(/brief-(one|two)/g)).size).toBe(1);
});
