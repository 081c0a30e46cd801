import { type PublishedKind, publishedKinds } from "@/core/contract/publishing";
import type { Cell } from "@/server/files/csv";

export type FieldType = "string" | "integer" | "number" | "boolean" | "datetime";

/** Every piece of free text in a dataset passes through this, to be masked or reviewed. */
export type Publish = (text: string, kind: PublishedKind, discussionId?: string) => string;

const isFreeText = (type: string): type is PublishedKind => type in publishedKinds;

/** A column of free text has its kind as its type. A `datetime` is given in milliseconds. */
export type Column<Row> = [
  name: string,
  type: FieldType | PublishedKind,
  about: string,
  of: (row: Row) => Cell,
];

/** The one definition from which a table's CSV, its schema and its part of the codebook are made. */
export interface Table<Source, Row = never> {
  name: string;
  about: string;
  key: string[];
  columns: Column<Row>[];
  rows(source: Source): Row[];
}

export type AnyTable<Source> = Omit<Table<Source>, "columns" | "rows"> & {
  columns: Column<never>[];
  rows(source: Source): unknown[];
};

export function table<Source, Row>(
  name: string,
  about: string,
  key: string[],
  rows: (source: Source) => Row[],
  columns: Column<Row>[],
): AnyTable<Source> {
  return { name, about, key, rows, columns };
}

const lastMinute = { minute: 0, text: "" };

/** Neighbouring rows share their minute, and formatting a date is the dearest part of a row. */
function isoTime(ms: number): string {
  const minute = Math.floor(ms / 60_000);
  if (minute !== lastMinute.minute) {
    Object.assign(lastMinute, { minute, text: new Date(ms).toISOString().slice(0, 17) });
  }
  const digits = String(100_000 + Math.floor(ms % 60_000));
  return `${lastMinute.text}${digits.slice(1, 3)}.${digits.slice(3)}Z`;
}

export function cellsOf<Source>(
  { rows, columns }: AnyTable<Source>,
  source: Source,
  publish: Publish,
  simulated: boolean,
): Cell[][] {
  const readers = columns.map(([, type, , of]): Column<never>[3] => {
    if (!isFreeText(type) && type !== "datetime") return of;
    return (row) => {
      const value = of(row);
      if (type === "datetime") return value && isoTime(value as number);
      return typeof value === "string" ? publish(value, type) : value;
    };
  });
  readers.push(() => simulated);
  return rows(source).map((row) => readers.map((read) => read(row as never)));
}

export interface Field {
  name: string;
  type: FieldType;
  description: string;
}

export function fieldsOf({ columns }: AnyTable<never>): Field[] {
  return [
    ...columns.map(([name, type, description]) => ({
      name,
      type: isFreeText(type) ? "string" : type,
      description,
    })),
    {
      name: "simulated",
      type: "boolean",
      description:
        "True if simulated people took part, so that the row is not evidence about real ones",
    },
  ];
}
