import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { codeFor, waitedMs, waitPayCents } from "@/core/study/pay";
import { csvFile } from "@/server/platform/csv";
import type { Db } from "@/server/platform/database/database";
import { columnKey, columnOf, readSheet } from "@/server/platform/spreadsheet";
import { newId } from "@/server/platform/tokens";
import { type RosterEntry, readRoster } from "./roster";
import type { Study } from "./study";

export interface LabSeat {
  seatCode: string;
  name?: string;
  taken: boolean;
}

/** The columns of a Prolific export that identify or time a submission rather than describe a person. */
const notDemographic =
  /^(submissionid|participantid|status|customstudy.*|(started|completed|reviewed|archived)at|timetaken|completioncode|totalapprovals)$/;
const withheld = /^(CONSENT_REVOKED|DATA_EXPIRED)$/i;

/** All that touches outside ids and names: lab seats, payment files and joined demographics. */
export class Identities {
  constructor(private readonly db: Db) {}

  async seats(studyId: string): Promise<LabSeat[]> {
    const rows = await this.db.identity.findMany({
      where: { studyId, seatCode: { not: null } },
      orderBy: [{ name: "asc" }, { id: "asc" }],
    });
    return rows.map(({ seatCode, name, outsideId, participantId }) => ({
      seatCode: seatCode ?? "",
      name: name ?? outsideId ?? undefined,
      taken: participantId !== null,
    }));
  }

  /** Adds a number of blank seats, or one for each person on a roster. The value is how many. */
  async addSeats(studyId: string, source: number | Uint8Array): Promise<Outcome<number>> {
    const tooMany = fail(`A study can have from 1 to ${limits.studyPlaces} seats.`);
    if (
      typeof source === "number" &&
      !(Number.isInteger(source) && source > 0 && source <= limits.studyPlaces)
    )
      return tooMany;
    const roster =
      typeof source === "number"
        ? succeed(Array<RosterEntry>(source).fill({ attributes: {} }))
        : readRoster(source);
    if (!roster.ok) return roster;
    const existing = await this.db.identity.findMany({
      where: { studyId },
      select: { name: true, outsideId: true },
    });
    const listed = new Set(existing.flatMap(({ name, outsideId }) => outsideId ?? name ?? []));
    const fresh = roster.value.filter(
      ({ name, outsideId }) => !listed.has(outsideId ?? name ?? ""),
    );
    if (existing.length + fresh.length > limits.studyPlaces) return tooMany;
    const data = fresh.map((entry) => ({
      ...entry,
      id: newId(),
      studyId,
      seatCode: newId().slice(0, 8),
    }));
    return succeed((await this.db.identity.createMany({ data })).count);
  }

  /** Lines of id and amount in major units, as Prolific's bulk bonus form takes them. */
  async bonusFile(study: Study): Promise<string> {
    return (await this.linked(study))
      .filter(({ participant }) => participant.status !== "active")
      .map(({ outsideId, participant }) => ({
        outsideId,
        cents: waitPayCents(waitedMs(participant, study.design), study.design),
      }))
      .filter(({ outsideId, cents }) => outsideId && cents > 0)
      .map(({ outsideId, cents }) => `${outsideId},${(cents / 100).toFixed(2)}\n`)
      .join("");
  }

  async linkFile(study: Study): Promise<string> {
    const rows = (await this.linked(study)).map(
      ({ participant, outsideId, submissionId, name }) => {
        const { id, status } = participant;
        return [
          id,
          outsideId,
          submissionId,
          name,
          status,
          codeFor(study.design, status),
          Math.round(waitedMs(participant, study.design) / 1000),
        ];
      },
    );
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

  private async linked({ id, simulated }: Study) {
    const rows = simulated
      ? []
      : await this.db.identity.findMany({
          where: { studyId: id },
          include: { participant: true },
          orderBy: { participant: { arrivedAt: "asc" } },
        });
    return rows.flatMap(({ participant, ...identity }) =>
      participant ? [{ ...identity, participant }] : [],
    );
  }
}
