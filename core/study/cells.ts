import type { Condition, Design } from "./design";
import { type Task, type Topic, taskOf } from "./task";

/** What a group does in each of its rounds. */
export type Cell = { condition: Condition; task: Task }[];

/** A Williams design: each item comes in each position, and after each other, equally often. */
export function balancedOrders(count: number): number[][] {
  const first = Array.from({ length: count }, (_, i) =>
    i % 2 ? (i + 1) / 2 : (count - i / 2) % count,
  );
  const rows = first.map((_, shift) => first.map((item) => (item + shift) % count));
  return count % 2 && count > 1 ? [...rows, ...rows.map((row) => row.toReversed())] : rows;
}

function orders<T>(items: T[], order: "fixed" | "counterbalanced"): T[][] {
  if (order === "fixed" || items.length === 0) return [items];
  return balancedOrders(items.length).map((row) => row.map((index) => items[index] as T));
}

function taskIn({ briefs }: Condition, topic: Topic): Task {
  return briefs.length > 0 ? { ...taskOf(topic), briefs } : taskOf(topic);
}

/** Every task that a group in this condition can be given. */
export function tasksIn({ topics }: Design, condition: Condition): Task[] {
  return (condition.topic ? [condition.topic] : topics).map((topic) => taskIn(condition, topic));
}

export function cellsOf({ conditions, topics, assignment }: Design): Cell[] {
  const sequences =
    assignment.conditions === "within"
      ? orders(conditions, assignment.order)
      : conditions.map((condition) => Array<Condition>(assignment.rounds).fill(condition));
  const all = sequences.flatMap((sequence) =>
    orders(topics, assignment.topicOrder).map((topicOrder) =>
      sequence.map((condition, round) => ({
        condition,
        topic: condition.topic || (topicOrder[round % topicOrder.length] as Topic),
      })),
    ),
  );
  // Two orders count as one cell if they differ only in topics that no round reaches.
  const keyOf = (rounds: (typeof all)[number]): string =>
    JSON.stringify(rounds.map(({ condition, topic }) => [condition.name, topics.indexOf(topic)]));
  return [...new Map(all.map((rounds) => [keyOf(rounds), rounds])).values()].map((rounds) =>
    rounds.map(({ condition, topic }) => ({ condition, task: taskIn(condition, topic) })),
  );
}

export function describeCell(cell: Cell): string {
  return cell.map(({ condition, task }) => `${condition.name}: ${task.question}`).join(" → ");
}
