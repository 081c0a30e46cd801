import type { Design } from "@/core/study/design";
import { byHost } from "./by-host";
import { byLobby } from "./by-lobby";
import type { Pacing } from "./moment";

/** A design chooses its pacing with `lobby.hosted`. Rules ask the pacing, and never that field. */
export const pacingOf = ({ lobby }: Design): Pacing => (lobby.hosted ? byHost : byLobby);
