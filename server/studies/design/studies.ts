import {
  fail,
  type Outcome,
  type Problem,
  problemsIn,
  refuse,
  succeed,
} from "@/core/basics/outcome";
import { onlyShown } from "@/core/contract/form-fields";
import type { StudySummary } from "@/core/contract/monitor";
import type { Design } from "@/core/study/design";
import { studiesOpenTo } from "@/server/accounts/access";
import type { Account } from "@/server/accounts/accounts";
import type { Library } from "@/server/facilitation/library";
import type { Treatment } from "@/server/facilitation/treatment";
import { type Pictures, takePicturesOut } from "@/server/files/pictures";
import type { Endpoints } from "@/server/models/endpoints";
import type { Config } from "@/server/platform/config";
import type { Db } from "@/server/platform/database/database";
import type { Prisma } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { asDocument, readOwnDocument } from "@/server/platform/documents";
import { fingerprint, newId } from "@/server/platform/tokens";
import type { Rooms } from "@/server/rooms/rooms";
import { designForm } from "@/server/studies/read-design";
import {
  fromStored,
  type StoredDesign,
  storedFile,
  toStored,
} from "@/server/studies/stored-design";
import { findStudy, type Study, studyOf } from "@/server/studies/study";
import { designToCopy, titleAfter, titleOfCopy } from "./design-copy";
import { designFile } from "./design-file";
import { checkDraft } from "./draft-check";
import { pictureProblems } from "./impossible";
import { notReady, type Preflight, preflight, unfitPublicUrl } from "./preflight";
import { presetText } from "./presets";
import { lostBy, type Pinned, pinsFor, type Unpinned } from "./study-pins";
import { designHashOf, draftTreatments, frozenTreatments, treatmentsOf } from "./treatments";

interface Parts {
  config: Config;
  db: Db;
  library: Library;
  endpoints: Endpoints;
  rooms: Rooms;
  pictures: Pictures;
}

const isFrozen =
  "This study has been launched, so its design is frozen. Amend it, or clone it to make other changes.";
const hasChanged = "The study changed in the meantime. Look it over and try again.";

/** Tells one saved state of a design from another. */
export const revisionOf = (design: Design): string => fingerprint(design);

const changedSince = ({ design }: Study, revision?: string): boolean =>
  revision !== undefined && revision !== revisionOf(design);

/** Making, launching and removing studies. */
export class Studies {
  constructor(private readonly parts: Parts) {}

  find(id: string): Promise<Study | undefined> {
    return findStudy(this.parts.db, { id });
  }

  async list(account: Account): Promise<StudySummary[]> {
    const { db } = this.parts;
    // Designs can be large, so the database is asked for their pacing.
    const pacedByHost = { design: { path: ["lobby", "hosted"], equals: true } };
    const classes = await db.study.findMany({
      where: { AND: [studiesOpenTo(account), pacedByHost], status: { not: "draft" } },
      select: { id: true },
    });
    const rows = await db.study.findMany({
      where: studiesOpenTo(account),
      select: {
        id: true,
        title: true,
        status: true,
        simulated: true,
        rehearsalOf: true,
        createdAt: true,
        _count: { select: { participants: true } },
      },
      orderBy: { createdAt: "desc" },
    });
    return rows.map((row) => ({ ...row, isClass: classes.some(({ id }) => id === row.id) }));
  }

  /** The value is the new study's id. */
  async create(
    ownerId: string | undefined,
    source:
      | { preset: string }
      | { text: string }
      | { design: Design; title?: string; like?: StoredDesign },
  ): Promise<Outcome<string>> {
    const text =
      "preset" in source ? presetText(source.preset) : "text" in source ? source.text : undefined;
    const stored =
      "design" in source
        ? succeed(toStored(source.design, source.like))
        : text === undefined
          ? fail("There is no such preset.", "not-found")
          : await this.readToStore(text);
    if (!stored.ok) return stored;
    const design = fromStored(stored.value);
    const treatments = await draftTreatments(this.parts.library, design);
    if (!treatments.ok) return treatments;
    const data = {
      id: newId(),
      code: newId(),
      ownerId,
      title: ("title" in source && source.title) || design.title,
      design: json(stored.value),
    };
    return succeed((await this.parts.db.study.create({ data })).id);
  }

  /** The value is the id of a new draft that runs as this study does. */
  async clone(ownerId: string | undefined, study: Study, title?: string): Promise<Outcome<string>> {
    const design = await designToCopy(this.parts, study);
    if (title) return this.create(ownerId, { design: { ...design, title } });
    return this.create(ownerId, {
      design,
      like: study.storedDesign,
      title: await titleOfCopy(this.parts.db, ownerId, design),
    });
  }

  /** Reads a design file, and stores the pictures in it. */
  async read(file: string): Promise<Outcome<Design>> {
    const stored = await this.readToStore(file);
    return stored.ok ? succeed(fromStored(stored.value)) : stored;
  }

  private async readToStore(file: string): Promise<Outcome<StoredDesign>> {
    const stored = storedFile(file);
    if (!stored.ok) return stored;
    const kept = await this.parts.pictures.keep(takePicturesOut(file).pictures);
    return kept.ok ? stored : kept;
  }

  async update(id: string, input: unknown, revision?: string): Promise<Outcome> {
    const study = await this.find(id);
    if (study?.status !== "draft") return fail(isFrozen, "conflict");
    if (changedSince(study, revision)) return fail(hasChanged, "conflict");
    // The form is read as a design file would be, so that whatever is saved can be imported again.
    const file = asDocument(onlyShown(designForm, input).value);
    if (!file.ok) return file;
    const { text, pictures } = takePicturesOut(file.value);
    const { verdict: design } = await checkDraft(this.parts.library, readOwnDocument(text));
    if (!design.ok) return design;
    const kept = await this.parts.pictures.keep(pictures);
    if (!kept.ok) return kept;
    const lacking = await pictureProblems(this.parts.pictures, design.value);
    if (lacking.length > 0) return refuse(lacking);
    await this.parts.pictures.tie(id, [study.design, design.value]);
    return this.changeDraft(study, {
      title: titleAfter(study, design.value),
      design: json(toStored(design.value, study.storedDesign)),
    });
  }

  /** Why a draft's facilitators cannot run on this server as it is now, if they cannot. */
  async lacking({ status, design }: Study): Promise<Problem[]> {
    if (status !== "draft") return [];
    const treatments = await treatmentsOf(this.parts.library, design);
    return treatments.ok ? [] : problemsIn(treatments);
  }

  /** By condition: the frozen treatments or, for a draft, those that launching it now would freeze. */
  async treatmentsOf(study: Study): Promise<Outcome<Map<string, Treatment>>> {
    const { library } = this.parts;
    return study.status === "draft"
      ? treatmentsOf(library, study.design)
      : succeed(await frozenTreatments(library, study));
  }

  async file(study: Study, format: "yaml" | "json"): Promise<string> {
    return this.parts.pictures.putInto(await designFile(this.parts, study, format));
  }

  preflight(study: Study): Promise<Preflight> {
    return preflight(study, { ...this.parts, clock: this.parts.rooms.clock });
  }

  async launch(study: Study, revision?: string): Promise<Outcome> {
    if (study.status !== "draft") return fail("This study has been launched already.", "conflict");
    if (changedSince(study, revision)) return fail(hasChanged, "conflict");
    const { problems } = await this.preflight(study);
    if (problems.length > 0) return notReady(study, problems);
    const treatments = await treatmentsOf(this.parts.library, study.design);
    if (!treatments.ok) return treatments;
    const frozen = await this.freeze(study, study.storedDesign, treatments.value);
    return this.changeDraft(study, { status: "open", ...frozen });
  }

  /** A separate, simulated study, so that none of its people count towards a live one. */
  async forRehearsal(
    { rehearsalOf, ...source }: Unpinned & Pick<Study, "rehearsalOf">,
    treatments: Map<string, Treatment>,
  ): Promise<Study> {
    const stored = toStored(source.design);
    const data = {
      id: newId(),
      code: newId(),
      title: source.design.title,
      design: json(stored),
      ...(await this.freeze(source, stored, treatments)),
      rehearsalOf,
      status: "rehearsing",
      simulated: true,
      rehearsedAt: new Date(),
    };
    return studyOf(await this.parts.db.study.create({ data }));
  }

  /** Closing turns new people away. Those who are in the study finish it. */
  async setOpen(id: string, open: boolean): Promise<Outcome> {
    const study = await this.find(id);
    if (study?.status === "draft") return fail("This study has not been launched.", "conflict");
    if (study?.simulated) return fail("A rehearsal ends by itself, and takes nobody.", "conflict");
    if (open && study?.endedAt)
      return fail(
        "This class has ended. Its Class tab can run it again with another class.",
        "conflict",
      );
    const lost = study && open && (await lostBy(this.parts, study));
    if (lost) return fail(lost, "needs-model");
    const unfit = study && open && unfitPublicUrl(this.parts.config, study.design);
    if (unfit) return fail(unfit, "not-ready");
    const where = { id, simulated: false, status: open ? "closed" : "open" };
    await this.parts.db.study.updateMany({ where, data: { status: open ? "open" : "closed" } });
    return succeed();
  }

  /** A study's rehearsals go with it. What a rehearsal cost stays with its study. */
  async remove(id: string): Promise<void> {
    const { db, rooms } = this.parts;
    const rehearsals = await db.study.findMany({
      where: { rehearsalOf: id },
      select: { id: true },
    });
    for (const rehearsal of rehearsals) await this.remove(rehearsal.id);
    const own = await db.room.findMany({ where: { studyId: id }, select: { id: true } });
    const study = await this.find(id);
    const amendments = await db.amendment.findMany({ where: { studyId: id } });
    const uses = await db.pictureUse.findMany({ where: { studyId: id } });
    await db.$transaction(async (tx) => {
      if (study?.rehearsalOf)
        await tx.spending.updateMany({
          where: { studyId: id },
          data: { studyId: study.rehearsalOf, purpose: "rehearsal" },
        });
      await tx.study.deleteMany({ where: { id } });
      await this.parts.pictures.release(
        tx,
        [study?.design, amendments],
        uses.map(({ pictureId }) => pictureId),
      );
    });
    for (const room of own) if (rooms.cached(room.id)) await rooms.refresh(room.id);
  }

  /** Changes the study only while it is the draft that was read. */
  private async changeDraft(
    { id, storedDesign }: Study,
    data: Prisma.StudyUpdateManyMutationInput,
  ): Promise<Outcome> {
    const where = { id, status: "draft", design: { equals: json(storedDesign) } };
    const { count } = await this.parts.db.study.updateMany({ where, data });
    return count > 0 ? succeed() : fail(hasChanged, "conflict");
  }

  private async freeze(
    study: Unpinned,
    stored: StoredDesign,
    byCondition: Map<string, Treatment>,
  ): Promise<ReturnType<typeof designHashOf> & Pinned> {
    for (const treatment of byCondition.values()) await this.parts.library.freeze(treatment);
    return {
      ...designHashOf(stored, byCondition),
      ...(await pinsFor(this.parts, study, byCondition)),
    };
  }
}
