import { mkdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { stringify } from "yaml";
import { dataFolder } from "../support/image";
import { serveReplies } from "../support/model-server";
import { startServer, stopServers } from "../support/server";
import { thorough } from "../support/thorough";
import { accessibilityFaults } from "./accessibility";

export { expect };

export const phone = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

export const test = base.extend({
  /** Opens a separate browser profile. A script error in any of them fails the test. */
  visitor: async ({ browser }, use) => {
    const [contexts, errors] = [[], []];
    await use(async (options = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error().message));
      context.on(
        "console",
        (line) => /MISSING_MESSAGE|Content Security/.test(line.text()) && errors.push(line.text()),
      );
      context.on("dialog", (dialog) => dialog.accept());
      return context.newPage();
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },

  /** Starts the production build, with a stand-in model if given one, and signs its first admin in. */
  launch: async ({ browser, visitor }, use) => {
    let model = null;
    await use(async (reply, settings) => {
      model = reply && (await serveReplies(reply));
      const server = await startServer({
        MILLINER_DATA: dataFolder(),
        OPENAI_BASE_URL: model?.url,
        ...settings,
      });
      const host = await visitor();
      await host.goto(server.firstLink());
      await host.getByLabel("Name").fill("Host");
      await host.getByLabel("E-mail address").fill("host@example.org");
      await host.getByLabel("Password").fill("a long password");
      await host.getByRole("button", { name: "Create account" }).click();
      await expect(host.getByRole("heading", { name: "Start a discussion" })).toBeVisible();
      return { server, host, model };
    });
    // Pages go first: one whose reply the server's end cuts short would report a network error.
    for (const context of browser.contexts()) await context.close();
    await stopServers();
    model?.close();
  },
});

/** Fills in the host's form, by label, and returns the invite link. */
export async function createDiscussion(host, fields = {}) {
  await host.goto(new URL("/console", host.url()).href);
  await host.getByText("More choices").click();
  for (const [label, value] of Object.entries({
    Question: "What shall we do on Saturday?",
    ...fields,
  })) {
    const field = host.getByLabel(label, { exact: true });
    if (await field.evaluate((element) => element.tagName === "SELECT"))
      await field.selectOption({ label: value });
    else await field.fill(String(value));
  }
  await host.getByRole("button", { name: "Create discussion" }).click();
  return host.getByLabel("Invite link").inputValue();
}

export const online = (page) =>
  expect(page.locator("[data-link=online]")).toBeVisible({ timeout: 40_000 });

export async function enter(page, invite) {
  await page.goto(invite);
  await page.getByRole("button").click();
  await online(page);
  return page;
}

export const timeLeft = (page) => page.getByRole("timer", { name: "Time left", exact: true });
/** Text in the chat itself, and not in the line that reads out what is new to a screen reader. */
export const inChat = (page, text) => page.getByRole("region", { name: "Posts" }).getByText(text);
export const box = (page) => page.getByLabel("Your message");
export const posts = (page, kind = "person") => page.locator(`article[data-kind=${kind}] .words`);

export async function say(page, text) {
  await box(page).fill(text);
  await box(page).press("Enter");
}

export async function onPost(page, text, action) {
  const post = page
    .locator("article:not([data-kind=pending])", { has: page.locator(".words", { hasText: text }) })
    .first();
  await post.getByRole("button", { name: /Actions for/ }).click();
  await post.getByRole("button", { name: action, exact: true }).click();
}

/**
 * Holds a screen to WCAG 2.2 AA at 320 px wide and dark and, in a thorough run, wide and light too.
 * With SCREENSHOTS set to a folder, it leaves a picture of each there.
 */
export async function inspect(page, name) {
  const before = page.viewportSize();
  const wide = thorough || process.env.SCREENSHOTS ? [["light", 1280, 800]] : [];
  for (const [colorScheme, width, height] of [...wide, ["dark", 320, 680]]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height });
    if (process.env.SCREENSHOTS) {
      mkdirSync(process.env.SCREENSHOTS, { recursive: true });
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`),
        fullPage: true,
      });
    }
    expect.soft(await accessibilityFaults(page), `${name}, ${colorScheme}`).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} fits`)
      .toBeLessThanOrEqual(width);
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(before);
}

export const heading = (page, name) =>
  expect(page.getByRole("heading", { name, exact: true })).toBeVisible({ timeout: 40_000 });
export const tab = (host, name) =>
  host.getByRole("navigation", { name: "Study" }).getByRole("link", { name }).click();

export async function importDesign(host, design) {
  await host.getByRole("link", { name: "Studies" }).click();
  await host.getByText("Import a design file").click();
  await host.getByLabel("Design file").setInputFiles({
    name: "design.yaml",
    mimeType: "text/yaml",
    buffer: Buffer.from(stringify(design)),
  });
  await host.getByRole("button", { name: "Import" }).click();
  await heading(host, design.title);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Imports and launches a design, and returns the participants' link. */
export async function launchDesign(host, design, beforeLaunch) {
  await importDesign(host, design);
  await tab(host, "Overview");
  await beforeLaunch?.();
  await press(host, "Launch");
  await expect(host.getByText("The design is frozen")).toBeVisible();
  return host.getByLabel("Study link").inputValue();
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFile(await download.path());
}
