import { z } from "zod";
import type { Failure, Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { storable } from "@/core/basics/text";
import { payCallMs } from "./ledger";

const identified = z.object({ id: z.string() });
const submission = z.object({
  id: z.string(),
  participant_id: z.string(),
  status: z.string(),
  study_code: z.string().nullish(),
  return_requested: z.string().nullish(),
});
const quote = z.object({ id: z.string(), total_amount: z.number() });
const complaint = z.object({
  error: z.object({ title: z.string().catch(""), detail: z.unknown() }),
});

export type Submission = z.infer<typeof submission>;

const pageSize = 100;

/**
 * The calls that Milliner makes to Prolific. None is retried. A refusal with the code "unavailable"
 * leaves it unknown whether Prolific acted, and any other means that it did not.
 */
export class ProlificApi {
  constructor(
    private readonly baseUrl: string,
    private readonly token: string,
  ) {}

  checkToken(): Promise<Outcome<unknown>> {
    return this.call("/users/me/", identified);
  }

  readStudy(id: string): Promise<Outcome<{ external_study_url?: string | null }>> {
    return this.call(`/studies/${id}/`, z.object({ external_study_url: z.string().nullish() }));
  }

  createStudy(draft: object): Promise<Outcome<{ id: string }>> {
    return this.call("/studies/", identified, draft);
  }

  /** Prolific names no last page and may shorten pages, so this reads on until one adds nothing. */
  async submissions(studyId: string): Promise<Outcome<Submission[]>> {
    const found = new Map<string, Submission>();
    for (let page = 1; ; page++) {
      const query = new URLSearchParams({
        study: studyId,
        ordering: "started_at",
        page_size: `${pageSize}`,
        page: `${page}`,
      });
      const reply = await this.call(
        `/submissions/?${query}`,
        z.object({ results: z.array(submission) }),
      );
      if (!reply.ok && (page === 1 || reply.code !== "not-found")) return reply;
      const known = found.size;
      for (const each of reply.ok ? reply.value.results : []) found.set(each.id, each);
      if (found.size === known) return succeed([...found.values()]);
    }
  }

  approve(id: string): Promise<Outcome<unknown>> {
    return this.call(`/submissions/${encodeURIComponent(id)}/transition/`, undefined, {
      action: "APPROVE",
    });
  }

  requestReturn(id: string, reason: string): Promise<Outcome<unknown>> {
    return this.call(`/submissions/${encodeURIComponent(id)}/request-return/`, undefined, {
      request_return_reasons: [reason],
    });
  }

  /** Sets bonuses up without paying them. */
  quoteBonuses(studyId: string, lines: string): Promise<Outcome<z.infer<typeof quote>>> {
    return this.call("/submissions/bonus-payments/", quote, {
      study_id: studyId,
      csv_bonuses: lines.trim(),
    });
  }

  /** Each call pays everyone in the batch again. */
  payBonuses(quoteId: string): Promise<Outcome<unknown>> {
    return this.call(`/bulk-bonus-payments/${encodeURIComponent(quoteId)}/pay/`, undefined, {});
  }

  private async call<T = undefined>(
    path: string,
    reply: z.ZodType<T> | undefined,
    body?: object,
  ): Promise<Outcome<T>> {
    try {
      const response = await fetch(this.baseUrl + path, {
        method: body ? "POST" : "GET",
        headers: { authorization: `Token ${this.token}`, "content-type": "application/json" },
        body: body && JSON.stringify(body),
        redirect: "error",
        signal: AbortSignal.timeout(payCallMs),
      });
      const said: unknown = await response.json().catch(() => undefined);
      if (!response.ok) return refusal(response.status, said);
      return succeed(reply?.parse(said) as T);
    } catch {
      return fail("Prolific did not answer, or its answer could not be read.", "unavailable");
    }
  }
}

function refusal(status: number, said: unknown): Failure {
  if (status >= 500 || status === 408)
    return fail(`Prolific reported a fault of its own (${status}).`, "unavailable");
  if (status === 401)
    return fail("Prolific refused the token. Make a new one there, and connect again.");
  if (status === 429)
    return fail("Prolific is getting too many requests. Try again in a minute.", "throttled");
  const { title = "", detail = "" } = complaint.safeParse(said).data?.error ?? {};
  const words = `${title} ${typeof detail === "string" ? detail : JSON.stringify(detail)}`
    .trim()
    .slice(0, 500);
  return fail(
    `Prolific refused that (${status}). ${storable(words)}`.trim(),
    status === 404 ? "not-found" : "invalid",
  );
}
