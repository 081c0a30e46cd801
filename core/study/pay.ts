import type { Design } from "./design";
import type { Ending } from "./survey";
export function codeFor({ recruit: { codes } }: Design, ending: string): string | undefined {
  const byEnding: Partial<Record<Ending, string>> = {
    completed: codes.completed,
    "group-ended": codes.completed,
    "no-consent": codes.noConsent,
    "screened-out": codes.screenedOut,
    "no-group": codes.noGroup,
    removed: codes.removed || codes.screenedOut,
  };
  return byEnding[ending as Ending] || undefined;
}

export function returnUrl(
  design: Design,
  ending: Ending,
  outsideId?: string | null,
): string | undefined {
  const { source, creditUrl } = design.recruit;
  const code = codeFor(design, ending);
  if (source === "prolific" && code)
    return `https://app.prolific.com/submissions/complete?cc=${code}`;
  const earned = ["completed", "group-ended", "no-group"].includes(ending);
  if (source !== "sona" || !creditUrl || !outsideId || !earned) return undefined;
  const url = new URL(creditUrl);
  url.searchParams.set("survey_code", outsideId);
  return url.href;
}

type Instant = { valueOf(): number };

export function opensAt({ lobby }: Design): number {
  // biome-ignore lint/style/noRestrictedGlobals: parsing a time reads no clock
  return lobby.opensAt ? Date.parse(lobby.opensAt) : 0;
}

/** When this person's wait for a group began to count. */
export function waitingSince(design: Design, { lobbyAt }: { lobbyAt: Instant | null }): number {
  return Math.max(Number(lobbyAt), opensAt(design));
}

/** The wait that is paid for: until they were last seen in the lobby. */
export function waitedMs(
  person: { lobbyAt: Instant | null } & { seenAt: Instant | null },
  design: Design,
): number {
  return person.seenAt ? Math.max(0, Number(person.seenAt) - waitingSince(design, person)) : 0;
}

/** What someone is owed for waiting, in hundredths of the study's currency. */
export function waitPayCents(waitedMs: number, { recruit }: Design): number {
  return Math.round((recruit.waitPayPerHour * waitedMs) / 36_000);
}

/** A design without its completion codes and SONA's address, with which a reader could claim pay. */
export function withoutClaimsToPay({
  recruit: { codes: _codes, creditUrl: _url, ...recruit },
  ...design
}: Design) {
  return { ...design, recruit };
}
