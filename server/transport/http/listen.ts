import { once } from "node:events";
import { createServer, type Server as HttpServer, type RequestListener } from "node:http";
import type { Config } from "@/server/platform/config";
import { UserFault } from "@/server/platform/fault";
import { listeningHost } from "@/server/platform/urls";

export async function listen(
  config: Config,
  setting: "PORT" | "METRICS_PORT",
  handler: RequestListener,
): Promise<HttpServer> {
  const PORT = config[setting];
  // Metrics have no password, so --lan does not open them.
  const HOST = setting === "PORT" ? listeningHost(config) : config.HOST;
  const http = createServer(handler).listen({ port: PORT, host: HOST, backlog: 4_096 });
  // Longer than a proxy keeps an idle connection, so that it never reuses one that is closing.
  http.keepAliveTimeout = 125_000;
  try {
    await once(http, "listening");
    return http;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new UserFault(`Port ${PORT} is taken. Set ${setting} to a free one.`);
    throw new UserFault(
      `Cannot listen on ${HOST}, port ${PORT} (${code}). Check HOST and ${setting}.`,
    );
  }
}
