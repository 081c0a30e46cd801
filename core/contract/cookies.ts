/** Holds the secret from which a browser's seats in invited rooms follow. */
export const deviceCookie = "milliner-device";

/** Kept under an invite link's own path. It names the room, for someone seated who comes back after the link was renewed. */
export const joinedCookie = "milliner-joined";

/** One for each participant, so that a browser can be in several studies. */
export const participantCookiePrefix = "milliner-p-";
export const participantCookie = (participantId: string): string =>
  participantCookiePrefix + participantId;

/** Held by a browser that has asked a researcher to let it into a study. */
export const requestCookie = "milliner-request";

/** How long a sign-in or a seat lasts in a browser. */
export const cookieMaxAgeSec = 30 * 24 * 3_600;

/** How a seat's cookie is kept, given the scheme by which the visitor came. */
export function cookieRules(scheme: unknown, path = "/") {
  const secure = scheme === "https";
  return { httpOnly: true, sameSite: "lax", path, secure, maxAge: cookieMaxAgeSec } as const;
}
