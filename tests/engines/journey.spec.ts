import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, launchDesign, online, posts, press, say, test } from "../browser/fixtures";
import { openFirefox } from "./firefox";
import { openWebKit } from "./webkit";

const design = {
  title: "A day out",
  groupSize: 2,
  consent: "Do you **agree**?",
  topics: ["What shall we do on Saturday?"],
  conditions: [{ name: "hats", facilitator: "six-hats", engine: "rules" }],
};
const button = (name: string) =>
  `//button[not(@disabled)][starts-with(normalize-space(), "${name}")]`;

for (const [engine, open] of Object.entries({ Firefox: openFirefox, WebKit: openWebKit })) {
  test(`${engine} takes a participant from the link to the closing card`, async ({
    launch,
    visitor,
  }) => {
    const link = await launchDesign((await launch()).host, design);
    const [partner, browser] = [await visitor(), await open()];
    console.log(`${engine} ${browser.version}`);
    const value = (expression: string) =>
      expect.poll(() => browser.evaluate(expression).catch(String), { timeout: 40_000 });
    const shows = (text: string) => value("document.body.innerText").toContain(text);
    const boxHeight = 'document.querySelector("textarea").offsetHeight';
    const picture = async (name: string) => {
      const folder = process.env.SCREENSHOTS;
      if (!folder) return;
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, `${engine}-${name}.png`), await browser.screenshot());
    };
    try {
      await partner.goto(link);
      for (const name of ["Begin", "I agree to take part"]) await press(partner, name);
      await browser.open(link);
      await browser.click(button("Begin"));
      await shows("Do you agree?");
      await browser.click(button("I agree to take part"));
      await browser.click(button("I am here"));
      await press(partner, "I am here");
      await online(partner);
      await value('document.querySelector("[data-link]").dataset.link').toBe("online");
      await shows("Welcome. You have");

      const oneLine = (await browser.evaluate(boxHeight)) as number;
      const long = "The lake is 15*2=30 minutes away, and we could all bring something. "
        .repeat(4)
        .trim();
      await browser.type("//textarea", long);
      await value(boxHeight).toBeGreaterThan(oneLine + 15);
      await picture("typing");
      await browser.click('//button[@aria-label="Send"]');
      await expect(posts(partner)).toHaveText([long]);
      await value(boxHeight).toBe(oneLine);
      await say(partner, "Fine by **me**");
      await shows("Fine by me");

      await browser.click(button("Help"));
      await shows("Your personal link");
      await browser.click('//dialog//button[@aria-label="Close"]');

      await partner.getByLabel("Add an option").fill("The lake");
      await press(partner, "Add");
      await shows("Options (1)");
      await browser.click(button("Options"));
      await browser.click(button("Support"));
      await browser.click(button("Propose as our decision"));
      await press(partner, "Confirm");
      await shows("Your decision");
      await picture("board");
      await browser.click(button("Ready to finish"));
      await press(partner, "Ready to finish");
      await shows("The group decided");
      await picture("closing");
    } finally {
      await browser.close();
    }
  });
}
