const tidy = (name: string): string => name.normalize("NFC").replace(/\s+/g, " ").trim();

/** Upper case first, so that "STRASSE" and "Straße" agree. */
const folded = (name: string): string => tidy(name).normalize("NFKC").toUpperCase().toLowerCase();

/**
 * Makes the function that names the speakers of one discussion. "ANA" and "Ana" are one person,
 * who keeps the first spelling. Where there are ids, they decide, and namesakes are numbered.
 */
export function speakerNames(): (name: string, id?: string) => string {
  const names = new Map<string, string>();
  const bearers = new Map<string, number>();
  return (name, id) => {
    const person = folded(id || name);
    const known = names.get(person);
    if (known) return known;
    const count = (bearers.get(folded(name)) ?? 0) + 1;
    const shown = count > 1 ? `${tidy(name)} (${count})` : tidy(name);
    bearers.set(folded(name), count);
    names.set(person, shown);
    return shown;
  };
}
