import type { Publication } from "@/core/contract/publishing";
import type { RoomState } from "@/core/room/state";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";
import { isTurnedAway } from "@/core/study/endings";
import { readAnalysisSet } from "@/server/analysis/analysis-set";
import { type Facts, factsOf } from "@/server/analysis/facts";
import { findingsOf } from "@/server/analysis/findings";
import type { Observation } from "@/server/analysis/observations";
import { type Ballots, countBallots, readResponses } from "@/server/analysis/responses";
import { isOfStudy, type Scope } from "@/server/analysis/scope";
import { readStoredDiscussions } from "@/server/analysis/stored-discussions";
import { StudyAnalysis } from "@/server/analysis/study-analysis";
import { byteOrderMark, type Cell, csvRows } from "@/server/files/csv";
import { Pictures } from "@/server/files/pictures";
import type { Database } from "@/server/platform/database/database";
import { UserFault } from "@/server/platform/fault";
import type { Masker } from "@/server/privacy/masks/masker";
import { amendments } from "./amendment-table";
import { analysisFiles } from "./analysis-files";
import { estimates, exclusions, observations } from "./analysis-tables";
import type { Exclusions } from "./answer-columns";
import { datasetCard } from "./card";
import { codes } from "./coding-tables";
import { Convokit, published, readable, replayLine } from "./corpora";
import type { Discussion } from "./discussion";
import { discussionTables } from "./discussion-tables";
import { type Counted, codebook, dataPackage } from "./documentation";
import type { Destination } from "./folder";
import { groupSteps, readGroupSteps } from "./group-step-table";
import { readLabelTable } from "./label-table";
import { lastRoundVotes, readLastRoundVotes } from "./last-round-table";
import { ModelRecord } from "./model-record";
import { demographics, peopleTables } from "./people-tables";
import { Publisher, type TextListener } from "./publisher";
import { responseTables } from "./response-tables";
import { scoreTables } from "./score-tables";
import { discussions } from "./summary-table";
import { type AnyTable, cellsOf, fieldsOf, type Publish } from "./table";
import { wordingFiles } from "./wording";

export interface ExportOptions {
  /** Include what a joined Prolific export says. */
  demographics?: boolean;
  /** Write these tables alone, and none of the other formats. */
  only?: string[];
  /** In place of what is stored. */
  publication?: Publication;
  onProgress?(done: number, total: number): void;
  /** Hears of every table that the dataset has, whether or not it is written. */
  onTables?(tables: AnyTable<never>[]): void;
  /** Hears of each batch of rows, before it is made safe for a spreadsheet. */
  onRows?(table: AnyTable<never>, rows: Cell[][]): Promise<void>;
  /** Hears of each piece of free text. The files that only repeat the tables are then not made. */
  onText?: TextListener;
}

/** One run of an export: reads a scope page by page, and writes each file as it goes. */
export class Export {
  private readonly counts = new Map<string, Counted>();
  private readonly publisher: Publisher;
  private readonly models = new ModelRecord();
  private excluded: Exclusions = new Map();
  /** Only a whole study has one. */
  private analysis?: StudyAnalysis;

  constructor(
    private readonly database: Database,
    private readonly scope: Scope,
    private readonly masker: Masker,
    private readonly out: Destination,
    private readonly options: ExportOptions = {},
  ) {
    this.publisher = new Publisher(masker, options.onText);
  }

  async run(): Promise<void> {
    const { scope, options } = this;
    if (isOfStudy(scope)) {
      const set = await readAnalysisSet(this.database, scope);
      this.excluded = new Map([...set.groups, ...set.people]);
      if (scope.id === scope.study.id) this.analysis = new StudyAnalysis(scope, set);
    }
    const surveys = [
      ...responseTables(scope, this.publisher.publish, this.excluded),
      ...scoreTables(scope.study?.design, this.excluded),
    ];
    const hasGroupSteps = scope.study?.plan.steps.some(({ kind }) => kind === "group");
    const ofDiscussions = scope.study
      ? [...discussionTables, await readLabelTable(this.database.db, scope)]
      : discussionTables;
    const votes = await readLastRoundVotes(this.database, scope.id);
    const all: AnyTable<never>[] = [
      ...peopleTables,
      ...ofDiscussions,
      codes,
      ...(scope.amendments.length > 0 ? [amendments] : []),
      ...surveys,
      ...(this.analysis ? [observations, estimates, exclusions] : []),
      ...(hasGroupSteps ? [groupSteps] : []),
      ...(votes.length > 0 ? [lastRoundVotes] : []),
      ...(options.demographics ? [demographics] : []),
    ];
    options.onTables?.(all);
    const unknown = options.only?.find((name) => !all.some((table) => table.name === name));
    if (unknown)
      throw new UserFault(
        `There is no table "${unknown}". Choose from: ${all.map(({ name }) => name).join(", ")}.`,
      );
    for (const table of all.filter(({ name }) => options.only?.includes(name) ?? true)) {
      this.counts.set(table.name, { table, rows: 0 });
      await this.out.append(
        `${table.name}.csv`,
        byteOrderMark + csvRows([fieldsOf(table).map(({ name }) => name)]),
      );
    }

    const ballots = new Map<string, Ballots>();
    if (this.writesAny(...surveys, discussions, observations, estimates)) {
      for await (const people of readResponses(this.database.db, scope, this.masker)) {
        for (const answers of people) countBallots(ballots, answers);
        await this.write(surveys, people);
        await this.observe((analysis) => people.map((answers) => analysis.addAnswers(answers)));
      }
    }
    // Reading every room's log is most of an export's work, and these tables use none of it.
    const withoutLogs = [
      ...surveys,
      codes,
      amendments,
      exclusions,
      groupSteps,
      lastRoundVotes,
      demographics,
    ].map(({ name }) => name);
    if (!options.only?.every((name) => withoutLogs.includes(name)))
      await this.discussions(ofDiscussions, ballots);
    await this.write([codes, amendments], [scope]);
    if (this.writesAny(groupSteps)) {
      const rows = await readGroupSteps(this.database.db, scope);
      for (const { condition = "", version } of rows)
        if (version) this.models.addVersions(scope.study?.treatments[condition] ?? "", [version]);
      await this.write([groupSteps], [rows]);
    }
    if (this.analysis) await this.conclude(this.analysis);
    await this.write([lastRoundVotes], [votes]);
    if (options.demographics) await this.write([demographics], [await this.demographics()]);
    await this.document();
  }

  private writesAny(...tables: { name: string }[]): boolean {
    return tables.some(({ name }) => this.counts.has(name));
  }

  private async observe(add: (analysis: StudyAnalysis) => Observation[][]): Promise<void> {
    if (this.analysis && this.writesAny(observations, estimates))
      await this.write([observations], add(this.analysis));
  }

  private async conclude(analysis: StudyAnalysis): Promise<void> {
    const findings = await findingsOf(this.database.db, analysis);
    const described = findings.estimates.map((row) => ({
      ...row,
      described: analysis.outcomes.get(row.outcome) as StudyOutcome,
    }));
    await this.write([estimates], [described]);
    await this.write([exclusions], [findings.exclusions]);
    if (this.options.only) return;
    const files = await analysisFiles(analysis, findings, this.models, this.publisher.publish);
    for (const [path, text] of Object.entries(files)) await this.out.append(path, text);
  }

  private async write<Source>(
    tables: AnyTable<Source>[],
    sources: Source[],
    discussionOf?: (source: Source) => string,
  ): Promise<void> {
    const publishFrom =
      (source: Source): Publish =>
      (text, kind) =>
        this.publisher.publish(text, kind, discussionOf?.(source));
    for (const table of tables) {
      const counted = this.counts.get(table.name);
      if (!counted) continue;
      const rows: Cell[][] = [];
      for (const source of sources)
        for (const row of cellsOf(table, source, publishFrom(source), this.scope.simulated))
          rows.push(row);
      counted.rows += rows.length;
      await this.options.onRows?.(table, rows);
      await this.out.append(`${table.name}.csv`, csvRows(rows));
    }
  }

  private async discussions(
    tables: AnyTable<Discussion>[],
    ballots: Map<string, Ballots>,
  ): Promise<void> {
    const { scope, out, options } = this;
    const { publish } = this.publisher;
    const convokit = new Convokit();
    const formats = {
      "discussions.jsonl": replayLine,
      "transcript.txt": readable,
      "convokit/utterances.jsonl": convokit.utterances.bind(convokit),
    };
    const wanted = options.only || options.onText ? [] : Object.entries(formats);
    const pseudonyms = new Map<string, string>();
    let invited: RoomState | undefined;
    let done = 0;
    for (const [path] of wanted) await out.append(path, "");

    for await (const page of readStoredDiscussions(this.database, scope)) {
      const held = page.map((each): Discussion => {
        let facts: Facts | undefined;
        this.models.add(each);
        return {
          scope,
          excluded: this.excluded.get(each.groupId ?? ""),
          facts: () => (facts ??= factsOf(each, scope, ballots.get(each.id))),
          ...each,
        };
      });
      await this.write(tables, held, ({ id }) => id);
      await this.observe((analysis) => held.map((d) => analysis.addDiscussion(d, d.facts())));
      const started =
        wanted.length > 0
          ? held.filter(({ room }) => room.startedAt && room.people.length > 0)
          : [];
      const texts = started.map((d) => [d, published(d, publish)] as const);
      for (const [path, format] of wanted)
        await out.append(path, texts.map((each) => format(...each)).join(""));
      for (const { room } of held)
        for (const { seat, name } of room.people) pseudonyms.set(seat, name);
      invited = scope.study ? undefined : held[0]?.room;
      done += held.length;
      options.onProgress?.(done, scope.rooms.length);
    }
    await this.write(peopleTables, [{ scope, pseudonyms, invited, excluded: this.excluded }]);
    for (const [path, text] of wanted.length > 0
      ? Object.entries(convokit.files(publish(scope.title, "design")))
      : [])
      await out.append(path, text);
  }

  private async demographics(): Promise<[string, string, string][]> {
    const included = new Set(
      this.scope.participants.filter((person) => !isTurnedAway(person)).map(({ id }) => id),
    );
    const rows = await this.database.db.identity.findMany({
      where: { studyId: this.scope.study?.id ?? "" },
      orderBy: { participantId: "asc" },
    });
    return rows.flatMap(({ participantId: id, demographics: known }) =>
      id && included.has(id)
        ? Object.entries(known as Record<string, string>).map(
            ([field, value]): [string, string, string] => [id, field, value],
          )
        : [],
    );
  }

  private async document(): Promise<void> {
    const { scope, out, options } = this;
    const { publish } = this.publisher;
    const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
    const pictures = new Pictures(this.database.db);
    const files = wordingFiles(scope, publish, this.models);
    for (const [path, value] of Object.entries(files))
      await out.append(path, await pictures.putInto(asJson(value)));
    for (const [id, { type, bytes }] of await pictures.usedIn(
      JSON.stringify([files, scope.amendments]),
    ))
      await out.append(`pictures/${id}.${type}`, bytes);
    const about = {
      scope,
      title: publish(scope.title, "design"),
      tables: [...this.counts.values()],
      publication: { ...scope.publication, ...options.publication },
    };
    const masks = this.publisher.countMasked();
    await out.append("codebook.md", codebook(about.tables));
    await out.append("README.md", datasetCard(about, masks, publish, !options.only));
    await out.append("datapackage.json", asJson(dataPackage(about, await out.finish())));
    await out.finish();
  }
}
