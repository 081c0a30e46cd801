import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, firefox } from "@playwright/test";
import { freePort } from "../support/ports";

/** The little that a participant's journey needs of a browser. Elements are found by XPath. */
export interface Driver {
  version: string;
  open(url: string): Promise<unknown>;
  click(xpath: string): Promise<unknown>;
  type(xpath: string, text: string): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

function program(names: string[], debianPackage: string): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (found) return found;
  throw new Error(`${names[0]} is not on the PATH. On Debian: apt-get install ${debianPackage}`);
}

/** An ordinary Firefox, driven through WebDriver BiDi. */
export async function openFirefox(): Promise<Driver> {
  const executablePath =
    process.env.FIREFOX_PATH ?? program(["firefox-esr", "firefox"], "firefox-esr");
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  const page = await browser.newPage({ viewport: { width: 375, height: 720 } });
  const find = (xpath: string) => page.locator(`xpath=${xpath}`).first();
  return {
    version: browser.version(),
    open: (url) => page.goto(url),
    click: (xpath) => find(xpath).click(),
    type: (xpath, text) => find(xpath).pressSequentially(text),
    evaluate: (expression) => page.evaluate(expression),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** WebKitGTK's MiniBrowser, on a display of its own. Playwright does not speak the classic WebDriver that it needs. */
export async function openWebKit(): Promise<Driver> {
  const port = await freePort();
  const command = [program(["WebKitWebDriver"], "webkit2gtk-driver"), `--port=${port}`];
  const display = program(["xvfb-run"], "xvfb xauth");
  const child = spawn(display, ["--auto-servernum", ...command], {
    detached: true,
    stdio: "ignore",
  });
  const stop = () => process.kill(-(child.pid as number));

  async function call(method: string, path: string, body?: object) {
    const request = { method, body: body && JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }
  const { sessionId, capabilities } = await expect(() => call("GET", "/status"))
    .toPass({ timeout: 30_000 })
    .then(() =>
      call("POST", "/session", {
        capabilities: { alwaysMatch: { timeouts: { implicit: 20_000 } } },
      }),
    )
    .catch((error) => {
      stop();
      throw error;
    });
  const session = `/session/${sessionId}`;
  const post = (path: string, body = {}) => call("POST", session + path, body);
  const find = async (xpath: string) =>
    `/element/${Object.values(await post("/element", { using: "xpath", value: xpath }))[0]}`;
  await post("/window/rect", { width: 450, height: 800 });
  return {
    version: capabilities.browserVersion,
    open: (url) => post("/url", { url }),
    // Unlike Playwright, WebDriver does not wait until a button can be pressed.
    click: (xpath) =>
      expect(async () => post(`${await find(xpath)}/click`)).toPass({ timeout: 30_000 }),
    type: async (xpath, text) => post(`${await find(xpath)}/value`, { text }),
    evaluate: (expression) => post("/execute/sync", { script: `return ${expression}`, args: [] }),
    screenshot: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
    close: () => call("DELETE", session).finally(stop),
  };
}
