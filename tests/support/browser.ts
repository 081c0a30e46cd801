import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function installed() {
  const names = ["chromium", "google-chrome", "google-chrome-stable", "microsoft-edge"];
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

/** BROWSER_PATH, then a browser that is installed, then Debian's, then Playwright's own. */
export function findBrowser() {
  const found = process.env.BROWSER_PATH ?? installed();
  if (found) return found;
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    execSync("apt-get update -qq && apt-get install -y -qq chromium || true", { stdio: "inherit" });
  }
  if (!installed()) execSync("npx playwright install chromium", { stdio: "inherit" });
  return installed();
}
