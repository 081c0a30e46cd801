/** "Participant ID", "participant_id" and "PARTICIPANT-ID" are the same column. */
export function columnKey(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The first of these columns that the header has, or -1. */
export function columnOf(header: string[], names: string[]): number {
  const keys = header.map(columnKey);
  return names.map((name) => keys.indexOf(name)).find((index) => index >= 0) ?? -1;
}
