import { sum } from "simple-statistics";
import { wordCount } from "@/core/basics/text";
import { isReadable, nameOf, type RoomState } from "@/core/room/state";
import type { StudyScope } from "@/server/analysis/scope";
import { readStoredDiscussions } from "@/server/analysis/stored-discussions";
import { type Cell, csvFile } from "@/server/files/csv";
import type { Database } from "@/server/platform/database/database";
import { ownNamesOf } from "@/server/studies/class/own-names";

/** What one person did in one room. Words that the host hid count for nothing. */
function activity(room: RoomState, seat: string) {
  const posts = room.posts
    .filter(({ by, kind }) => kind === "person" && by === seat)
    .filter(isReadable);
  const options = room.options.filter(({ barred }) => barred !== "hidden");
  const stances = room.options.flatMap((option) => option.stances[seat] ?? []);
  return {
    Posts: posts.length,
    Words: sum(posts.map(({ text }) => wordCount(text))),
    "Options raised": options.filter(({ raisedBy }) => raisedBy === seat).length,
    "Options supported or objected to": stances.length,
    "Reasons given": stances.filter(({ reason }) => reason).length,
  };
}

type Activity = ReturnType<typeof activity>;
type Sitting = Activity & { round: number; group?: number; animal?: string };

const totals: (keyof Activity)[] = [
  "Posts",
  "Words",
  "Options raised",
  "Options supported or objected to",
  "Reasons given",
];

/** Who took part in a class and how much, by name, as CSV. It leaves out whoever withdrew or never got past the first pages. */
export async function participationSheet(database: Database, scope: StudyScope): Promise<string> {
  const { plan, design } = scope.study;
  const people = scope.participants.filter(
    ({ id, step }) => step >= plan.lobbyStep && !scope.withdrawn.has(id),
  );
  const sittings = new Map(people.map(({ id }) => [id, [] as Sitting[]]));
  const numbers = new Map(scope.groups.map(({ id, number }) => [id, number]));
  for await (const page of readStoredDiscussions(database, scope))
    for (const { room, round, groupId } of page.filter(({ began }) => began))
      for (const { seat } of room.people)
        sittings.get(seat)?.push({
          ...activity(room, seat),
          round,
          group: numbers.get(groupId ?? ""),
          animal: nameOf(room, seat),
        });

  const names = await ownNamesOf(database.db, [...sittings.keys()]);
  const rounds = [...new Set(scope.rooms.map(({ round }) => round))].sort((a, b) => a - b);
  const rows = people.map(({ id, status, pseudonym }): [string, ...Cell[]] => {
    const own = sittings.get(id) ?? [];
    const total = (some: Sitting[], name: keyof Activity): number =>
      sum(some.map((each) => each[name]));
    return [
      names[id] ?? `No name given${pseudonym ? ` (${pseudonym})` : ""}`,
      new Set(own.map(({ round }) => round)).size,
      ...totals.map((name) => total(own, name)),
      ...rounds.flatMap((round) => {
        const here = own.filter((each) => each.round === round);
        const groups = here.map(({ group, animal }) => `Group ${group} as ${animal}`).join(", ");
        return here.length > 0 ? [groups, total(here, "Posts")] : ["Absent", undefined];
      }),
      status === "removed" ? "Removed by the host" : undefined,
    ];
  });
  const { compare } = new Intl.Collator(design.language, { numeric: true });
  return csvFile(
    [
      "Name",
      "Questions attended",
      ...totals,
      ...rounds.flatMap((round) => [`Question ${round}: group`, `Question ${round}: posts`]),
      "Note",
    ],
    rows.sort(([a], [b]) => compare(a, b)),
  );
}
