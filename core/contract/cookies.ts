/** Holds the secret from which a browser's seats in invited rooms follow. */
export const deviceCookie = "milliner-device";

/** One for each participant, so that a browser can be in several studies. */
export const participantCookiePrefix = "milliner-p-";
export const participantCookie = (participantId: string): string =>
  participantCookiePrefix + participantId;

/** Held by a browser that has asked a researcher to let it into a study. */
export const requestCookie = "milliner-request";

/** How long a sign-in or a seat lasts in a browser. */
export const cookieMaxAgeSec = 30 * 24 * 3_600;
