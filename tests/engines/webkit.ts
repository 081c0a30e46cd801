import { freePort } from "../support/ports";
import { type Driver, patiently, program, start } from "./driver";

/** WebKitGTK's MiniBrowser, on a display of its own. Playwright does not speak the classic WebDriver that it needs. */
export async function openWebKit(): Promise<Driver> {
  const port = await freePort();
  const command = [program(["WebKitWebDriver"], "webkit2gtk-driver"), `--port=${port}`];
  const display = program(["xvfb-run"], "xvfb xauth");
  const stop = start(display, ["--auto-servernum", ...command]);

  async function call(method: string, path: string, body?: object) {
    const request = { method, body: body && JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }
  await patiently(() => call("GET", "/status"));
  const { sessionId, capabilities } = await call("POST", "/session", { capabilities: {} });
  const session = `/session/${sessionId}`;
  const post = (path: string, body = {}) => call("POST", session + path, body);
  const find = async (xpath: string) =>
    `/element/${Object.values(await post("/element", { using: "xpath", value: xpath }))[0]}`;
  await post("/window/rect", { width: 450, height: 800 });
  return {
    version: capabilities.browserVersion,
    open: (url) => post("/url", { url }),
    click: (xpath) => patiently(async () => post(`${await find(xpath)}/click`)),
    type: async (xpath, text) => post(`${await find(xpath)}/value`, { text }),
    evaluate: (expression) => post("/execute/sync", { script: `return ${expression}`, args: [] }),
    screenshot: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
    close: () => call("DELETE", session).finally(stop),
  };
}
