import { once } from "node:events";
import { createServer } from "node:net";

let next = Math.floor(Math.random() * 10_000);

/** Below the range that the system hands to outgoing connections, so a restart finds it still free. */
export async function freePort() {
  for (;;) {
    const port = 20_000 + (next++ % 10_000);
    const server = createServer().listen(port, "127.0.0.1");
    try {
      await once(server, "listening");
      await new Promise((resolve) => server.close(resolve));
      return port;
    } catch {}
  }
}
