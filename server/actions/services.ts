import { Accounts } from "@/server/accounts/accounts";
import { Permissions } from "@/server/accounts/permissions";
import { Sessions } from "@/server/accounts/sessions";
import { Coding } from "@/server/analysis/coding";
import { resultsOf } from "@/server/analysis/results";
import { Discussions } from "@/server/discussions/discussions";
import { Datasets } from "@/server/export/datasets";
import { Editor } from "@/server/facilitation/editor";
import { Library } from "@/server/facilitation/library";
import { environmentEndpoint } from "@/server/models/endpoint";
import { Endpoints } from "@/server/models/endpoints";
import { sharedUrl } from "@/server/platform/addresses";
import { systemClock } from "@/server/platform/clock";
import type { Config } from "@/server/platform/config";
import { readSecret } from "@/server/platform/data-folder";
import type { Database } from "@/server/platform/database/database";
import { languageOf, listLanguages } from "@/server/platform/language";
import { Peers } from "@/server/platform/peers";
import { newToken } from "@/server/platform/tokens";
import { Privacy } from "@/server/privacy/mask-rules";
import { Reviews } from "@/server/privacy/reviews";
import { Withdrawals } from "@/server/privacy/withdrawals";
import { Attendance } from "@/server/rooms/attendance";
import { Presence } from "@/server/rooms/presence";
import { RoomLog } from "@/server/rooms/room-log";
import { Rooms } from "@/server/rooms/rooms";
import { Seats } from "@/server/rooms/seats";
import { Rehearsals } from "@/server/simulation/rehearse";
import { Trial } from "@/server/simulation/trial";
import { Conductor } from "@/server/studies/conductor";
import type { Study, StudyParts } from "@/server/studies/context";
import { Identities } from "@/server/studies/identities";
import { Monitor } from "@/server/studies/monitor";
import { previewStep } from "@/server/studies/preview";
import { Studies } from "@/server/studies/studies";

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
