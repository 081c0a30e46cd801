import { Accounts } from "./auth/accounts";
import { Permissions } from "./auth/permissions";
import { Seats } from "./auth/seats";
import { Sessions } from "./auth/sessions";
import { systemClock } from "./clock";
import type { Config } from "./config";
import { readSecret } from "./data-folder";
import { Datasets } from "./datasets/datasets";
import type { Database } from "./db/database";
import { RoomLog } from "./db/room-log";
import { Discussions } from "./discussions";
import { Editor } from "./facilitators/editor";
import { Library } from "./facilitators/library";
import { sharedUrl } from "./http/request";
import { languageOf, listLanguages } from "./language";
import { environmentEndpoint } from "./llm/endpoint";
import { Endpoints } from "./llm/endpoints";
import { metrics } from "./metrics";
import { Attendance } from "./realtime/attendance";
import { Peers } from "./realtime/peers";
import { Presence } from "./realtime/presence";
import { Trial } from "./rehearsal/trial";
import { Rooms } from "./rooms/rooms";
import { newToken } from "./tokens";

export type Services = ReturnType<typeof createServices>;

/** Builds each service once. Nothing here starts a timer or opens a port. */
export function createServices(config: Config, database: Database) {
  const { db, pool } = database;
  const clock = systemClock;
  const secret = readSecret(config);
  const peers = new Peers();
  const revoke = (): void => peers.tellAll("revoked");

  const roomLog = new RoomLog(pool);
  const rooms = new Rooms(roomLog, clock);
  const presence = new Presence(peers, clock);
  const sessions = new Sessions(database, secret, revoke);
  const endpoints = new Endpoints(db, secret, environmentEndpoint(config));
  const library = new Library(db, endpoints);
  const discussions = new Discussions(db, rooms, library);

  return {
    ...{ config, database, clock, peers, roomLog, rooms, presence, sessions, endpoints, library },
    attendance: new Attendance(rooms, presence),
    accounts: new Accounts(db, revoke),
    permissions: new Permissions(db),
    seats: new Seats(db, sessions, rooms),
    discussions,
    trial: new Trial({ discussions, rooms, endpoints, presence, peers }),
    editor: new Editor(library, endpoints, rooms),
    datasets: new Datasets(db, rooms),
    languages: { list: listLanguages, of: languageOf },
    metrics: metrics.registry,
    sharedUrl: sharedUrl(config),
    newToken,
  };
}
