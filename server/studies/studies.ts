import { fail, type Outcome, type Problem, problemsIn, succeed } from "@/core/basics/outcome";
import { onlyShown } from "@/core/contract/form-fields";
import type { Design } from "@/core/study/design";
import { studiesOpenTo } from "@/server/accounts/access";
import { type Account, accountFields, normalEmail } from "@/server/accounts/accounts";
import type { Library } from "@/server/facilitation/library";
import type { Treatment } from "@/server/facilitation/treatment";
import type { Endpoints, ModelRef } from "@/server/models/endpoints";
import type { Db } from "@/server/platform/database/database";
import { json } from "@/server/platform/database/json";
import { asDocument, readOwnDocument } from "@/server/platform/documents";
import type { Peers } from "@/server/platform/peers";
import type { Pictures } from "@/server/platform/pictures";
import { takePicturesOut } from "@/server/platform/pictures";
import { fingerprint, newId } from "@/server/platform/tokens";
import type { Rooms } from "../rooms/rooms";
import { designForm, readDesignFile } from "./design";
import { designFile } from "./design-file";
import { checkDraft } from "./draft-check";
import { notReady, type Preflight, preflight } from "./preflight";
import { presetText } from "./presets";
import { asDesigned } from "./rehearsal-design";
import { findStudy, type Study, studyOf } from "./study";
import { connectedModels, designHashOf, draftTreatments, treatmentsOf } from "./treatments";

interface Parts {
  db: Db;
  library: Library;
  endpoints: Endpoints;
  rooms: Rooms;
  peers: Peers;
  pictures: Pictures;
}

export interface StudySummary {
  id: string;
  title: string;
  status: string;
  simulated: boolean;
  rehearsalOf: string | null;
  createdAt: Date;
  _count: { participants: number };
}

const isFrozen =
  "This study has been launched, so its design is frozen. Amend it, or clone it to make other changes.";
const hasChanged = "The study changed in the meantime. Look it over and try again.";

/** Tells one saved state of a design from another. */
export const revisionOf = (design: Design): string => fingerprint(design);

const changedSince = ({ design }: Study, revision?: string): boolean =>
  revision !== undefined && revision !== revisionOf(design);

/** Matches the study only while it is the draft that was read. */
const whileUnchanged = ({ id, design }: Study) => ({
  id,
  status: "draft",
  design: { equals: json(design) },
});

/** Making, launching and sharing studies. */
export class Studies {
  constructor(private readonly parts: Parts) {}

  find(id: string): Promise<Study | undefined> {
    return findStudy(this.parts.db, { id });
  }

  list(account: Account): Promise<StudySummary[]> {
    return this.parts.db.study.findMany({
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
  }

  /** The value is the new study's id. */
  async create(
    ownerId: string | undefined,
    source: { preset: string } | { text: string } | { design: Design },
  ): Promise<Outcome<string>> {
    const text =
      "preset" in source ? presetText(source.preset) : "text" in source ? source.text : undefined;
    const design =
      "design" in source
        ? succeed(asDesigned(source.design))
        : text === undefined
          ? fail("There is no such preset.", "not-found")
          : await this.read(text);
    if (!design.ok) return design;
    const treatments = await draftTreatments(this.parts.library, design.value);
    if (!treatments.ok) return treatments;
    const data = {
      id: newId(),
      code: newId(),
      ownerId,
      title: design.value.title,
      design: json(design.value),
    };
    return succeed((await this.parts.db.study.create({ data })).id);
  }

  /** Reads a design file, and stores the pictures in it. */
  async read(file: string): Promise<Outcome<Design>> {
    const design = readDesignFile(file);
    const kept = design.ok
      ? await this.parts.pictures.keep(takePicturesOut(file).pictures)
      : design;
    return kept.ok ? design : kept;
  }

  async update(id: string, input: unknown, revision?: string): Promise<Outcome> {
    const study = await this.find(id);
    if (study?.status !== "draft") return fail(isFrozen, "conflict");
    if (changedSince(study, revision)) return fail(hasChanged, "conflict");
    // It is read as its file would be, so that whatever is saved can be exported and imported again.
    const file = asDocument(onlyShown(designForm, input).value);
    if (!file.ok) return file;
    const { text, pictures } = takePicturesOut(file.value);
    const { verdict: design } = await checkDraft(this.parts.library, readOwnDocument(text));
    if (!design.ok) return design;
    const kept = await this.parts.pictures.keep(pictures);
    if (!kept.ok) return kept;
    const lacking = await this.parts.pictures.problemWith(JSON.stringify(design.value));
    if (lacking) return fail(lacking);
    await this.parts.pictures.tie(id, [study.design, design.value]);
    const data = { title: design.value.title, design: json(design.value) };
    const { count } = await this.parts.db.study.updateMany({
      where: whileUnchanged(study),
      data,
    });
    return count > 0 ? succeed() : fail(hasChanged, "conflict");
  }

  /** Why a draft's facilitators cannot run on this server as it is now, if they cannot. */
  async lacking({ status, design }: Study): Promise<Problem[]> {
    if (status !== "draft") return [];
    const treatments = await treatmentsOf(this.parts.library, design);
    return treatments.ok ? [] : problemsIn(treatments);
  }

  /** By condition: the frozen treatments or, for a draft, those that launching it now would freeze. */
  async treatmentsOf({
    design,
    status,
    treatments,
  }: Study): Promise<Outcome<Map<string, Treatment>>> {
    const { library } = this.parts;
    if (status === "draft") return treatmentsOf(library, design);
    const frozen = new Map<string, Treatment>();
    for (const { name } of design.conditions)
      frozen.set(name, await library.frozen(treatments[name] as string));
    return succeed(frozen);
  }

  async file(study: Study, format: "yaml" | "json"): Promise<string> {
    return this.parts.pictures.putInto(await designFile(this.parts.library, study, format));
  }

  /** The titles of the studies that are open, or still have people in them, and use this endpoint. */
  async runningOn(endpoint: string): Promise<string[]> {
    const running = await this.parts.db.study.findMany({
      where: {
        simulated: false,
        OR: [{ status: "open" }, { participants: { some: { status: "active" } } }],
      },
    });
    const titles = [];
    for (const study of running.map(studyOf))
      if ((await this.modelsOf(study)).some((model) => model.endpoint === endpoint))
        titles.push(study.title);
    return titles;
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
    const where = whileUnchanged(study);
    const data = { status: "open", ...(await this.freeze(study.design, treatments.value)) };
    const { count } = await this.parts.db.study.updateMany({ where, data });
    return count > 0 ? succeed() : fail(hasChanged, "conflict");
  }

  /** A separate, simulated study with this design, so that nothing in it counts towards a live one. */
  async forRehearsal(
    design: Design,
    ownerId?: string,
    rehearsalOf?: string,
  ): Promise<Outcome<Study>> {
    const treatments = await treatmentsOf(this.parts.library, design);
    if (!treatments.ok) return treatments;
    const frozen = await this.freeze(design, treatments.value);
    const data = {
      id: newId(),
      code: newId(),
      ownerId,
      title: design.title,
      design: json(design),
      ...frozen,
    };
    return succeed(
      studyOf(
        await this.parts.db.study.create({
          data: {
            ...data,
            rehearsalOf,
            status: "rehearsing",
            simulated: true,
            rehearsedAt: new Date(),
          },
        }),
      ),
    );
  }

  /** Closing turns new people away. Those who are in the study finish it. */
  async setOpen(id: string, open: boolean): Promise<Outcome> {
    const study = await this.find(id);
    if (study?.status === "draft") return fail("This study has not been launched.", "conflict");
    if (study?.simulated) return fail("A rehearsal ends by itself, and takes nobody.", "conflict");
    for (const { endpoint, name } of study && open ? await this.modelsOf(study) : []) {
      if (!(await this.parts.endpoints.choose(endpoint)))
        return fail(
          `Its model, ${name}, has been removed. Clone the study, and choose a model for the copy.`,
          "needs-model",
        );
    }
    const where = { id, simulated: false, status: open ? "closed" : "open" };
    await this.parts.db.study.updateMany({ where, data: { status: open ? "open" : "closed" } });
    return succeed();
  }

  async members(studyId: string): Promise<{ access: string; account: Omit<Account, "role"> }[]> {
    return this.parts.db.studyMember.findMany({
      where: { studyId },
      select: { access: true, account: { select: accountFields } },
    });
  }

  async share(studyId: string, email: string, access: "view" | "edit" | "none"): Promise<Outcome> {
    const { db, peers } = this.parts;
    const account = await db.account.findUnique({ where: { email: normalEmail(email) } });
    if (!account)
      return fail(`No account has the address ${email}. An admin can invite them.`, "not-found");
    const key = { studyId, accountId: account.id };
    if (access === "none") await db.studyMember.deleteMany({ where: key });
    else
      await db.studyMember.upsert({
        where: { studyId_accountId: key },
        create: { ...key, access },
        update: { access },
      });
    peers.tellAll("revoked");
    return succeed();
  }

  async remove(id: string): Promise<void> {
    const { db, rooms } = this.parts;
    const own = await db.room.findMany({ where: { studyId: id }, select: { id: true } });
    const study = await this.find(id);
    const amendments = await db.amendment.findMany({ where: { studyId: id } });
    const uses = await db.pictureUse.findMany({ where: { studyId: id } });
    await db.$transaction(async (tx) => {
      await tx.study.deleteMany({ where: { id } });
      await this.parts.pictures.release(
        tx,
        [study?.design, amendments],
        uses.map(({ pictureId }) => pictureId),
      );
    });
    for (const room of own) if (rooms.cached(room.id)) await rooms.refresh(room.id);
  }

  private async modelsOf({ treatments }: Study): Promise<ModelRef[]> {
    const frozen = await Promise.all(
      Object.values(treatments).map((hash) => this.parts.library.frozen(hash)),
    );
    return frozen.flatMap(connectedModels);
  }

  private async freeze(
    design: Design,
    byCondition: Map<string, Treatment>,
  ): Promise<{ treatments: Record<string, string>; designHash: string }> {
    for (const treatment of byCondition.values()) await this.parts.library.freeze(treatment);
    return designHashOf(design, byCondition);
  }
}
