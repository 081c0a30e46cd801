import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { serialize } from "cookie";
import {
  cookieRules,
  participantCookie,
  participantCookiePrefix,
  requestCookie,
} from "@/core/contract/cookies";
import { idIn, idInLink, valueIn } from "@/core/study/link";
import type { Perform } from "@/server/actions";
import type { Caller } from "@/server/actions/action";
import { callerOf, type Handle, refuse, sendPrivate } from "./handler";
import type { SharedPages } from "./shared-pages";

/** A study's link, or the page that says why someone was not let in. Its form is sent to where it stands. */
const linkPath = /^\/s\/([^/?]+)(\/begin)?(?:\?(.*))?$/;
const mostFormBytes = 20_000;

interface Visit {
  code: string;
  query: URLSearchParams;
  caller: Caller;
}

function seeOther(response: ServerResponse, location: string, cookies: string[] = []): void {
  response.writeHead(303, { location, "set-cookie": cookies, "cache-control": "no-store" }).end();
}

/**
 * Serves the link that participants open. A crowd opens it at once, so it does not go through Next.
 * Opening it changes nothing, because previews and mail scanners do that too. Its button takes the place.
 */
export function withStudyLink(shared: SharedPages, perform: Perform, otherwise: Handle): Handle {
  async function open(
    { code, query, caller }: Visit,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const id = idInLink(query);
    if (caller.cookies?.includes(participantCookiePrefix)) {
      const entrance = await perform("readStudyEntrance", { code, id: id ?? "" }, caller);
      if (entrance.ok && entrance.value.own) return seeOther(response, `/p/${entrance.value.own}`);
    }
    // The screen never shows the id. It only asks for one if the link has none.
    const path = `/s/${encodeURIComponent(code)}/begin${id ? "?id=given" : ""}`;
    const { status, html } = await shared.page(path, request);
    response.statusCode = status;
    await sendPrivate(request, response, "text/html", html);
  }

  async function begin(
    { code, query, caller }: Visit,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    if (Number(request.headers["content-length"]) > mostFormBytes)
      return refuse(response, 413, "This form is too long.");
    const form = new URLSearchParams(await text(request));
    const typed = idIn(form);
    const id = typed ?? idInLink(query);
    const submissionId = valueIn(form, "session_id") ?? valueIn(query, "session_id");
    const arrival = await perform(
      "arrive",
      {
        code,
        id,
        submissionId,
        typed: typed !== undefined,
        name: valueIn(form, "name"),
        ticket: valueIn(form, "ticket"),
        ask: form.has("ask"),
      },
      caller,
    );
    const { result, requestToken } = arrival.ok ? arrival.value : { result: "unknown" };
    const rules = cookieRules(request.headers["x-forwarded-proto"]);
    if (typeof result === "object") {
      const { participantId, token, signedOut } = result;
      return seeOther(response, `/p/${participantId}`, [
        ...signedOut.map((other) =>
          serialize(participantCookie(other), "", { ...rules, maxAge: 0 }),
        ),
        ...(token ? [serialize(participantCookie(participantId), token, rules)] : []),
      ]);
    }
    // The page gets the ids, so that someone who is turned away can try again from it. A seat code that
    // was typed stays out of the address, which a lab's computer would remember.
    const shown = result === "elsewhere" || result === "not-an-id" ? id : !typed && id;
    const back = new URLSearchParams({
      why: result,
      ...(shown && { id: shown.slice(0, 200) }),
      ...(result.startsWith("name-") && { name: valueIn(form, "name")?.slice(0, 200) }),
      ...(submissionId && { session_id: submissionId.slice(0, 200) }),
    });
    seeOther(
      response,
      `/s/${encodeURIComponent(code)}/begin?${back}`,
      requestToken ? [serialize(requestCookie, requestToken, rules)] : [],
    );
  }

  return (request, response) => {
    const { url = "", method } = request;
    const [, code, isPage, query] = linkPath.exec(url) ?? [];
    const opens = !isPage && (method === "GET" || method === "HEAD");
    if (!code || !(opens || method === "POST")) return otherwise(request, response);
    const caller = callerOf(request);
    const visit = { code: decodeURIComponent(code), query: new URLSearchParams(query), caller };
    return (opens ? open : begin)(visit, request, response);
  };
}
