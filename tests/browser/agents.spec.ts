import { eager, koalaReply } from "../support/replies";
import {
  createDiscussion,
  enter,
  expect,
  inChat,
  inspect,
  posts,
  press,
  say,
  test,
} from "./fixtures";

test("a group votes to change its AI, and meets YES AND @thorough", async ({ launch, visitor }) => {
  let holdAssessment = false;
  const personas = [[], ["Engineer", "Vet"].map((name) => ({ name, expertise: "You are one." }))];
  const { host, model } = await launch(async (request) => {
    const fields = request.schema?.properties ?? {};
    if (fields.decision) return koalaReply({ reply: `Idea ${model.requests.length}`, value: 80 });
    if (fields.personas) return { personas: personas.shift() };
    if (fields.confidence) {
      if (holdAssessment) await new Promise((resolve) => setTimeout(resolve, 4_000));
      return {
        topic: "",
        intent: "",
        confidence: request.user.includes("Wait, forget that") ? 2 : 9,
      };
    }
    const speaker = /Your name is ([\w ]+)\./.exec(request.system)?.[1] ?? "Sage";
    return { ...eager(request), text: `${speaker} speaks in call ${model.requests.length}.` };
  });
  const [one, two] = [await visitor(), await visitor()];

  await test.step("a voted change", async () => {
    const invite = await createDiscussion(host, {
      Facilitator: "Koala, proactive",
      People: 2,
      "Who may adjust the AI": "A majority vote",
    });
    for (const page of [one, two]) await enter(page, invite);
    await expect(one.getByText("Gathering ideas")).toBeVisible();
    await expect(one.getByText("To ask Koala something, write @facilitator.")).toBeVisible();
    await say(one, "We need a plan");
    await expect(posts(two, "facilitator")).toHaveCount(1);

    await one.getByRole("button", { name: "Adjust the AI" }).click();
    await one.getByLabel("How often").selectOption("Speaks rarely");
    await one.getByText("More settings").click();
    await inspect(one, "controls");
    await one.getByRole("button", { name: "Put it to a vote" }).click();
    await expect(two.getByText("proposes: Speaks rarely")).toContainText("1 of 2 agree");
    await two.getByRole("button", { name: "Agree" }).click();
    await expect(inChat(one, "changed the AI: Speaks rarely")).toBeVisible();
    await say(two, "Any more thoughts");
    await expect(host.getByText("Rule: below threshold")).toBeVisible();
    await expect(posts(one, "facilitator")).toHaveCount(1);
  });

  await test.step("a nomination, an interjection and the Sage", async () => {
    await host.getByRole("link", { name: "Home" }).click();
    await host.getByLabel("Question", { exact: true }).fill("How do we weigh a cat?");
    await host.getByLabel("People", { exact: true }).fill("1");
    await host.getByLabel("Facilitator", { exact: true }).selectOption("YES AND");
    await press(host, "Create discussion");
    await expect(host.getByText("No personas could be chosen")).toBeVisible();
    await press(host, "Create discussion");
    await expect(host.getByText("YES AND, with Engineer, Vet, and Sage")).toBeVisible();
    await enter(one, await host.getByLabel("Invite link").inputValue());
    await expect(one.getByText("How do we weigh a cat?").first()).toBeVisible();
    holdAssessment = true;
    await say(one, "Engineer, could we build this in a week?");
    await expect(posts(one, "facilitator")).toHaveText([/^Engineer speaks/]);
    const before = model.requests.length;
    await expect.poll(() => model.requests.length, { timeout: 10_000 }).toBeGreaterThan(before);
    holdAssessment = false;
    await say(one, "Wait, forget that");
    await expect(host.getByText("Rule: interjection")).toBeVisible();
    await say(one, "@Sage where does that leave us?");
    await expect(posts(one, "facilitator")).toHaveText([/^Engineer speaks/, /^Sage speaks/]);
  });
});

test("a researcher edits, previews and saves a facilitator, and an admin connects a model", async ({
  launch,
}) => {
  const { host, model } = await launch(eager);
  await host.getByRole("link", { name: "Models" }).click();
  await host.getByLabel("Name", { exact: true }).fill("Lab server");
  await host.getByLabel("Service").selectOption("Gemini");
  await expect(host.getByLabel("Base URL")).toHaveValue(/googleapis.com\/v1beta\/openai$/);
  await host.getByLabel("Service").selectOption("OpenAI");
  await host.getByLabel("Base URL").fill(model.url);
  await expect(host.getByLabel("Service")).toHaveValue("");
  await host.getByRole("button", { name: "List the server's models" }).click();
  await expect(host.locator("datalist option")).toHaveAttribute("value", "stand-in");
  await host.getByLabel("Model", { exact: true }).fill("lab-model");
  await host.getByText("Limits and prices").click();
  await inspect(host, "connect-model");
  await host.getByLabel("API key").fill("key-marker-123");
  await host.getByLabel("Use it by default").check();
  await host.getByRole("button", { name: "Save" }).click();
  await expect(host.getByText("lab-model, the default")).toBeVisible();
  await host.reload();
  expect(await host.content()).not.toContain("key-marker-123");
  const lab = host.locator("section", { hasText: "lab-model, the default" });
  await expect(lab.getByText("Not set, so its cost is not counted")).toBeVisible();
  await lab.getByRole("button", { name: "Test the connection" }).click();
  await expect(lab.getByText(/answered in .* 4,096 tokens are assumed/)).toBeVisible();
  await lab.getByText("Change", { exact: true }).click();
  await lab.getByLabel("Base URL").fill(model.url.replace("/v1", "/other/v1"));
  await lab.getByRole("button", { name: "Save" }).click();
  await expect(lab.getByRole("alert")).toContainText("Enter the key again");
  await inspect(host, "models");

  await host.getByRole("link", { name: "Facilitators" }).click();
  await expect(host.getByRole("heading", { name: "Presets" })).toBeVisible();
  await inspect(host, "facilitators");
  await host.getByRole("link", { name: /^Six Hats Guides/ }).click();
  await host.getByLabel("Main prompt").fill("You are terse. PROMPT-MARKER");
  await host.reload();
  await expect(host.getByLabel("Main prompt")).toHaveValue(/PROMPT-MARKER/);
  await host.getByRole("button", { name: "Test the connection" }).click();
  await expect(host.getByText(/lab-model answered in/)).toBeVisible();
  await host.getByLabel("Beside").selectOption("Timed reminders");
  await host.getByRole("button", { name: "Run the preview" }).click();
  await expect(host.getByText("Written by lab-model")).toBeVisible();
  await expect(
    host.getByRole("listitem").filter({ hasText: "You have been talking for 5 minutes" }),
  ).toBeVisible();
  expect(model.requests.map(({ messages }) => messages[0].content).join()).toContain(
    "PROMPT-MARKER",
  );
  expect(model.requests.at(-1).authorization).toBe("Bearer key-marker-123");
  await host.getByText("Gate", { exact: true }).click();
  await inspect(host, "editor");

  await host.getByLabel("Most words in a summary").fill("1");
  await host.getByRole("button", { name: "Save as a new version" }).click();
  await expect(host.getByText(/^Gate › Most words in a summary: Enter \d+ or more$/)).toBeVisible();
  await host.getByLabel("Most words in a summary").fill("60");
  await host.getByRole("button", { name: "Save as a new version" }).click();
  await expect(host.getByText("Saved as My Six Hats, version 1")).toBeVisible();
  await createDiscussion(host, { Facilitator: "My Six Hats, version 1" });
  await expect(host.getByText("Facilitator: My Six Hats, version 1")).toBeVisible();

  await host.getByRole("link", { name: "Facilitators" }).click();
  await host.getByRole("link", { name: /^Timed reminders/ }).click();
  for (const name of [/^Remove: Welcome/, /^Remove: You have been/, /^Remove: You have/])
    await host.getByRole("button", { name }).click();
  await press(host, "Add post");
  await host.getByLabel("Text", { exact: true }).fill("The only post");
  await host.getByLabel("Time (% of the length)").fill("25");
  await press(host, "Run the preview");
  await expect(host.getByRole("listitem").filter({ hasText: "The only post" })).toBeVisible();
});
