import { createServer, type Server as HttpServer, type RequestListener } from "node:http";
import { localUrl } from "@/server/platform/addresses";
import type { Config } from "@/server/platform/config";
import { readSecret } from "@/server/platform/data-folder";
import { packageRoot } from "@/server/platform/package-root";
import { guarded } from "./handler";

/** Starts Next, and resolves to the handler of every page and route. */
export async function preparePages(config: Config, http: HttpServer): Promise<RequestListener> {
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
  if (dev) {
    http.on("upgrade", (request, ...rest) => {
      if (request.url?.startsWith("/_next/")) nextSockets.emit("upgrade", request, ...rest);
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
  return guarded(config, app.getRequestHandler(), dev);
}
