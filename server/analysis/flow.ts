import type { Flow, FlowStage } from "@/core/contract/results";
import { groupsOf } from "@/core/study/lifecycle/state";
import type { AnalysisSet } from "./analysis-set";
import type { Facts } from "./facts";
import type { Observation } from "./observations";
import type { StudyScope } from "./scope";
import type { StoredDiscussion } from "./stored-discussions";

/** What a group did in one condition. */
interface Progress {
  seats: Set<string>;
  /** How many of its discussions ran to their end. */
  finished: number;
}

/** Counts the people and groups that got to each stage of each condition. */
export class FlowCount {
  private readonly progress = new Map<string, Progress>();
  /** By group and condition, the people whom the primary comparison rests on. */
  private readonly analysed = new Map<string, Set<string>>();
  private running = 0;
  private readonly ended = { all: 0, outage: 0, intervention: 0, failedTurn: 0 };

  addDiscussion({ groupId, condition, room }: StoredDiscussion, facts: Facts): void {
    if (!room.startedAt) return;
    const key = `${groupId} ${condition}`;
    const progress = this.progress.get(key) ?? { seats: new Set(), finished: 0 };
    this.progress.set(key, progress);
    for (const { seat } of room.people) progress.seats.add(seat);
    if (!room.closed) this.running++;
    else if (room.closed.reason !== "dropout") progress.finished++;
    if (!room.closed) return;
    this.ended.all++;
    this.ended.outage += Number(facts.outageSec > 0);
    this.ended.intervention += Number(facts.interventions > 0);
    this.ended.failedTurn += Number(facts.failures.length > 0);
  }

  /** An observation of the primary outcome. */
  addAnalysed({ groupId, condition, participantId }: Observation): void {
    const key = `${groupId} ${condition}`;
    const people = participantId ? [participantId] : (this.progress.get(key)?.seats ?? []);
    this.analysed.set(key, new Set([...(this.analysed.get(key) ?? []), ...people]));
  }

  of({ study, groups, participants }: StudyScope, set: AnalysisSet): Flow {
    const members = new Map(groups.map(({ id }) => [id, [] as string[]]));
    for (const person of participants)
      for (const id of groupsOf(person)) members.get(id)?.push(person.id);
    const completed = new Set(
      participants.filter(({ status }) => status === "completed").map(({ id }) => id),
    );
    const conditions = study.design.conditions.map(({ name, skipDiscussion }) => {
      const rows = groups.flatMap(({ id, cell, status }) => {
        const rounds = study.plan.cells[cell]?.filter(({ condition }) => condition.name === name);
        if (!rounds?.length) return [];
        const [key, grouped = []] = [`${id} ${name}`, members.get(id)];
        const progress = this.progress.get(key);
        const began = skipDiscussion ? grouped : progress?.seats;
        const done = status === "finished" || progress?.finished === rounds.length;
        const finished = began && done ? [...began].filter((it) => completed.has(it)) : undefined;
        const analysed = this.analysed.get(key);
        const kept =
          analysed && !set.groups.has(id)
            ? [...analysed].filter((it) => !set.people.has(it))
            : undefined;
        return { grouped, began, finished, analysed, kept };
      });
      const count = (stage: FlowStage): { groups: number; people: number } => ({
        groups: rows.filter((row) => row[stage]).length,
        people: new Set(rows.flatMap((row) => [...(row[stage] ?? [])])).size,
      });
      return {
        name,
        grouped: count("grouped"),
        began: count("began"),
        finished: count("finished"),
        analysed: count("analysed"),
        kept: count("kept"),
      };
    });
    return { arrived: participants.length, conditions, running: this.running, ended: this.ended };
  }
}
