import PQueue from "p-queue";
import type { Failure, Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import type { SubmissionRow } from "@/core/contract/pay";
import { earnsReward } from "@/core/study/endings";
import { nextForSubmission, returnReasons } from "@/core/study/prolific";
import type { Db } from "@/server/platform/database/database";
import type { KeySafe } from "@/server/platform/key-safe";
import { forgottenHash } from "@/server/studies/forgotten";
import type { Study } from "@/server/studies/study";
import type { Ledger } from "./ledger";
import { rewards } from "./ledger";
import type { Submission } from "./prolific-api";
import { ProlificApi } from "./prolific-api";
import type { DraftChoices } from "./prolific-draft";
import { prolificDraft } from "./prolific-draft";

interface Linked {
  api: ProlificApi;
  remoteId: string;
}

interface Matched extends SubmissionRow {
  participantId?: string;
}

type Known = Pick<Matched, "participantId" | "ending" | "thenWithdrew">;

/** Runs a study's side at Prolific: its token, its draft and its submissions. */
export class Prolific {
  /** A second click waits for the first, and then finds its work done. */
  private readonly clicks = new PQueue({ concurrency: 1 });

  constructor(
    private readonly db: Db,
    private readonly keys: KeySafe,
    private readonly ledger: Ledger,
    private readonly baseUrl: string,
  ) {}

  async status(studyId: string): Promise<{ connected: boolean; remoteId?: string }> {
    const link = await this.db.prolificLink.findUnique({ where: { studyId } });
    return { connected: Boolean(link?.sealedToken), remoteId: link?.remoteId ?? undefined };
  }

  async connect(studyId: string, token: string): Promise<Outcome> {
    const checked = await new ProlificApi(this.baseUrl, token).checkToken();
    if (!checked.ok) return checked;
    const data = { sealedToken: this.keys.seal(token) };
    await this.db.prolificLink.upsert({
      where: { studyId },
      create: { studyId, ...data },
      update: data,
    });
    return succeed();
  }

  /** Forgets the token, and keeps which study at Prolific this is. */
  async disconnect(studyId: string): Promise<void> {
    await this.db.prolificLink.updateMany({ where: { studyId }, data: { sealedToken: "" } });
  }

  createDraft(study: Study, link: string, choices: DraftChoices): Promise<Outcome> {
    return this.clicks.add(async () => {
      const opened = await this.open(study.id);
      if (!opened.ok) return opened;
      if (opened.value.remoteId) return fail("This study is on Prolific already.", "conflict");
      const draft = prolificDraft(study, link, choices, this.ledger.clock.now());
      const made = await opened.value.api.createStudy(draft);
      return made.ok ? this.remember(study.id, made.value.id) : made;
    });
  }

  /** Names a study that was made at Prolific by hand. Its link must lead here, or others' work would be judged. */
  async adopt({ id, code }: Study, remoteId: string): Promise<Outcome> {
    const opened = await this.open(id);
    const remote = opened.ok ? await opened.value.api.readStudy(remoteId) : opened;
    if (!remote.ok) return remote;
    if (remote.value.external_study_url?.includes(`/s/${code}`)) return this.remember(id, remoteId);
    return fail("That Prolific study does not have this study's link as its URL.");
  }

  async submissions(study: Study): Promise<Outcome<SubmissionRow[]>> {
    const found = await this.match(study);
    return found.ok
      ? succeed(found.value.rows.map(({ participantId: _id, ...row }) => row))
      : found;
  }

  /** Approves, or asks for the return of, every submission for which that is the next step. The value is how many. */
  settleSubmissions(study: Study, step: "approve" | "ask-return"): Promise<Outcome<number>> {
    return this.clicks.add(async () => {
      const found = await this.match(study);
      if (!found.ok) return found;
      const { api, rows } = found.value;
      const wanted = rows.filter(({ next }) => next === step);
      const done: Matched[] = [];
      let failure: Failure | undefined;
      const send = async (row: Matched): Promise<void> => {
        const sent = await (step === "approve"
          ? api.approve(row.id)
          : api.requestReturn(row.id, returnReasons[row.ending ?? ""] ?? ""));
        if (sent.ok) done.push(row);
        else failure ??= sent;
      };
      // One refused submission does not stop the rest, but a Prolific that is down or busy does.
      const stopped = (): boolean => failure !== undefined && failure.code !== "invalid";
      await new PQueue({ concurrency: 4 }).addAll(
        wanted.map((row) => async () => stopped() || send(row)),
      );

      const approved = [
        ...rows.filter(({ status }) => status === "APPROVED"),
        ...(step === "approve" ? done : []),
      ];
      await this.ledger.markRewarded(
        study.id,
        approved.flatMap(({ participantId: id, ending }) =>
          id && ending && earnsReward(ending) ? { id, ending } : [],
        ),
      );
      return failure
        ? fail(`${done.length} of ${wanted.length} were done. ${failure.error}`, failure.code)
        : succeed(done.length);
    });
  }

  async match({ id: studyId, design }: Study): Promise<Outcome<Linked & { rows: Matched[] }>> {
    const opened = await this.open(studyId);
    if (!opened.ok) return opened;
    const { api, remoteId } = opened.value;
    if (!remoteId)
      return fail("Create the study on Prolific first, or name the one that you made.", "conflict");
    const submissions = await api.submissions(remoteId);
    if (!submissions.ok) return submissions;
    const endingOf = await this.endings(studyId);
    const { completed, screenedOut } = design.recruit.codes;
    const rowOf = ({
      id,
      participant_id: outsideId,
      status,
      study_code,
      return_requested,
    }: Submission): Matched => {
      const known = endingOf(outsideId);
      const claimsPay = study_code === completed || study_code === screenedOut;
      const returnRequested = Boolean(return_requested);
      const next = nextForSubmission(known?.ending, { status, claimsPay, returnRequested });
      return { id, outsideId, status, next, returnRequested, ...known };
    };
    return succeed({ api, remoteId, rows: submissions.value.map(rowOf) });
  }

  /** Looks an outside id up. Someone who withdrew after earning the reward counts as having earned it. */
  private async endings(studyId: string): Promise<(outsideId: string) => Known | undefined> {
    const { db } = this;
    const known = new Map<string | null, Known>();
    const include = { participant: { select: { id: true, status: true } } };
    for (const { outsideId, participant } of await db.identity.findMany({
      where: { studyId },
      include,
    }))
      if (participant)
        known.set(outsideId, { participantId: participant.id, ending: participant.status });
    const owed = { studyId, payee: { not: null }, ...rewards };
    for (const { payee, participantId, reason } of await db.ledgerEntry.findMany({ where: owed }))
      known.set(payee, { participantId, ending: reason, thenWithdrew: true });
    const forgotten = new Set(
      (await db.forgotten.findMany({ where: { studyId, kind: "id" } })).map(({ hash }) => hash),
    );
    return (id) =>
      known.get(id) ??
      (forgotten.has(forgottenHash(studyId, id)) ? { ending: "withdrawn" } : undefined);
  }

  async open(studyId: string): Promise<Outcome<{ api: ProlificApi; remoteId: string | null }>> {
    const link = await this.db.prolificLink.findUnique({ where: { studyId } });
    if (!link?.sealedToken) return fail("Connect Prolific with an API token first.", "conflict");
    try {
      return succeed({
        api: new ProlificApi(this.baseUrl, this.keys.unseal(link.sealedToken)),
        remoteId: link.remoteId,
      });
    } catch {
      return fail(
        "The token was saved under another secret. Disconnect, and connect again.",
        "conflict",
      );
    }
  }

  private async remember(studyId: string, remoteId: string): Promise<Outcome> {
    await this.db.prolificLink.updateMany({ where: { studyId }, data: { remoteId } });
    return succeed();
  }
}
