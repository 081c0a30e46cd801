import { atCap, type Purpose } from "@/core/contract/spending";
import type { Design } from "@/core/study/design";
import type { Clock } from "@/server/platform/clock";
import type { Db } from "@/server/platform/database/database";
import { logFault } from "@/server/platform/log";
import { fingerprint } from "@/server/platform/tokens";
import { failure } from "./completion";
import type { Fault, ModelRequest, Reply, Usage } from "./model";
import type { Pins } from "./pin";
import { slackSpending, spentUsd } from "./spending";

/** Whom a call is for. One that is made for a room is charged to that room's study, if it has one. */
export interface Payer {
  purpose: Purpose;
  studyId?: string;
  roomId?: string;
}

/** A call that reads a study's data belongs to that study, and to its cap. Otherwise it belongs to the discussion. */
export function payerOf(id: string, studyId: string | null): Pick<Payer, "studyId" | "roomId"> {
  return studyId ? { studyId } : { roomId: id };
}

/** Calls that agree in all of this share a row, so a study's total is quick to add up. */
interface Tally extends Payer {
  model: string;
  endpoint: string;
  priced: boolean;
  fault?: Fault;
  inSlack?: boolean;
}

/** What a study holds its calls to. */
interface Terms {
  capUsd?: number;
  pins?: Pins;
}

/** Which cap a room's calls count against. */
interface Place {
  studyId?: string;
  inSlack: boolean;
}

const mostRoomsRemembered = 10_000;
/** An amended cap reaches running rooms within this time. Meanwhile a study with none waits for no query. */
const capLastsMs = 5_000;

/** Records every call to a model, and refuses those of a study, or of Slack's discussions, at their spending cap. */
export class Meter {
  private readonly unsaved: (Tally & Usage & { id: string })[] = [];
  private saving = Promise.resolve();
  private readonly places = new Map<string, Place>();
  private readonly terms = new Map<string, Terms & { at: number }>();

  constructor(private readonly db: Db) {}

  /** Makes the call with `ask`, unless its payer can spend no more. */
  async call(
    tally: Omit<Tally, "fault" | "priced">,
    request: ModelRequest,
    clock: Clock,
    ask: (pins?: Pins) => Promise<Reply>,
  ): Promise<Reply> {
    const { refused, pins, inSlack } = await clock.during(this.admit(tally, clock.now()));
    const reply = refused ? failure({ fault: refused }) : await ask(pins);
    const fault = reply.fault ?? (request.usable?.(reply.text) === false ? "invalid" : undefined);
    const row = { ...tally, priced: !reply.usage.unpriced, fault, inSlack };
    this.unsaved.push({ ...row, ...reply.usage, id: fingerprint(row) });
    const saved = clock.during(this.save());
    // People are waiting for a turn's reply, so it does not wait for its record.
    if (tally.purpose !== "turn") await saved;
    return reply;
  }

  private async admit(
    payer: Payer,
    now: number,
  ): Promise<{ refused?: Fault; pins?: Pins; inSlack?: boolean }> {
    try {
      const room = payer.roomId ? await this.placeOf(payer.roomId) : undefined;
      if (room?.inSlack) {
        await this.save();
        return atCap(await slackSpending(this.db)) ? { refused: "cap" } : { inSlack: true };
      }
      const id = (room ?? payer).studyId;
      if (!id) return {};
      const { capUsd, pins } = await (payer.roomId ? this.recentTerms(id, now) : this.termsOf(id));
      if (capUsd === undefined) return { pins };
      await this.save();
      return atCap({ capUsd, usd: await spentUsd(this.db, id) }) ? { refused: "cap" } : { pins };
    } catch (error) {
      logFault("A spending cap could not be checked")(error);
      return { refused: "cap-unknown" };
    }
  }

  private async recentTerms(id: string, now: number): Promise<Terms> {
    const known = this.terms.get(id);
    if (known && Math.abs(now - known.at) < capLastsMs) return known;
    const terms = await this.termsOf(id);
    this.terms.set(id, { ...terms, at: now });
    return terms;
  }

  private async termsOf(id: string): Promise<Terms> {
    const select = { design: true, pins: true };
    const study = await this.db.study.findUnique({ where: { id }, select });
    return {
      capUsd: (study?.design as Design | undefined)?.recruit.spendingCap,
      pins: (study?.pins ?? undefined) as Pins | undefined,
    };
  }

  private async placeOf(id: string): Promise<Place> {
    const known = this.places.get(id);
    if (known) return known;
    const select = { studyId: true, slack: true };
    const room = await this.db.room.findUnique({ where: { id }, select });
    const place = { studyId: room?.studyId ?? undefined, inSlack: Boolean(room?.slack) };
    if (this.places.size >= mostRoomsRemembered) this.places.clear();
    this.places.set(id, place);
    return place;
  }

  /** Calls that end during one write share the next. Those of a write that fails go with the next too. */
  private save(): Promise<void> {
    this.saving = this.saving.then(async () => {
      const calls = this.unsaved.splice(0);
      try {
        if (calls.length > 0) await this.write(JSON.stringify(calls));
      } catch (error) {
        this.unsaved.unshift(...calls);
        logFault("Calls to a model could not be recorded yet")(error);
      }
    });
    return this.saving;
  }

  /**
   * The commit does not wait for the disk, since posts would queue behind it. The next commit that
   * does, such as the turn's own, carries it. The joins drop a room or a study that has been deleted.
   */
  private write(calls: string): Promise<unknown> {
    return this.db.$executeRaw`
      INSERT INTO spending (id, "studyId", "roomId", purpose, model, endpoint, priced, fault, "inSlack",
        calls, "promptTokens", "completionTokens", "costUsd")
      SELECT made.id, studies.id, rooms.id, purpose, model, endpoint, priced, fault,
        coalesce("inSlack", false), count(*), sum("promptTokens"), sum("completionTokens"), sum("costUsd")
      FROM jsonb_to_recordset(${calls}::jsonb) AS made (id text, "studyId" text, "roomId" text,
        purpose text, model text, endpoint text, priced boolean, fault text, "inSlack" boolean,
        "promptTokens" float8, "completionTokens" float8, "costUsd" float8)
      LEFT JOIN rooms ON rooms.id = made."roomId"
      LEFT JOIN studies ON studies.id = coalesce(made."studyId", rooms."studyId")
      WHERE set_config('synchronous_commit', 'off', true) = 'off'
      GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9 ORDER BY 1
      ON CONFLICT (id) DO UPDATE SET
        calls = spending.calls + excluded.calls,
        "promptTokens" = spending."promptTokens" + excluded."promptTokens",
        "completionTokens" = spending."completionTokens" + excluded."completionTokens",
        "costUsd" = spending."costUsd" + excluded."costUsd"`;
  }
}
