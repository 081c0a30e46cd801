import { printedCode } from "@/core/basics/text";
import type { PersonLabel } from "@/core/contract/monitor";
export const labelFields = {
  group: { select: { number: true } },
  identity: { select: { outsideId: true, name: true, seatCode: true } },
} as const;

interface Labelled {
  id: string;
  pseudonym: string | null;
  group: { number: number } | null;
  identity: Record<"outsideId" | "name" | "seatCode", string | null> | null;
}

/** How staff can tell who someone is. Only editors are told who they are outside the study. */
export function personLabel(
  { id, pseudonym, group, identity }: Labelled,
  identify: boolean,
): PersonLabel {
  const { name, outsideId, seatCode } = (identify && identity) || {};
  const seat = seatCode && `seat ${printedCode(seatCode)}`;
  const known = [name, outsideId || seat].filter(Boolean).join(", ");
  return { id, pseudonym: pseudonym ?? undefined, group: group?.number, known: known || undefined };
}
