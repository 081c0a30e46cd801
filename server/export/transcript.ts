import { type Cell, csvFile } from "@/server/files/csv";
import { type Discussion, timed, within } from "./discussion";
import { options, posts } from "./discussion-tables";
import { happenings } from "./happenings";
import { type AnyTable, cellsOf, fieldsOf, type Publish } from "./table";

/** Its columns have the names of those in `posts`. Replay leaves out rows whose role is "system". */
const betweenPosts = within("happenings", "One row a happening.", [], happenings, [
  ["event_id", "integer", "Its number in the discussion's log", ({ it }) => it.seq],
  ...timed,
  ["speaker", "string", "Always Milliner", () => "Milliner"],
  ["role", "string", "Always system", () => "system"],
  ["text", "post", "What happened", ({ it }) => it.text],
]);

/** One discussion as a CSV file, in the order of its log. */
export function transcriptFile(discussion: Discussion, publish: Publish): string {
  const columnsOf = (table: AnyTable<Discussion>): string[] =>
    fieldsOf(table).map(({ name }) => name);
  const rowsOf = (table: AnyTable<Discussion>): Record<string, Cell>[] => {
    const columns = columnsOf(table);
    return cellsOf(table, discussion, publish, discussion.scope.simulated).map((cells) =>
      Object.fromEntries(columns.map((name, index) => [name, cells[index]])),
    );
  };
  const seqOf = (row: Record<string, Cell>): number => Number(row.post_id ?? row.event_id);
  // The table of options does not come with a transcript, so an option's id would mean nothing.
  const labels = new Map(rowsOf(options).map((row) => [row.option_id, row.label]));
  const postRows = rowsOf(posts).map((row) => ({
    ...row,
    go_round_option: labels.get(row.go_round_option),
  }));
  const rows: Record<string, Cell>[] = [...postRows, ...rowsOf(betweenPosts)];
  rows.sort((a, b) => seqOf(a) - seqOf(b));
  const header = columnsOf(posts);
  return csvFile(
    header,
    rows.map((row) => header.map((name) => row[name])),
  );
}
