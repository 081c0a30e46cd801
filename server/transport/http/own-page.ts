import { ownPageElement } from "@/core/contract/own-page";
import type { Perform } from "@/server/actions";
import { callerOf, type Handle, refuse, sendPrivate } from "./handler";
import type { SharedPages } from "./shared-pages";

const ownPath = /^\/p\/(\w+)(\/data)?$/;

/**
 * Serves what a crowd asks of participants' pages, without Next: a newcomer's page, which is the shared frame with
 * their own data in it, and the data alone, from which an open page draws each later step.
 */
export function withOwnPage(shared: SharedPages, perform: Perform, otherwise: Handle): Handle {
  return async (request, response) => {
    const [, participant, wantsData] = ownPath.exec(request.url ?? "") ?? [];
    if (!participant || request.method !== "GET") return otherwise(request, response);
    const own = await perform("readOwnStep", { participant }, callerOf(request));
    if (!own.ok)
      return wantsData ? refuse(response, 404, "Not found.") : otherwise(request, response);
    const { page, language } = own.value;
    // In JSON a "<" can be only in a string. Escaped, it cannot end the script element.
    const json = JSON.stringify(page).replaceAll("<", "\\u003c");
    if (wantsData) return sendPrivate(request, response, "application/json", json);
    // Nobody comes back in a rush, so Next draws a later step, which can then be read before any script has run.
    const { step, screen } = page.currentStep;
    if (step > 0 || screen.kind === "end") return otherwise(request, response);
    const frame = await shared.page(`/study-frame?language=${language}`, request);
    const data = `<script type="application/json" id="${ownPageElement}">${json}</script>`;
    response.statusCode = frame.status;
    const html = frame.html.replace("</head>", (end) => data + end);
    return sendPrivate(request, response, "text/html", html);
  };
}
