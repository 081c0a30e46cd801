import type { Design } from "@/core/study/design";
import { byHost } from "./by-host";
import { byLobby } from "./by-lobby";
import type { Pacing } from "./moment";

/** A design chooses its pacing with `lobby.hosted`, which nothing else reads. */
export const pacingOf = ({ lobby }: Design): Pacing => (lobby.hosted ? byHost : byLobby);
