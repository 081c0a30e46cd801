import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { connect } from "@/components/sync/connect";

test.each([
  ["before the server's greeting", undefined],
  [
    "before the seat is confirmed",
    '0{"sid":"a","upgrades":[],"pingInterval":9e4,"pingTimeout":9e4}',
  ],
])("a page whose network drops %s says at once that it is offline", async (_when, greeting) => {
  const page = new EventTarget();
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  const stalling = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(stalling, "listening");
  const links: string[] = [];
  const url = `http://127.0.0.1:${stalling.address().port}`;
  const { close } = connect(url, {}, (link) => links.push(link));
  onTestFinished(() => {
    close();
    stalling.close();
    vi.unstubAllGlobals();
  });

  const [peer] = await once(stalling, "connection");
  if (greeting) {
    peer.send(greeting);
    await once(peer, "message");
  }
  expect(links).toEqual([]);
  page.dispatchEvent(new Event("offline"));
  expect(links.at(-1)).toBe("offline");
});
