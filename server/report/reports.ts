import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { CodingProgress } from "@/core/contract/coding";
import type { Audience, Grouping, ModelProgress } from "@/core/contract/report";
import { askerOf, needsModel } from "@/server/analysis/coding-job";
import type { Datasets } from "@/server/export/datasets";
import type { Endpoints } from "@/server/models/endpoints";
import type { Clock } from "@/server/platform/clock";
import type { Database } from "@/server/platform/database/database";
import { Masker } from "@/server/privacy/masks/masker";
import type { MaskRules } from "@/server/privacy/masks/rules";
import { type Gathered, gather, type QuestionRecord } from "./gather";
import { correction } from "./grouping";
import { ModelPass, modelProgress } from "./model-pass";

export interface ReportFile {
  html: string;
  studyId?: string;
  discussions: number;
}

export interface ReportPage {
  /** The same markup as the file's, with links into the console. Absent until there is a room. */
  html?: string;
  groupings: Grouping[];
  progress: ModelProgress;
}

/** React's renderer is loaded only by a process that makes a report. */
const renderer = () => import("./html/document");

function groupingOf({ text, options }: QuestionRecord): Grouping {
  return {
    question: text,
    corrected: options.some(({ wordings }) => wordings.some(({ sets }) => sets.researcher)),
    options: options
      .map(({ wordings }) =>
        wordings.flatMap(({ ref, label, items }) =>
          label ? { ref, label, discussions: items.length } : [],
        ),
      )
      .filter((wordings) => wordings.length > 0),
  };
}

/** What a study's groups concluded. No report is stored: each is made from the logs as they are now. */
export class Reports {
  /** By study, the last shared report that was asked for, and whether its making has begun. */
  private readonly making = new Map<string, { begun: boolean; made: Promise<Outcome<string>> }>();

  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly maskRules: MaskRules,
    private readonly endpoints: Endpoints,
    private readonly clock: Clock,
  ) {}

  /** `id` is a study's or a discussion's. */
  file(id: string, audience: Audience): Promise<Outcome<ReportFile>> {
    return this.from(id, audience, async (gathered) => ({
      html: await (await renderer()).asDocument(gathered),
      studyId: gathered.scope.study?.id,
      discussions: gathered.scope.rooms.length,
    }));
  }

  page(studyId: string): Promise<Outcome<ReportPage>> {
    return this.from(studyId, "host", async (gathered) => ({
      html:
        gathered.questions.length + gathered.statements.length > 0
          ? await (await renderer()).forConsole(gathered)
          : undefined,
      groupings: gathered.questions.map(groupingOf),
      progress: modelProgress(gathered),
    }));
  }

  /**
   * A whole class opens the link at once. Everyone who asks while one report is being made shares
   * the next, so nobody gets one that was begun before they asked.
   */
  shared(studyId: string): Promise<Outcome<string>> {
    const last = this.making.get(studyId);
    if (last && !last.begun) return last.made;
    const make = async (): Promise<Outcome<string>> => {
      next.begun = true;
      try {
        const file = await this.file(studyId, "shared");
        return file.ok ? succeed(file.value.html) : file;
      } finally {
        if (this.making.get(studyId) === next) this.making.delete(studyId);
      }
    };
    const next = { begun: false, made: Promise.resolve(last?.made).then(make, make) };
    this.making.set(studyId, next);
    return next.made;
  }

  /** One step of the model's pass. `again` starts afresh, and keeps the host's corrections. */
  async consultModel(
    studyId: string,
    { after, again }: { after?: string; again?: boolean } = {},
  ): Promise<Outcome<CodingProgress>> {
    const { database, endpoints, clock } = this;
    const ref = await endpoints.choose();
    if (!ref) return needsModel;
    if (again) {
      await database.db.reportFindings.deleteMany({ where: { studyId } });
      await this.forgetPlacements(studyId, "model");
    }
    const gathered = await this.gather(studyId, "host");
    if (!gathered.ok) return gathered;
    const model = endpoints.model(ref, clock, { purpose: "report", studyId });
    return new ModelPass(database, gathered.value, askerOf(model, clock)).step(after);
  }

  /** Counts the wording `ref` as the same option as `target` or, without one, as an option of its own. */
  async correct(studyId: string, ref: string, target?: string): Promise<Outcome> {
    const gathered = await this.gather(studyId, "host");
    if (!gathered.ok) return gathered;
    const data = gathered.value.questions
      .map(({ options }) => correction(options, ref, target))
      .find(Boolean);
    if (!data)
      return fail("These options have changed. Choose from them as they are now.", "conflict");
    await this.database.pool.query(
      `INSERT INTO option_placements SELECT * FROM json_populate_recordset(NULL::option_placements, $1)
       ON CONFLICT ("roomId", item, source) DO UPDATE SET "setId" = excluded."setId"`,
      [JSON.stringify(data)],
    );
    return succeed();
  }

  async forgetPlacements(studyId: string, source: "model" | "researcher"): Promise<void> {
    await this.database.db.optionPlacement.deleteMany({ where: { source, room: { studyId } } });
  }

  async gather(id: string, audience: Audience): Promise<Outcome<Gathered>> {
    const ready = await this.datasets.ready(id);
    if (!ready.ok) return ready;
    const { mask } = new Masker(await this.maskRules.known(ready.value));
    return succeed(await gather(this.database, ready.value, mask, audience));
  }

  /** What is made is thrown away, and made again, if someone withdrew in the meantime. */
  private async from<T>(
    id: string,
    audience: Audience,
    make: (gathered: Gathered) => Promise<T>,
  ): Promise<Outcome<T>> {
    for (let tries = 0; tries < 3; tries++) {
      const gathered = await this.gather(id, audience);
      if (!gathered.ok) return gathered;
      const made = await make(gathered.value);
      if (!(await this.datasets.erasedSince(gathered.value.scope))) return succeed(made);
    }
    return fail("People's words are being erased just now. Try again in a minute.", "conflict");
  }
}
