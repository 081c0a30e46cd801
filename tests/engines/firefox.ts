import { once } from "node:events";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { scratchFolder } from "../support/image";
import { freePort } from "../support/ports";
import { type Driver, patiently, program, start } from "./driver";

async function connect(port: number) {
  const socket = await patiently(async () => {
    const opening = new WebSocket(`ws://127.0.0.1:${port}/session`);
    await once(opening, "open");
    return opening;
  });
  let lastId = 0;
  socket.on("message", (data) => {
    const answer = JSON.parse(String(data));
    socket.emit(`answer ${answer.id}`, answer);
  });
  return async (method: string, params: object) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    const [{ error, message, result }] = await once(socket, `answer ${id}`);
    if (error) throw new Error(`${method}: ${error}. ${message}`);
    return result;
  };
}

/** An ordinary Firefox, through WebDriver BiDi. Playwright drives only its own build of Firefox reliably. */
export async function openFirefox(): Promise<Driver> {
  const path = process.env.FIREFOX_PATH ?? program(["firefox-esr", "firefox"], "firefox-esr");
  const port = await freePort();
  const flags = ["--headless", "--profile", scratchFolder(), `--remote-debugging-port=${port}`];
  const stop = start(path, flags);
  const send = await connect(port);
  const { capabilities } = await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("browsingContext.setViewport", { context, viewport: { width: 375, height: 720 } });

  async function run(expression: string) {
    const ran = await send("script.evaluate", {
      expression,
      target: { context },
      awaitPromise: true,
    });
    if (ran.exceptionDetails) throw new Error(ran.exceptionDetails.text);
    return ran.result;
  }
  const act = (type: string, actions: object[]) =>
    send("input.performActions", { context, actions: [{ id: type, type, actions }] });
  const click = (xpath: string) =>
    patiently(async () => {
      const found = `document.evaluate(${JSON.stringify(xpath)}, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue`;
      await run(`${found}.scrollIntoView({ block: "nearest" })`);
      // A page that has just appeared ignores taps for a moment.
      expect((await run(`getComputedStyle(${found}).pointerEvents`)).value).not.toBe("none");
      const origin = { type: "element", element: { sharedId: (await run(found)).sharedId } };
      await act("pointer", [
        { type: "pointerMove", x: 0, y: 0, origin },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]);
    });
  return {
    version: capabilities.browserVersion,
    open: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    click,
    async type(xpath, text) {
      await click(xpath);
      await act(
        "key",
        [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      );
    },
    evaluate: async (expression) => (await run(expression)).value,
    screenshot: async () =>
      Buffer.from((await send("browsingContext.captureScreenshot", { context })).data, "base64"),
    close: stop,
  };
}
