import { byKey } from "@/core/basics/collections";
import type { Db } from "@/server/platform/database/database";
import type { OptionPlacement } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";
import type { Item } from "./room-outcome";
import type { Shelf } from "./shelves";

// Options in the same words always count as one. Beyond that, a model and the host put wordings into
// sets. What is stored holds no words: it points at the items, and gives each set a random id.

export type Source = "model" | "researcher";

/** The items of a question that have the same words. */
export interface Wording {
  ref: string;
  label?: string;
  items: Item[];
  sets: Partial<Record<Source, string>>;
}

/** What the report counts as one option. Its first wording, the most often chosen, is its name. */
export interface JoinedOption {
  wordings: Wording[];
  joinedBy: Source[];
}

const refOf = (roomId: string, item: string): string => `${roomId}:${item}`;
const timesChosen = ({ items }: Wording): number => items.filter(({ chosen }) => chosen).length;

function commonest(sets: (string | undefined)[]): string | undefined {
  const given = sets.filter((set) => set !== undefined);
  return [...byKey(given, (set) => set).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

function joinedBy(wordings: Wording[]): Source[] {
  return (["model", "researcher"] as const).filter((source) => {
    const sets = wordings.flatMap((wording) => wording.sets[source] ?? []);
    return new Set(sets).size < sets.length;
  });
}

/** The host's word comes first. A wording that the host has not placed follows those that the model put it with. */
export async function joinOptions(
  db: Db,
  rooms: { id: string; items: Item[] }[],
  shelf: Shelf,
): Promise<JoinedOption[]> {
  const rows: OptionPlacement[] = [];
  // A few rooms at a time, so that no query keeps the embedded database from live rooms.
  for (let from = 0; from < rooms.length; from += 100) {
    const roomId = { in: rooms.slice(from, from + 100).map(({ id }) => id) };
    rows.push(...(await db.optionPlacement.findMany({ where: { roomId } })));
  }
  const placed = byKey(rows, ({ roomId, item, source }) => `${source} ${refOf(roomId, item)}`);
  const all = rooms.flatMap(({ items }) => items);
  const wordings = [...byKey(all, ({ wording }) => wording).values()]
    .map((items): Wording => {
      const refs = items.map(({ roomId, id }) => refOf(roomId, id));
      const label = (items.find(({ chosen }) => chosen) ?? items[0])?.label;
      // A set would tell what a withheld label says.
      const setBy = (source: string): string | undefined =>
        label && commonest(refs.map((ref) => placed.get(`${source} ${ref}`)?.[0]?.setId));
      const sets = { model: setBy(shelf.source), researcher: setBy("researcher") };
      return { ref: refs[0] as string, label, items, sets };
    })
    .sort((a, b) => timesChosen(b) - timesChosen(a) || b.items.length - a.items.length);

  const followed = new Map(
    [...byKey(wordings, ({ sets }) => sets.model)].map(([set, members]) => [
      set,
      set && (commonest(members.map(({ sets }) => sets.researcher)) ?? set),
    ]),
  );
  const setOf = ({ sets, ref }: Wording): string =>
    sets.researcher ?? followed.get(sets.model) ?? ref;
  return [...byKey(wordings, setOf).values()].map((members) => ({
    wordings: members,
    joinedBy: joinedBy(members),
  }));
}

export function placements(wordings: Wording[], source: string, setId: string): OptionPlacement[] {
  return wordings.flatMap(({ items }) =>
    items.map(({ roomId, id }) => ({ roomId, item: id, source, setId })),
  );
}

/**
 * Moves a wording to the option that has `target`, or sets it apart. Both the option that it leaves and
 * the one that it joins become the host's as they then stand, so no later run of a model can undo it.
 */
export function correction(
  options: JoinedOption[],
  ref: string,
  target?: string,
): OptionPlacement[] | undefined {
  const around = (wanted: string): Wording[] | undefined =>
    options.find(({ wordings }) => wordings.some((each) => each.ref === wanted && each.label))
      ?.wordings;
  const [from, to] = [around(ref), target ? around(target) : []];
  if (!from || !to) return undefined;
  const asOne = (wordings: Wording[]): OptionPlacement[] =>
    placements(wordings, "researcher", newId());
  if (from === to) return asOne(from);
  return [
    ...asOne(from.filter((each) => each.ref !== ref)),
    ...asOne([...to, ...from.filter((each) => each.ref === ref)]),
  ];
}
