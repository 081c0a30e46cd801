import { type Outcome, succeed } from "@/core/basics/outcome";
import type { ModelRun } from "@/core/contract/coding";
import type { Purpose } from "@/core/contract/spending";
import type { Endpoints, ModelRef } from "@/server/models/endpoints";
import { type Fault, faults, type Model } from "@/server/models/model";
import type { Clock } from "@/server/platform/clock";
import type { Db } from "@/server/platform/database/database";
import { type Jobs, jobId, type Stepped } from "@/server/platform/jobs";
import { generalModelToCall } from "@/server/studies/design/general-model";
import { findStudy } from "@/server/studies/study";
import { needsModel } from "./coding-job";

/** Where a pass over a study's discussions stands. */
export interface Place {
  /** The pass also redoes discussions that an earlier one finished. */
  again: boolean;
  /** The last discussion that was tried. */
  after?: string;
}

export interface Progress extends Pick<Place, "after"> {
  left: number;
  /** Why, for each discussion of this step that the model could not do. */
  failures: Fault[];
  /** Why the pass cannot go on, where that is no fault of the model. */
  stoppedBy?: string;
}

interface Pass {
  purpose: Purpose;
  /** Does the next few discussions. What is there is replaced only by what has been found. */
  step(studyId: string, model: Model, place: Place): Promise<Progress>;
  /** Runs after the last step, if the pass was not stopped. */
  end?(studyId: string, place: Place): Promise<void>;
}

/** The model is chosen once, so that one pass is one model's work. */
type State = Place & Omit<ModelRun, "running"> & { model: ModelRef };

/** One discussion's words can cause these. Any other fault would meet the next discussion too. */
export const ownFaults: Fault[] = [
  "refusal",
  "rejected",
  "overflow",
  "empty",
  "cut-off",
  "too-large",
  "invalid",
  "timeout",
];

/** The jobs in which a model reads a study's finished discussions. */
export class ModelJobs {
  constructor(
    private readonly db: Db,
    private readonly jobs: Jobs,
    private readonly endpoints: Endpoints,
    private readonly clock: Clock,
  ) {}

  define(kind: string, pass: Pass): void {
    this.jobs.define<State>(kind, {
      lane: "model",
      step: (state, { studyId }) => this.step(pass, studyId as string, state),
      // Trying again would pay for the same calls again.
      giveUp: (state) => ({
        ...state,
        stoppedBy: "The server could not go on. Its log has the cause",
      }),
    });
  }

  async start(kind: string, studyId: string, again: boolean): Promise<Outcome> {
    const { db, endpoints } = this;
    const model = await generalModelToCall({ db, endpoints }, await findStudy(db, { id: studyId }));
    if (!model) return needsModel;
    const state: State = { model, again, failed: 0, causes: [] };
    this.jobs.start(await this.jobs.store({ kind, subject: studyId, studyId, state }));
    return succeed();
  }

  /** The study's last run of this kind, if it has had one. */
  async runOf(kind: string, studyId: string): Promise<ModelRun | undefined> {
    const job = await this.db.job.findUnique({ where: { id: jobId(kind, studyId) } });
    if (!job) return undefined;
    const { left, failed, causes, stoppedBy } = job.state as unknown as State;
    return { running: job.status === "waiting", left, failed, causes, stoppedBy };
  }

  private async step(pass: Pass, studyId: string, before: State): Promise<Stepped<State>> {
    if (before.left === 0) {
      await pass.end?.(studyId, before);
      return { state: before, status: "done" };
    }
    const model = this.endpoints.model(before.model, this.clock, {
      purpose: pass.purpose,
      studyId,
    });
    const { after, left, failures, ...step } = await pass.step(studyId, model, before);
    const causes = failures.map((fault) => faults[fault]);
    const lasting = failures.find((fault) => !ownFaults.includes(fault));
    const stoppedBy = lasting ? faults[lasting] : step.stoppedBy;
    if (stoppedBy) return { state: { ...before, stoppedBy }, status: "stopped" };
    const failed = before.failed + failures.length;
    return {
      state: {
        ...before,
        after,
        left,
        failed,
        causes: [...new Set([...before.causes, ...causes])],
      },
    };
  }
}
