import type { RoomState } from "@/core/room/state";
import { isTurnedAway } from "@/core/study/endings";
import { withoutClaimsToPay } from "@/core/study/pay";
import { factsOf } from "@/server/analysis/facts";
import { type Ballots, countBallots, readResponses } from "@/server/analysis/responses";
import type { Scope } from "@/server/analysis/scope";
import { readStoredDiscussions } from "@/server/analysis/stored-discussions";
import { byteOrderMark, csvRows } from "@/server/platform/csv";
import type { Database } from "@/server/platform/database/database";
import { UserFault } from "@/server/platform/fault";
import type { Masker, MaskKind } from "@/server/privacy/masks";
import { designSchema } from "@/server/studies/design";
import { Convokit, readable, replayLine } from "./corpora";
import { type Discussion, textOf } from "./discussion";
import { discussionTables } from "./discussion-tables";
import { type Counted, codebook, dataPackage, datasetCard } from "./documentation";
import type { Destination } from "./folder";
import { demographics, peopleTables, responseTables } from "./people-tables";
import { type AnyTable, cellsOf, fieldsOf } from "./table";

export interface ExportOptions {
  /** Include what a joined Prolific export says, and the answers of those screened out. */
  demographics?: boolean;
  /** Write these tables alone, and none of the other formats. */
  only?: string[];
  onProgress?(done: number, total: number): void;
}

/** One run of an export: reads a scope page by page, and writes each file as it goes. */
export class Export {
  private readonly counts = new Map<string, Counted>();
  private readonly masked = new Map<MaskKind, Set<string>>();
  private readonly mask: (text: string) => string;

  constructor(
    private readonly database: Database,
    private readonly scope: Scope,
    masker: Masker,
    private readonly out: Destination,
    private readonly options: ExportOptions = {},
  ) {
    this.mask = masker.mask;
    masker.onFound ??= (text, kind, kept) => {
      if (!kept) this.masked.set(kind, (this.masked.get(kind) ?? new Set()).add(text));
    };
  }

  async run(): Promise<void> {
    const { scope, options } = this;
    const surveys = responseTables(scope, this.mask);
    const all: AnyTable<never>[] = [
      ...peopleTables,
      ...discussionTables,
      ...surveys,
      ...(options.demographics ? [demographics] : []),
    ];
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
        await this.write(surveys, options.demographics ? people : eligible);
      }
    }
    await this.discussions(ballots);
    if (options.demographics) await this.write([demographics], [await this.demographics()]);
    await this.document();
  }

  private async write<Source>(tables: AnyTable<Source>[], sources: Source[]): Promise<void> {
    for (const table of tables) {
      const counted = this.counts.get(table.name);
      if (!counted) continue;
      const rows = sources.flatMap((source) =>
        cellsOf(table, source, this.mask, this.scope.simulated),
      );
      counted.rows += rows.length;
      await this.out.append(`${table.name}.csv`, csvRows(rows));
    }
  }

  private async discussions(ballots: Map<string, Ballots>): Promise<void> {
    const { scope, out, mask, options } = this;
    const convokit = new Convokit();
    const formats = {
      "discussions.jsonl": replayLine,
      "transcript.txt": readable,
      "convokit/utterances.jsonl": convokit.utterances.bind(convokit),
    };
    const wanted = options.only ? [] : Object.entries(formats);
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
      await this.write(discussionTables, discussions);
      const started =
        wanted.length > 0
          ? discussions.filter(({ room }) => room.startedAt && room.people.length > 0)
          : [];
      const published = started.map(
        (d) =>
          [
            d,
            mask(d.room.setup.question),
            d.room.posts.map((post) => ({ post, text: mask(textOf(d, post) ?? "") })),
          ] as const,
      );
      for (const [path, format] of wanted)
        await out.append(path, published.map((each) => format(...each)).join(""));
      for (const { room } of discussions)
        for (const { seat, name } of room.people) pseudonyms.set(seat, name);
      invited = scope.study ? undefined : discussions[0]?.room;
      done += discussions.length;
      options.onProgress?.(done, scope.rooms.length);
    }
    await this.write(peopleTables, [{ scope, pseudonyms, invited }]);
    for (const [path, text] of wanted.length > 0
      ? Object.entries(convokit.files(mask(scope.title)))
      : [])
      await out.append(path, text);
  }

  private async demographics(): Promise<[string, string, string][]> {
    const included = new Set(this.scope.participants.map(({ id }) => id));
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
    const { scope, out, mask } = this;
    const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
    const facilitators = [...scope.treatments].map(([hash, { model, ...rest }]) => [
      hash,
      { ...rest, model: model?.name },
    ]);
    await out.append("facilitators.json", asJson(Object.fromEntries(facilitators)));
    if (scope.study) {
      const { treatments } = scope.study;
      const design = withoutClaimsToPay(designSchema.parse(scope.study.design));
      await out.append(
        "design.json",
        asJson({
          ...design,
          // A saved facilitator exists only on this server, so each is written out in full.
          conditions: design.conditions.map((condition) => {
            const treatment = scope.treatments.get(treatments[condition.name] ?? "");
            return { ...condition, facilitator: treatment?.preset, settings: treatment?.settings };
          }),
          // Consent forms carry contact details.
          consent: mask(design.consent),
          debrief: mask(design.debrief),
        }),
      );
    }
    const [title, tables] = [mask(scope.title), [...this.counts.values()]];
    const masks = new Map([...this.masked].map(([kind, found]) => [kind, found.size]));
    await out.append("codebook.md", codebook(tables));
    await out.append("README.md", datasetCard(scope, title, tables, masks, !this.options.only));
    await out.append(
      "datapackage.json",
      asJson(dataPackage(scope, title, tables, await out.finish())),
    );
    await out.finish();
  }
}
