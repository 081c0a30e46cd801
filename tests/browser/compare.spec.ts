import { isJudging, judgeWho, likesTheTrait, shortTalks } from "../support/judges";
import { milliner } from "../support/server";
import { thorough } from "../support/thorough";
import { expect, heading, inspect, press, test } from "./fixtures";

const judge = judgeWho(likesTheTrait);

test("a researcher edits a prompt, learns that it is better, and judges a pair blind", async ({
  launch,
}) => {
  let release = null;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const { host } = await launch((asked) => held.then(() => judge(asked)), {
    MODEL_INPUT_PRICE: "1",
    MODEL_OUTPUT_PRICE: "4",
    MODEL_CONTEXT_TOKENS: "32768",
  });
  await host.getByRole("link", { name: "Facilitators" }).click();
  await host.locator("a[href$='from=custom']").click();
  await host.getByLabel("Prompt", { exact: true }).fill("Be brief.");
  await press(host, "Estimate the cost");
  await expect(
    host.getByText(/^16 discussions: about \d+ model calls, and about \$/),
  ).toBeVisible();
  await host.getByLabel("Prompt", { exact: true }).fill("Be curious.");
  await press(host, "Estimate the cost");
  await expect(host.getByLabel("Spending cap")).toBeVisible();
  if (thorough) await inspect(host, "compare-in-editor");
  await press(host, "Start the comparison");
  await expect(host.getByText("0 of 16 discussions done")).toBeVisible();
  if (thorough) await inspect(host, "compare-running");
  release();
  const result = host.getByRole("region", { name: "Result" });
  await expect(result).toContainText("My facilitator is the better: it was preferred in 16 of 16", {
    timeout: 60_000,
  });
  await expect(result).toContainText("not their effect on people");
  await expect(host.getByText("Judged harmful: It rushes them.").first()).toBeVisible();
  await host.getByText("The settings that differ").click();
  await expect(host.getByRole("cell", { name: "Be curious." })).toBeVisible();
  await press(host, "Save My facilitator as a new version");
  await expect(host.getByText("Saved as My facilitator, version 1.")).toBeVisible();

  await host.getByRole("link", { name: "Judge the pairs blind" }).click();
  await heading(host, "Discussion 1");
  await expect(host.getByRole("main")).not.toContainText("My facilitator");
  await host.getByLabel("Pattern of post 1 in version 2").selectOption("Wrong phase");
  await host.getByLabel("Neither").check();
  if (thorough) await inspect(host, "compare-blind");
  await press(host, "Save and go on");
  await heading(host, "Discussion 2");
  await host.getByRole("link", { name: "See the result" }).click();
  await expect(host.getByRole("row", { name: /Host and the model/ })).toContainText("0%");
  await expect(host.getByRole("row", { name: /Wrong phase/ })).toContainText("(people: 1)");
  if (thorough) await inspect(host, "compare-result");
  await host.getByRole("link", { name: "Back to the editor" }).click();
  await expect(host.getByLabel("Prompt", { exact: true })).toHaveValue("Be curious.");
});

test("two files are compared on a transcript, under a cap that is then raised @thorough", async ({
  launch,
}) => {
  const { host } = await launch(judge, {
    MODEL_INPUT_PRICE: "10",
    MODEL_OUTPUT_PRICE: "0",
    MODEL_CONCURRENCY: "4",
  });
  const upload = (label, name, ...values) => {
    const buffer = Buffer.from(values.map((each) => JSON.stringify(each)).join("\n"));
    return host
      .getByLabel(label, { exact: true })
      .setInputFiles({ name, mimeType: "text/plain", buffer });
  };
  await host.getByRole("link", { name: "Facilitators" }).click();
  await host.getByRole("link", { name: "Compare two" }).click();
  await host.getByLabel("Facilitator A").selectOption("A file from the editor…");
  await upload("Facilitator A: its file", "wrong.json", []);
  await expect(host.getByText("This is not a facilitator's file")).toBeVisible();
  await upload("Facilitator A: its file", "mine.json", {
    name: "Mine",
    preset: "custom",
    settings: { prompt: "Be curious." },
  });
  await host.getByLabel("Discussions to judge").selectOption("A transcript file…");
  await upload("Transcripts", "talks.jsonl", ...shortTalks(4));
  await press(host, "Estimate the cost");
  await expect(host.getByText("too few to show a difference")).toBeVisible();
  await host.getByLabel("Spending cap").fill("0.11");
  await inspect(host, "compare-form");
  await press(host, "Start the comparison");
  await expect(host.getByText("It stopped with 2 of 4 discussions to go")).toBeVisible();
  await inspect(host, "compare-capped");
  await press(host, "Go on");
  await expect(host.getByText(/^4 discussions cannot tell them apart/)).toBeVisible();
  await host.getByText("Every discussion").click();
  await host.getByRole("link", { name: "talk-4" }).click();
  await heading(host, "talk-4: Mine was preferred");
  await host.getByRole("link", { name: "Back to the result" }).click();
  await host.getByRole("link", { name: "Judge the pairs blind" }).click();
  await heading(host, "Discussion 1");
  await inspect(host, "compare-blind-short");
  await host.getByRole("link", { name: "See the result" }).click();
  await press(host, "Delete the comparison");
  await expect(host.getByText("None yet.")).toBeVisible();
});

test("a study's discussions are compared, and a label of its own names a pattern @thorough", async ({
  launch,
}) => {
  const { host, server } = await launch((asked) => (isJudging(asked) ? judge(asked) : "Good"));
  const rehearsal = ["rehearse", "six-hats-trial", "--participants", "3", "--scripted", "--json"];
  const { study } = JSON.parse((await milliner(rehearsal, server.settings)).stdout);
  await host.goto(`${server.url}/console/facilitators/compare`);
  await host.getByLabel("Run it on its script").check();
  await host.getByLabel("Facilitator B").selectOption("Timed reminders");
  await host.getByLabel("Discussions to judge").selectOption(study);
  await press(host, "Estimate the cost");
  await press(host, "Start the comparison");
  await expect(host.getByText("Six Hats ran on its fallback script")).toBeVisible();
  await expect(host.getByText(/^Simulated people, in a rehearsal/)).toBeVisible();
  await host.getByText("Every discussion").click();
  await host.getByRole("link", { name: "Group 1, round 1" }).click();
  await heading(host, "Group 1, round 1: a tie");
  await inspect(host, "compare-study-pair");

  await host.goto(`${server.url}/console/studies/${study}/labels`);
  for (const choice of ["Harmful", "Badly timed"]) await host.getByLabel(choice).check();
  await host.getByLabel("Its pattern").selectOption("Repeated request");
  await inspect(host, "label-pattern");
  await press(host, "Save and go on");
  await host.getByRole("link", { name: /^Number 1:/ }).click();
  await expect(host.getByLabel("Its pattern")).toHaveValue("repeated-request");
});
