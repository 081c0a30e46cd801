import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { NameDoubt } from "@/core/contract/publishing";
import type { Audience, Grouping, ModelProgress } from "@/core/contract/report";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { askerOf } from "@/server/analysis/coding-job";
import type { ModelJobs, Place, Progress } from "@/server/analysis/model-jobs";
import type { Datasets } from "@/server/export/datasets";
import type { Model } from "@/server/models/model";
import type { Clock } from "@/server/platform/clock";
import type { Database } from "@/server/platform/database/database";
import { DoubtFinder } from "@/server/privacy/masks/doubts";
import { type Known, Masker } from "@/server/privacy/masks/masker";
import type { MaskRules } from "@/server/privacy/masks/rules";
import { type Gathered, gather, type QuestionRecord } from "./gather";
import { correction } from "./grouping";
import { ModelPass, modelProgress } from "./model-pass";
import { adoptAside, aside, clearAside, inUse, type Shelf } from "./shelves";

interface ReportFile {
  html: string;
  studyId?: string;
  discussions: number;
}

interface ReportPage {
  /** The same markup as the file's, with links into the console. Absent until there is a room. */
  html?: string;
  groupings: Grouping[];
  progress: ModelProgress;
}

interface Reading {
  shelf?: Shelf;
  /** The reader may know who is in the study. */
  byEditor?: boolean;
}

/** Participants may know each other, so their copy masks whatever is possibly a name. */
const maskerFor = (audience: Audience, known: Known): Masker =>
  new Masker(audience === "shared" ? { ...known, roster: false } : known);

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

/** What a study's groups concluded. No report is stored: each is made from the logs. */
export class Reports {
  constructor(
    private readonly database: Database,
    private readonly datasets: Datasets,
    private readonly maskRules: MaskRules,
    private readonly clock: Clock,
    modelJobs: ModelJobs,
  ) {
    modelJobs.define("report", {
      purpose: "report",
      step: (...asked) => this.consultModel(...asked),
      end: async (studyId, { again }) => {
        if (again) await adoptAside(database.db, studyId);
      },
    });
  }

  /** `id` is a study's or a discussion's. */
  file(id: string, audience: Audience, reading?: Reading): Promise<Outcome<ReportFile>> {
    return this.from(id, audience, reading, async (gathered) => ({
      html: await (await renderer()).asDocument(gathered),
      studyId: gathered.scope.study?.id,
      discussions: gathered.scope.rooms.length,
    }));
  }

  page(studyId: string, reading?: Reading): Promise<Outcome<ReportPage>> {
    return this.from(studyId, "host", reading, async (gathered) => ({
      html:
        gathered.questions.length + gathered.statements.length > 0
          ? await (await renderer()).forConsole(gathered)
          : undefined,
      groupings: gathered.questions.map(groupingOf),
      progress: modelProgress(gathered),
    }));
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

  async forgetCorrections(studyId: string): Promise<void> {
    const where = { source: "researcher", room: { studyId } };
    await this.database.db.optionPlacement.deleteMany({ where });
  }

  /** The words in the participants' copy that may or may not be names. */
  async nameDoubts(studyId: string): Promise<NameDoubt[]> {
    const ready = await this.datasets.ready(studyId);
    const known = ready.ok ? await this.maskRules.known(ready.value) : {};
    if (!ready.ok || !(known.names?.length || known.forgotten?.length)) return [];
    const finder = new DoubtFinder(maskerFor("shared", known), known.verdicts);
    await gather(this.database, ready.value, finder, "shared");
    return finder.doubts;
  }

  async gather(
    id: string,
    audience: Audience,
    { shelf, byEditor }: Reading = {},
  ): Promise<Outcome<Gathered>> {
    const ready = await this.datasets.ready(id);
    if (!ready.ok) return ready;
    const known = await this.maskRules.known(ready.value);
    const { mask } = maskerFor(audience, known);
    // A class's host has seen all of these words, and is kept only from the name of someone who withdrew.
    const { study } = ready.value;
    const ownCopy = audience === "host" && byEditor && study && pacingOf(study.design).inOnePlace;
    const show = ownCopy ? new Masker({ forgotten: known.forgotten }, "known").mask : mask;
    return succeed(await gather(this.database, ready.value, { mask, show }, audience, shelf));
  }

  /** A pass that starts afresh keeps what it finds aside, and the report shows the old until it has ended. */
  private async consultModel(
    studyId: string,
    model: Model,
    { again, after }: Place,
  ): Promise<Progress> {
    if (again && !after) await clearAside(this.database.db, studyId);
    const shelf = again ? aside : inUse;
    const gathered = await this.gather(studyId, "host", { shelf });
    if (!gathered.ok)
      return { left: 0, failures: [], stoppedBy: gathered.error.replace(/\.$/, "") };
    return new ModelPass(this.database, gathered.value, askerOf(model, this.clock), shelf).step(
      after,
    );
  }

  /** What is made is thrown away, and made again, if someone withdrew in the meantime. */
  private async from<T>(
    id: string,
    audience: Audience,
    reading: Reading | undefined,
    make: (gathered: Gathered) => Promise<T>,
  ): Promise<Outcome<T>> {
    for (let tries = 0; tries < 3; tries++) {
      const gathered = await this.gather(id, audience, reading);
      if (!gathered.ok) return gathered;
      const made = await make(gathered.value);
      if (!(await this.datasets.erasedSince(gathered.value.scope))) return succeed(made);
    }
    return fail("People's words are being erased just now. Try again in a minute.", "conflict");
  }
}
