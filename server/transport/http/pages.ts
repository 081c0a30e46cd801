import { createServer, type Server as HttpServer, type RequestListener } from "node:http";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import type { Perform } from "@/server/actions";
import type { Config } from "@/server/platform/config";
import { readSecret } from "@/server/platform/data-folder";
import { packageRoot } from "@/server/platform/package-root";
import { localUrl } from "@/server/platform/urls";
import { guarded } from "./handler";
import { withOwnPage } from "./own-page";
import { withKeptScripts } from "./scripts";
import { SharedPages } from "./shared-pages";
import { withStudyLink } from "./study-link";

export interface Pages {
  /** The handler of every page and route. */
  handler: RequestListener;
  /** Ends the sockets by which pages reload in development, which would keep the server from closing. */
  stop(): void;
}

export async function preparePages(
  config: Config,
  http: HttpServer,
  perform: Perform,
): Promise<Pages> {
  const dev = process.env.NODE_ENV === "development";
  Object.assign(process.env, {
    ...(config.PUBLIC_URL ? { NEXTAUTH_URL: config.PUBLIC_URL } : { AUTH_TRUST_HOST: "1" }),
    NEXTAUTH_SECRET: readSecret(config),
    NEXT_TELEMETRY_DISABLED: "1",
    // Next fetches an action's redirect from itself, and would otherwise assume port 3000.
    __NEXT_PRIVATE_ORIGIN: localUrl(config),
  });
  const { default: next } = await import("next");
  // Next would close our sockets, so it listens on a server of its own, and is handed only its own.
  const nextSockets = createServer();
  const reloading = new Set<Duplex>();
  if (dev) {
    http.on("upgrade", (request, socket, head) => {
      if (!request.url?.startsWith("/_next/")) return;
      reloading.add(socket.on("close", () => reloading.delete(socket)));
      // Next listens only from its first request on. A socket left unanswered would block the page's others.
      if (!nextSockets.emit("upgrade", request, socket, head)) socket.destroy();
    });
  }
  const app = next({
    dev,
    dir: packageRoot,
    port: config.PORT,
    quiet: !dev,
    httpServer: nextSockets,
  });
  await app.prepare();
  // After a restart, open pages send no request until they can reload, so this is Next's first.
  if (dev) setImmediate(() => fetch(`${localUrl(config)}/api/health`).catch(() => undefined));
  const pages = app.getRequestHandler();
  const site = dev ? pages : await withKeptScripts(join(packageRoot, ".next"), pages);
  const shared = new SharedPages(localUrl(config));
  const door = withStudyLink(shared, perform, withOwnPage(shared, perform, site));
  return {
    handler: guarded(config, door, dev),
    stop() {
      for (const socket of reloading) socket.destroy();
    },
  };
}
