import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { z } from "zod";

export const prolificToken = "token-marker";
const newId = () => randomBytes(12).toString("hex");

// biome-ignore lint/suspicious/noExplicitAny: whatever JSON was sent, which is checked as Prolific checks it
type Json = any;
type Reply = [status?: number, body?: unknown];
type Route = (request: { id?: string; query: URLSearchParams; body: Json }) => Reply;

const refuse = (status: number, detail: string): Reply => [
  status,
  { error: { status, error_code: 140_003, title: "The request was refused", detail } },
];

const action = z.discriminatedUnion("action", [
  z.strictObject({ action: z.enum(["MANUALLY_REVIEW", "AUTOMATICALLY_APPROVE"]) }),
  z.strictObject({ action: z.literal("REQUEST_RETURN"), return_reason: z.string().min(1) }),
  z.strictObject({
    action: z.literal("FIXED_SCREEN_OUT_PAYMENT"),
    fixed_screen_out_reward: z.int(),
    slots: z.int(),
  }),
]);
const newStudy = z
  .strictObject({
    name: z.string(),
    description: z.string(),
    external_study_url: z.string(),
    project: z.string().optional(),
    prolific_id_option: z.enum(["question", "url_parameters", "not_required"]),
    total_available_places: z.int(),
    estimated_completion_time: z.int(),
    maximum_allowed_time: z.int(),
    reward: z.int(),
    completion_codes: z
      .array(z.strictObject({ code: z.string(), code_type: z.string(), actions: z.array(action) }))
      .min(1),
  })
  .refine(
    ({ estimated_completion_time: t, maximum_allowed_time }) =>
      maximum_allowed_time >= 2 + 2 * t + 2 * Math.sqrt(t),
  )
  .refine(({ completion_codes: all }) => new Set(all.map(({ code }) => code)).size === all.length);

/** Prolific's API on loopback, as far as Milliner uses it. Like the real one, it pays again at every call. */
export async function startProlific() {
  const state = {
    studies: [] as Json[],
    submissions: [] as Json[],
    quotes: [] as Json[],
    paid: [] as string[],
    traffic: [] as object[],
    breakPay: undefined as string | undefined,
  };
  const submission = (id?: string) => state.submissions.find((each) => each.id === id);
  const routes: Record<string, Route> = {
    "GET /users/me/": () => [200, { id: newId(), email: "lab@example.org" }],
    "POST /studies/": ({ body }) => {
      const { error } = newStudy.safeParse(body);
      if (error) return refuse(400, error.message);
      state.studies.push({ id: newId(), status: "UNPUBLISHED", ...body });
      return [201, state.studies.at(-1)];
    },
    "GET /studies/{id}/": ({ id }) => {
      const study = state.studies.find((each) => each.id === id);
      return study ? [200, study] : refuse(404, "Not found");
    },
    // It gives pages of two whatever was asked for, and nothing past the last.
    "GET /submissions/": ({ query }) => {
      const page = Number(query.get("page") ?? 1);
      const results = state.submissions
        .filter(({ study_id }) => study_id === query.get("study"))
        .slice(2 * page - 2, 2 * page);
      return results.length > 0 || page === 1 ? [200, { results }] : refuse(404, "Invalid page");
    },
    "POST /submissions/{id}/transition/": ({ id, body }) => {
      if (body.action !== "APPROVE" || !/AWAITING|APPROVED/.test(submission(id)?.status))
        return refuse(400, "It cannot be approved");
      return [200, Object.assign(submission(id), { status: "APPROVED" })];
    },
    "POST /submissions/{id}/request-return/": ({ id, body }) => {
      if (!body.request_return_reasons?.[0]) return refuse(400, "Give a reason");
      const { status, participant_id } = Object.assign(submission(id), {
        return_requested: new Date().toISOString(),
      });
      return [
        200,
        {
          id,
          status,
          participant: participant_id,
          return_requested: submission(id).return_requested,
        },
      ];
    },
    "POST /submissions/bonus-payments/": ({ body }) => {
      const lines: string[][] = body.csv_bonuses.split("\n").map((line: string) => line.split(","));
      const tookPart = (id?: string) =>
        state.submissions.some(
          (each) => each.study_id === body.study_id && each.participant_id === id,
        );
      if (!lines.every(([id]) => tookPart(id))) return refuse(400, "Someone did not take part");
      const amount = lines.reduce((sum, [, major]) => sum + Math.round(Number(major) * 100), 0);
      const fees = Math.round(amount / 3);
      state.quotes.push({ id: newId(), lines });
      return [
        201,
        {
          id: state.quotes.at(-1).id,
          study: body.study_id,
          amount,
          fees,
          vat: 0,
          total_amount: amount + fees,
        },
      ];
    },
    "POST /bulk-bonus-payments/{id}/pay/": ({ id }) => {
      if (state.breakPay === "no funds") return refuse(400, "The balance is too low");
      state.paid.push(...state.quotes.find((each) => each.id === id).lines.map(String));
      return state.breakPay === "answer lost" ? [] : [202, "The request has been received"];
    },
  };
  const server = createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? "", "http://localhost");
    const [id] = /[\da-f]{24}/.exec(pathname) ?? [];
    const route = `${request.method} ${pathname.replace("/api/v1", "").replace(/[\da-f]{24}/, "{id}")}`;
    const body = JSON.parse((await text(request)) || "null");
    const allowed = request.headers.authorization === `Token ${prolificToken}`;
    const [status, reply] = allowed
      ? (routes[route]?.({ id, query, body }) ?? refuse(404, "Not found"))
      : refuse(401, "Bad token");
    if (!status) return response.destroy();
    state.traffic.push({
      route,
      query: [...query.keys()],
      body,
      status,
      reply: structuredClone(reply),
    });
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return Object.assign(state, {
    routes: Object.keys(routes),
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/v1`,
    /** Someone takes the latest study on Prolific's side. */
    submit(participant_id: string, status: string, study_code: string | null = null) {
      const { id: study_id } = state.studies.at(-1);
      const times = { started_at: new Date().toISOString(), return_requested: null };
      state.submissions.push({
        id: newId(),
        study_id,
        participant_id,
        status,
        study_code,
        has_siblings: false,
        ...times,
      });
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}
