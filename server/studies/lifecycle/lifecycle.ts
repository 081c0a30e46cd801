import type { LifecycleRefusal } from "@/core/study/lifecycle/advance";
import { advance } from "@/core/study/lifecycle/advance";
import type { HostRefusal } from "@/core/study/lifecycle/host";
import type {
  Happening,
  HostAct,
  Member,
  Outage,
  Personal,
  StudyState,
  Tick,
} from "@/core/study/lifecycle/state";
import { isAtDoor } from "@/core/study/lifecycle/state";
import { isPresent } from "@/core/study/lifecycle/time";
import type { Tx } from "@/server/platform/database/database";
import { seeded } from "@/server/platform/random";
import { newId } from "@/server/platform/tokens";
import { recordEarnings } from "@/server/studies/pay/earnings";
import type { Planned, StudyParts } from "@/server/studies/study";
import { withStudyLock } from "@/server/studies/study";
import { changes, everyoneIn, readState, writeState } from "./lifecycle-rows";

/** Applies the study kernel to stored state. Nothing else writes a participant's or a group's status. */
export class Lifecycle {
  constructor(private readonly parts: StudyParts) {}

  /** Something that happened to one person, inside the caller's transaction. Tell their browser afterwards. */
  async happenIn(tx: Tx, study: Planned, happening: Personal): Promise<Member | LifecycleRefusal> {
    const before = await readState(tx, study.id, happening, "lock");
    const serverOutages = await this.parts.serverOutages(tx);
    const after = this.advance(study, before, happening, serverOutages);
    if (typeof after === "string") return after;
    await this.store(tx, study, before, after, serverOutages);
    return after.people[0] as Member;
  }

  async happen(study: Planned, happening: Personal): Promise<Member | LifecycleRefusal> {
    const result = await withStudyLock(this.parts.db, study.id, (tx) =>
      this.happenIn(tx, study, happening),
    );
    this.parts.notify([happening.id]);
    return result;
  }

  /** Something that the host of a class does. */
  async host(study: Planned, act: HostAct): Promise<HostRefusal | undefined> {
    const { db, serverOutages, notify } = this.parts;
    const result = await withStudyLock(db, study.id, async (tx) => {
      const before = await readState(tx, study.id, "class", "lock");
      // The class's state leaves out people who have finished, so one who is being moved is read as well.
      if (act.type === "moved" && !before.people.some(({ id }) => id === act.id))
        before.people.push(...(await readState(tx, study.id, act, "lock")).people);
      const outages = await serverOutages(tx);
      const after = this.advance(study, before, act, outages);
      if (typeof after === "string") return after as HostRefusal;
      await this.store(tx, study, before, after, outages);
      const news = withNews(before, after);
      if (act.type !== "question-started") return news;
      // People who are about to be seated are told when they are, or every page would be drawn twice.
      const groups = new Map(after.groups.map((group) => [group.id, group]));
      const entering = after.people.filter((person) => {
        const group = groups.get(person.groupId ?? "");
        return group && isAtDoor(person, group, study.plan) && isPresent(person);
      });
      const toldLater = new Set(entering.map(({ id }) => id));
      return news.filter((id) => !toldLater.has(id));
    });
    if (typeof result === "string") return result;
    notify(result);
    return undefined;
  }

  /**
   * Lets time pass for everyone. Most ticks change nothing, so each is tried first on `seen`, which
   * was read without a lock. `observe` is called again under the lock if there is anything to store.
   */
  async tick(
    study: Planned,
    seen: StudyState,
    observe: (tx: Tx, state: StudyState) => Promise<Tick>,
  ): Promise<StudyState> {
    const { db, serverOutages, notify } = this.parts;
    const tried = async (tx: Tx, state: StudyState, outages: Outage[]): Promise<StudyState> =>
      this.advance(study, state, await observe(tx, state), outages) as StudyState;
    const trial = await tried(db, seen, await serverOutages(db));
    const changed =
      changes(seen.people, trial.people).length + changes(seen.groups, trial.groups).length;
    if (changed === 0 && trial.endedAt === seen.endedAt) return trial;

    const [before, after] = await withStudyLock(db, study.id, async (tx) => {
      const current = await readState(tx, study.id, everyoneIn(study.design), "lock");
      const outages = await serverOutages(tx);
      const next = await tried(tx, current, outages);
      await this.store(tx, study, current, next, outages);
      return [current, next];
    });
    notify(withNews(before, after));
    return after;
  }

  private advance(
    { design, plan }: Planned,
    state: StudyState,
    happening: Happening,
    serverOutages: Outage[],
  ): StudyState | LifecycleRefusal {
    const rules = { design, plan, serverOutages, newId, random: seeded };
    return advance(state, happening, this.parts.rooms.clock.now(), rules);
  }

  /** What it earns people goes into the ledger in the same commit. */
  private async store(
    tx: Tx,
    study: Planned,
    before: StudyState,
    after: StudyState,
    serverOutages: Outage[],
  ): Promise<void> {
    await writeState(tx, study.id, before, after);
    const { id, design, plan } = study;
    const now = this.parts.rooms.clock.now();
    const clocks = { design, plan, now, outages: after.outages, serverOutages };
    await recordEarnings(tx, id, clocks, changes(before.people, after.people));
  }
}

/** The people whose screens have changed. */
function withNews(before: StudyState, after: StudyState): string[] {
  const groups = new Set(changes(before.groups, after.groups).map(([, { id }]) => id));
  const shown = ["status", "step", "checkId", "away", "leftBehind", "groupId"] as const;
  return after.people
    .filter(
      (is, index) =>
        groups.has(is.groupId ?? "") ||
        shown.some((key) => before.people[index]?.[key] !== is[key]),
    )
    .map(({ id }) => id);
}
