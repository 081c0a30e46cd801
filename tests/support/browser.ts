import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function installed(light: boolean) {
  const names = ["chromium", "google-chrome", "google-chrome-stable", "microsoft-edge"];
  if (light) names.unshift("chromium-headless-shell");
  const folders = (process.env.PATH ?? "").split(delimiter);
  return [
    ...names.flatMap((name) => folders.map((folder) => join(folder, name))),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
    "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
    chromium.executablePath(),
  ].find(existsSync);
}

/**
 * BROWSER_PATH, then a browser that is installed, then Playwright's own, which goes in its cache.
 * `light` prefers Chromium's headless shell, which draws the same pages with no window around each.
 */
export function findBrowser({ light = false } = {}) {
  const found = process.env.BROWSER_PATH ?? installed(light);
  if (found) return found;
  execSync("npx playwright install chromium", { stdio: "inherit" });
  return installed(light);
}
