import { type Outcome, succeed } from "@/core/basics/outcome";
import { codeFor } from "@/core/study/pay";
import { csvFile } from "@/server/platform/csv";
import type { Db } from "@/server/platform/database/database";
import { columnKey, columnOf, readSheet } from "@/server/platform/spreadsheet";
import type { Study } from "./study";

/** The columns of a Prolific export that identify or time a submission rather than describe a person. */
const notDemographic =
  /^(submissionid|participantid|status|customstudy.*|(started|completed|reviewed|archived)at|timetaken|completioncode|totalapprovals)$/;
const withheld = /^(CONSENT_REVOKED|DATA_EXPIRED)$/i;

/** The files that carry outside ids: the list of who is who, and joined demographics. */
export class Identities {
  constructor(private readonly db: Db) {}

  /** Who everyone is, and their ending. Of those who withdrew, it has the ones who are still to be paid. */
  async linkFile({ id: studyId, design }: Study): Promise<string> {
    const people = await this.db.participant.findMany({
      where: { studyId },
      include: { identity: true, ledger: { where: { payee: { not: null } } } },
      orderBy: { arrivedAt: "asc" },
    });
    const rows = people.flatMap(({ id, status, waitedMs, identity, ledger }) => {
      const [waitedSec, [kept]] = [Math.round(waitedMs / 1000), ledger];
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
          ],
        ];
      // Without their participant id, the file does not tie them to what is left of their data.
      const earned = ledger.find(({ reason }) => reason !== "waiting")?.reason ?? status;
      return kept
        ? [[null, kept.payee, null, null, status, codeFor(design, earned), waitedSec]]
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
      ],
      rows,
    );
  }

  /** The value says how many rows found their participant. */
  async joinDemographics(studyId: string, bytes: Uint8Array): Promise<Outcome<string>> {
    const idNames = ["participantid", "prolificpid"];
    const sheet = readSheet(
      bytes,
      (cells) => columnOf(cells, idNames) >= 0,
      'a column named "Participant id"',
    );
    if (!sheet.ok) return sheet;
    const { header, rows } = sheet.value;
    const idColumn = columnOf(header, idNames);
    const described = header.flatMap((title, index) =>
      title && index !== idColumn && !notDemographic.test(columnKey(title))
        ? [{ index, field: title.toLowerCase().replace(/\s+|_/g, " ") }]
        : [],
    );
    const people = new Map(
      rows.map(({ cells }) => {
        const values = described.map(
          ({ index, field }) => [field, cells[index]?.trim() ?? ""] as const,
        );
        return [
          cells[idColumn]?.trim().toLowerCase(),
          Object.fromEntries(values.filter(([, value]) => value && !withheld.test(value))),
        ];
      }),
    );
    const matched = await this.db.$executeRaw`
      UPDATE identities SET demographics = given.value FROM jsonb_each(${JSON.stringify(Object.fromEntries(people))}::jsonb) AS given
      WHERE "studyId" = ${studyId} AND "outsideId" = given.key
        AND "participantId" IN (SELECT id FROM participants WHERE "studyId" = ${studyId} AND step > 0)`;
    return succeed(
      `${matched} of the ${people.size} people in the file consented to this study, and were joined.`,
    );
  }
}
