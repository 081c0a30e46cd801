import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { limits } from "@/core/basics/limits";
import { fail } from "@/core/basics/outcome";
import type { Perform } from "@/server/actions";
import type { Caller } from "@/server/actions/action";
import type { Config } from "@/server/platform/config";
import { logFault } from "@/server/platform/log";
import { clientIp, visitedHost } from "@/server/platform/urls";
import { isReadable, visitedScheme } from "../handler";
import { openApi } from "./openapi";
import { findRoute, readInput, requestIdOf } from "./request";
import { sendFile, sendJson, sendRefusal } from "./response";
import { type Ask, apiRoot, Refused } from "./route";
import { routes } from "./routes";

const noToken = fail(
  'Send the header "Authorization: Bearer TOKEN". Make a token on your account\'s page, or with `milliner token EMAIL`.',
  "signed-out",
);
const ourFault = fail("The server could not do that. Its log has the cause.", "unavailable");

/**
 * Serves the HTTP API, and passes every other request on. It reads no cookie, so a page on another
 * site can do nothing with a researcher's sign-in.
 */
export function withApi(
  config: Config,
  perform: Perform,
  otherwise: RequestListener,
): RequestListener {
  const limiter = new RateLimiterMemory({ points: limits.apiRequestsPerMinute, duration: 60 });
  let description: object | undefined;

  async function count(who: string, cost: number): Promise<void> {
    await limiter.consume(who, cost).catch(({ msBeforeNext }: RateLimiterRes) => {
      const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
      const failure = fail(`Too many requests. Try again in ${seconds} s.`, "throttled");
      throw new Refused(failure, undefined, { "retry-after": String(seconds) });
    });
  }

  /** Strangers are counted by address and apart from accounts, so that they cannot shut one out. */
  async function admit(request: IncomingMessage, cost: number): Promise<Caller> {
    const [, token] = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "") ?? [];
    const ip = clientIp(request, config);
    const origin = `${visitedScheme(request, config)}://${visitedHost(request, config)}`;
    const caller = { token, ip, origin };
    const account = token ? await perform("readAccount", {}, caller) : noToken;
    await (account.ok ? count(account.value.id, cost) : count(`address ${ip}`, 1));
    if (!account.ok) throw new Refused(account);
    return caller;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = "", method = "" } = request;
    if (!isReadable(url)) throw new Refused(fail("This address is not valid."));
    const [path = ""] = url.split("?", 1);
    if (method === "GET" && path === `${apiRoot}/openapi.json`) {
      description ??= openApi(routes);
      return sendJson(response, 200, description);
    }
    const route = findRoute(routes, method, path);
    // This comes before the body is read, so that a stranger cannot have megabytes parsed.
    const caller = await admit(request, route.cost);
    const input = await readInput(
      request,
      route,
      path,
      new URLSearchParams(url.slice(path.length)),
    );
    // A body can take minutes to arrive, so a new caller has the token looked up again.
    const asker = method === "GET" ? caller : { ...caller, requestId: requestIdOf(request) };
    const ask: Ask = async (name, given) => {
      const outcome = await perform(name, given, asker);
      if (!outcome.ok) throw new Refused(outcome);
      return outcome.value;
    };
    const value = await ask(route.action, input as never);
    const { answer } = route;
    if ("schema" in answer) {
      const made = await answer.from(value, input, ask);
      return sendJson(response, route.status, answer.schema.parse(made));
    }
    const file = answer.from(value, input);
    const [type = ""] = answer.formats[file.name.split(".").at(-1) ?? ""] ?? [];
    await sendFile(response, type, file);
  }

  return (request, response) => {
    if (!request.url?.startsWith(`${apiRoot}/`)) return otherwise(request, response);
    serve(request, response).catch((error) => {
      if (error instanceof Refused) return sendRefusal(request, response, error);
      const hungUp = ["ECONNRESET", "ERR_STREAM_PREMATURE_CLOSE"].includes(error?.code);
      if (!(hungUp && response.destroyed)) logFault("A request to the API failed")(error);
      if (response.headersSent) response.destroy();
      else sendRefusal(request, response, new Refused(ourFault, 500));
    });
  };
}
