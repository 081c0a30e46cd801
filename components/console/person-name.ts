import type { PersonLabel } from "@/core/contract/monitor";
export function personName({ pseudonym, group, known }: PersonLabel): string {
  const inStudy = group ? `${pseudonym ?? "Someone"} in group ${group}` : "Someone with no group";
  return known ? `${inStudy} (${known})` : inStudy;
}
