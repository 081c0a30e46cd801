import type { LastRound } from "./last-round";
import type { CatchUp } from "./protocol";
import type { CurrentStep, HelpMessage } from "./screens";

/** All that a participant's page shows. It reaches their browser as JSON. */
export interface OwnPage {
  id: string;
  currentStep: CurrentStep;
  room?: CatchUp;
  /** Their personal link, which holds their key. */
  link: string;
  help: HelpMessage[];
  lastRound?: LastRound;
  /** The other browsers that want their seat in a class, or have it. */
  otherBrowsers: { key: string; code: string; entered: boolean }[];
}

/** The id of the element in which a newcomer's `OwnPage` comes with the frame that everyone shares. */
export const ownPageElement = "own-page";
