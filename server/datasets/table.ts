import type { Cell } from "./csv";

export type FieldType = "string" | "integer" | "number" | "boolean" | "datetime";

/** `text` is a string that people or a model wrote, and is masked. A `datetime` is given in milliseconds. */
export type Column<Row> = [
  name: string,
  type: FieldType | "text",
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

export function cellsOf<Source>(
  { rows, columns }: AnyTable<Source>,
  source: Source,
  mask: (text: string) => string,
  simulated: boolean,
): Cell[][] {
  return rows(source).map((row) => {
    const cells = columns.map(([, type, , of]) => {
      const value = of(row as never);
      if (type === "text" && typeof value === "string") return mask(value);
      return type === "datetime" && value ? new Date(value as number).toISOString() : value;
    });
    cells.push(simulated);
    return cells;
  });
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
      type: type === "text" ? "string" : type,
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
