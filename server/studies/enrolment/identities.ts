import { type Outcome, succeed } from "@/core/basics/outcome";
import { printedCode } from "@/core/basics/text";
import type { UploadChoices, UploadPreview } from "@/core/contract/upload";
import { codeFor, isReward } from "@/core/study/pay";
import { csvFile } from "@/server/files/csv";
import { previewOf, type TableFile } from "@/server/files/spreadsheet";
import type { Db } from "@/server/platform/database/database";
import { idKey } from "@/server/studies/outside-ids";
import type { Study } from "@/server/studies/study";
import {
  type Demographics,
  demographicFields,
  demographicsIn,
  openDemographics,
} from "./demographics-file";
import { listTraits } from "./people-table";

interface JoinedDemographics {
  fields: { name: string; people: number }[];
  of: number;
}

/** Nothing is joined for someone who has not got past the consent page. */
const consented = { participant: { step: { gt: 0 } } };

/** The files that carry outside ids: the list of who is who, and joined demographics. */
export class Identities {
  constructor(private readonly db: Db) {}

  /** Who everyone is, and their ending. Of those who withdrew, it has the ones who are still to be paid. */
  async linkFile({ id: studyId, design }: Study): Promise<string> {
    const people = await this.db.participant.findMany({
      where: { studyId },
      include: { identity: true, ledger: true },
      orderBy: [{ arrivedAt: "asc" }, { id: "asc" }],
    });
    // A lab's file has a column of seats, since nothing else tells apart namesakes who have no id.
    const inLab = <Cell>(cell: Cell): Cell[] => (design.recruit.source === "lab" ? [cell] : []);
    const rows = people.flatMap(({ id, status, waitedMs, identity, ledger }) => {
      const waitedSec = Math.round(waitedMs / 1000);
      const kept = ledger.find(({ payee }) => payee);
      if (identity)
        return [
          [
            id,
            identity.outsideId,
            identity.submissionId,
            identity.name,
            status,
            codeFor(design, status),
            waitedSec,
            ...inLab(identity.seatCode && printedCode(identity.seatCode)),
          ],
        ];
      // Without their participant id, the file does not tie them to what is left of their data.
      const earned = ledger.find(isReward)?.reason ?? status;
      return kept
        ? [
            [
              null,
              kept.payee,
              null,
              null,
              status,
              codeFor(design, earned),
              waitedSec,
              ...inLab(null),
            ],
          ]
        : [];
    });
    return csvFile(
      [
        "participant_id",
        "outside_id",
        "submission_id",
        "name",
        "status",
        "completion_code",
        "waited_sec",
        ...inLab("seat"),
      ],
      rows,
    );
  }

  async demographicsPreview(
    studyId: string,
    file: TableFile,
    choices: UploadChoices,
  ): Promise<UploadPreview> {
    const table = openDemographics(file, choices);
    if (!table.ok) return { verdict: table };
    const people = demographicsIn(table.value);
    if (!people.ok) return previewOf(table.value, demographicFields, people);
    const summary = `${await this.summary(studyId, people.value, "will be")} Columns: ${listTraits(table.value)}.`;
    return previewOf(table.value, demographicFields, succeed(summary));
  }

  /** Adds to what earlier files gave, and clears what Prolific has taken back. The value says for how many. */
  async joinDemographics(
    studyId: string,
    file: TableFile,
    choices: UploadChoices = {},
  ): Promise<Outcome<string>> {
    const table = openDemographics(file, choices);
    const people = table.ok ? demographicsIn(table.value) : table;
    if (!people.ok) return people;
    const given = Object.fromEntries(await this.joinable(studyId, people.value));
    await this.db.$executeRaw`
      UPDATE identities SET revoked = (given.value -> 'revoked')::boolean,
        demographics = CASE WHEN (given.value -> 'revoked')::boolean THEN '{}'
          ELSE jsonb_strip_nulls(demographics || (given.value -> 'fields')) END
      FROM jsonb_each(${JSON.stringify(given)}::jsonb) AS given
      WHERE "studyId" = ${studyId} AND "outsideId" = given.key AND NOT revoked`;
    return succeed(await this.summary(studyId, people.value, "were"));
  }

  /** Which fields have been joined and for how many people, of those who consented. */
  async joined(studyId: string): Promise<JoinedDemographics> {
    const fields = await this.db.$queryRaw<JoinedDemographics["fields"]>`
      SELECT field AS name, count(*)::int AS people
      FROM identities, jsonb_object_keys(demographics) AS field
      WHERE "studyId" = ${studyId} GROUP BY 1 ORDER BY 1`;
    return { fields, of: await this.db.identity.count({ where: { studyId, ...consented } }) };
  }

  private async summary(studyId: string, people: Demographics, tense: string): Promise<string> {
    const matched = [...(await this.joinable(studyId, people)).values()];
    const revoked = matched.filter((person) => person.revoked).length;
    const joined = `${matched.length - revoked} of the ${people.size} people in the file consented to this study, and ${tense} joined.`;
    return revoked > 0
      ? `${joined} Nothing is kept for ${revoked} who revoked their consent at Prolific.`
      : joined;
  }

  /** Someone who is revoked in any file stays so, in whatever order the files are joined. */
  private async joinable(studyId: string, people: Demographics): Promise<Demographics> {
    const known = await this.db.identity.findMany({
      where: { studyId, ...consented },
      select: { outsideId: true, revoked: true },
    });
    return new Map(
      known.flatMap(({ outsideId: id, revoked }) => {
        const given = people.get(idKey(id));
        return id && given ? [[id, { ...given, revoked: revoked || given.revoked }]] : [];
      }),
    );
  }
}
