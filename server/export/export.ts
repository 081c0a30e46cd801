import type { MaskKind, Publication, PublishedKind, Span } from "@/core/contract/publishing";
import type { RoomState } from "@/core/room/state";
import { isTurnedAway } from "@/core/study/endings";
import { factsOf } from "@/server/analysis/facts";
import { type Ballots, countBallots, readResponses } from "@/server/analysis/responses";
import type { Scope } from "@/server/analysis/scope";
import { readStoredDiscussions } from "@/server/analysis/stored-discussions";
import { byteOrderMark, type Cell, csvRows } from "@/server/platform/csv";
import type { Database } from "@/server/platform/database/database";
import { UserFault } from "@/server/platform/fault";
import { Pictures } from "@/server/platform/pictures";
import { applyMasks, inOrder, type Masker } from "@/server/privacy/masks/masker";
import { amendments } from "./amendment-table";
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
import { demographics, peopleTables } from "./people-tables";
import { responseTables } from "./response-tables";
import { scoreTables } from "./score-tables";
import { type AnyTable, cellsOf, fieldsOf, type Publish } from "./table";
import { isBuiltIn, wordingFiles } from "./wording";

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
  onText?(text: string, kind: PublishedKind, found: Span[], discussionId?: string): void;
}

/** One run of an export: reads a scope page by page, and writes each file as it goes. */
export class Export {
  private readonly counts = new Map<string, Counted>();
  private readonly masked = new Map<MaskKind, Set<string>>();
  /** A researcher's wording comes up again in row after row. */
  private readonly wording = new Map<string, string>();

  constructor(
    private readonly database: Database,
    private readonly scope: Scope,
    private readonly masker: Masker,
    private readonly out: Destination,
    private readonly options: ExportOptions = {},
  ) {}

  private readonly publish: Publish = (text, kind, discussionId) => {
    if (kind !== "design") return this.mask(text, kind, discussionId);
    if (!this.wording.has(text))
      this.wording.set(text, isBuiltIn(text) ? text : this.mask(text, kind));
    return this.wording.get(text) as string;
  };

  private mask(text: string, kind: PublishedKind, discussionId?: string): string {
    const found = this.masker.find(text);
    this.options.onText?.(text, kind, found, discussionId);
    if (found.length === 0) return text;
    const spans = inOrder(found);
    for (const { from, to, kind: as, state } of spans)
      if (state === "masked")
        this.masked.set(as, (this.masked.get(as) ?? new Set()).add(text.slice(from, to)));
    return applyMasks(text, spans);
  }

  async run(): Promise<void> {
    const { scope, options } = this;
    const surveys = [...responseTables(scope, this.publish), ...scoreTables(scope.study?.design)];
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
    if ([...surveys.map(({ name }) => name), "discussions"].some((name) => this.counts.has(name))) {
      for await (const people of readResponses(this.database.db, scope)) {
        for (const answers of people) countBallots(ballots, answers);
        // Someone may have been screened out for being a child.
        const eligible = people.filter(([first]) => !isTurnedAway(first?.participant.status ?? ""));
        await this.write(surveys, eligible);
      }
    }
    // Reading every room's log is most of an export's work, and these tables use none of it.
    const withoutLogs = [
      ...surveys,
      codes,
      amendments,
      groupSteps,
      lastRoundVotes,
      demographics,
    ].map(({ name }) => name);
    if (!options.only?.every((name) => withoutLogs.includes(name)))
      await this.discussions(ofDiscussions, ballots);
    await this.write([codes, amendments], [scope]);
    if (this.counts.has(groupSteps.name))
      await this.write([groupSteps], [await readGroupSteps(this.database.db, scope)]);
    await this.write([lastRoundVotes], [votes]);
    if (options.demographics) await this.write([demographics], [await this.demographics()]);
    await this.document();
  }

  private async write<Source>(
    tables: AnyTable<Source>[],
    sources: Source[],
    discussionOf?: (source: Source) => string,
  ): Promise<void> {
    const publisher =
      (source: Source): Publish =>
      (text, kind) =>
        this.publish(text, kind, discussionOf?.(source));
    for (const table of tables) {
      const counted = this.counts.get(table.name);
      if (!counted) continue;
      const rows: Cell[][] = [];
      for (const source of sources)
        for (const row of cellsOf(table, source, publisher(source), this.scope.simulated))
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
    const { scope, out, publish, options } = this;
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
      const discussions = page.map(
        (each): Discussion => ({
          scope,
          facts: () => factsOf(each, scope.outages, ballots.get(each.id)),
          ...each,
        }),
      );
      await this.write(tables, discussions, ({ id }) => id);
      const started =
        wanted.length > 0
          ? discussions.filter(({ room }) => room.startedAt && room.people.length > 0)
          : [];
      const texts = started.map((d) => [d, published(d, publish)] as const);
      for (const [path, format] of wanted)
        await out.append(path, texts.map((each) => format(...each)).join(""));
      for (const { room } of discussions)
        for (const { seat, name } of room.people) pseudonyms.set(seat, name);
      invited = scope.study ? undefined : discussions[0]?.room;
      done += discussions.length;
      options.onProgress?.(done, scope.rooms.length);
    }
    await this.write(peopleTables, [{ scope, pseudonyms, invited }]);
    for (const [path, text] of wanted.length > 0
      ? Object.entries(convokit.files(publish(scope.title, "design")))
      : [])
      await out.append(path, text);
  }

  private async demographics(): Promise<[string, string, string][]> {
    const included = new Set(
      this.scope.participants.filter(({ status }) => !isTurnedAway(status)).map(({ id }) => id),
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
    const { scope, out, publish, options } = this;
    const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
    const pictures = new Pictures(this.database.db);
    const files = wordingFiles(scope, publish);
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
    const masks = new Map([...this.masked].map(([kind, found]) => [kind, found.size]));
    await out.append("codebook.md", codebook(about.tables));
    await out.append("README.md", datasetCard(about, masks, publish, !options.only));
    await out.append("datapackage.json", asJson(dataPackage(about, await out.finish())));
    await out.finish();
  }
}
