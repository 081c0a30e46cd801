import { Accounts } from "./auth/accounts";
import { Permissions } from "./auth/permissions";
import { Seats } from "./auth/seats";
import { Sessions } from "./auth/sessions";
import { systemClock } from "./clock";
import type { Config } from "./config";
import { readSecret } from "./data-folder";
import { Coding } from "./datasets/coding";
import { Datasets } from "./datasets/datasets";
import { Privacy } from "./datasets/privacy";
import { resultsOf } from "./datasets/results";
import { Reviews } from "./datasets/reviews";
import type { Database } from "./db/database";
import { RoomLog } from "./db/room-log";
import { Discussions } from "./discussions";
import { Editor } from "./facilitators/editor";
import { Library } from "./facilitators/library";
import { sharedUrl } from "./http/request";
import { languageOf, listLanguages } from "./language";
import { environmentEndpoint } from "./llm/endpoint";
import { Endpoints } from "./llm/endpoints";
import { Attendance } from "./realtime/attendance";
import { Peers } from "./realtime/peers";
import { Presence } from "./realtime/presence";
import { Rehearsals } from "./rehearsal/rehearse";
import { Trial } from "./rehearsal/trial";
import { Rooms } from "./rooms/rooms";
import { Conductor } from "./studies/conductor";
import type { Study, StudyParts } from "./studies/context";
import { Identities } from "./studies/identities";
import { Monitor } from "./studies/monitor";
import { previewStep } from "./studies/preview";
import { Studies } from "./studies/studies";
import { Withdrawals } from "./studies/withdrawals";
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
  const studies = new Studies({ db, library, endpoints, rooms, peers });
  const live: StudyParts = {
    db,
    rooms,
    library,
    isHere: (id) => presence.here(id).length > 0,
    notify: (ids) => {
      if (ids.length > 0) peers.tellAll("moved", ids);
    },
  };
  const monitor = new Monitor(live);
  const privacy = new Privacy(database);

  return {
    ...{ config, database, clock, peers, roomLog, rooms, presence, sessions, endpoints, library },
    attendance: new Attendance(rooms, presence),
    accounts: new Accounts(db, revoke),
    permissions: new Permissions(db),
    seats: new Seats(db, sessions, rooms),
    discussions,
    trial: new Trial({ discussions, rooms, endpoints, presence, peers }),
    editor: new Editor(library, endpoints, rooms),
    ...{ studies, monitor, privacy },
    reviews: new Reviews(database, rooms),
    conductor: new Conductor(live, pool),
    identities: new Identities(db),
    withdrawals: new Withdrawals(live, monitor, config.MILLINER_DATA),
    rehearsals: new Rehearsals({ database, roomLog, library, endpoints, studies }),
    datasets: new Datasets(database, privacy, config.MILLINER_DATA),
    coding: new Coding(database, endpoints, clock),
    resultsOf: (studyId: string) => resultsOf(database, studyId),
    previewStep: (study: Study, step: number) => previewStep(library, study, step),
    languages: { list: listLanguages, of: languageOf },
    sharedUrl: sharedUrl(config),
    newToken,
  };
}
