/** Holds the secret from which a browser's seats in invited rooms follow. */
export const deviceCookie = "milliner-device";

/** One for each participant, so that a shared lab computer can hold several. */
export const participantCookiePrefix = "milliner-p-";
export const participantCookie = (participantId: string): string =>
  participantCookiePrefix + participantId;
