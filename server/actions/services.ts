import { Accounts } from "@/server/accounts/accounts";
import { ApiTokens } from "@/server/accounts/api-tokens";
import { AuditLog } from "@/server/accounts/audit-log";
import { Sessions } from "@/server/accounts/sessions";
import { Staff } from "@/server/accounts/staff";
import { Coding } from "@/server/analysis/coding";
import { Labelling } from "@/server/analysis/labelling";
import { ModelJobs } from "@/server/analysis/model-jobs";
import { Discussions } from "@/server/discussions/discussions";
import { SlackApp } from "@/server/discussions/slack-app";
import { Datasets } from "@/server/export/datasets";
import { TextReview } from "@/server/export/text-review";
import { Editor } from "@/server/facilitation/editor";
import { Library } from "@/server/facilitation/library";
import { Pictures } from "@/server/files/pictures";
import { LastRounds } from "@/server/last-round/last-rounds";
import { environmentEndpoint } from "@/server/models/endpoint";
import { Endpoints } from "@/server/models/endpoints";
import { Flags } from "@/server/moderation/flags";
import { type Clock, systemClock } from "@/server/platform/clock";
import type { Config } from "@/server/platform/config";
import { readSecret } from "@/server/platform/data-folder";
import type { Database } from "@/server/platform/database/database";
import { serverOutages } from "@/server/platform/database/uptime";
import { Jobs } from "@/server/platform/jobs";
import { KeySafe } from "@/server/platform/key-safe";
import { Locks } from "@/server/platform/locks";
import { Peers } from "@/server/platform/peers";
import { Receipts } from "@/server/platform/receipts";
import { MaskRules } from "@/server/privacy/masks/rules";
import { Reviews } from "@/server/privacy/reviews";
import { WithdrawalLists } from "@/server/privacy/withdrawal-lists";
import { Withdrawals } from "@/server/privacy/withdrawals";
import { Reports } from "@/server/report/reports";
import { SharedReports } from "@/server/report/shared-reports";
import { AttendanceKeeper } from "@/server/rooms/attendance";
import { Outlines } from "@/server/rooms/outlines";
import { Presence } from "@/server/rooms/presence";
import { RoomLog } from "@/server/rooms/room-log";
import { Rooms } from "@/server/rooms/rooms";
import { Seats } from "@/server/rooms/seats";
import { Comparisons } from "@/server/simulation/compare/comparisons";
import { BlindJudging } from "@/server/simulation/compare/people";
import { ComparisonReports } from "@/server/simulation/compare/reports";
import { StudyTalk } from "@/server/simulation/compare/study-talk";
import { FacilitatorPreviews } from "@/server/simulation/facilitator-preview";
import { Rehearsals } from "@/server/simulation/rehearse";
import { Trial } from "@/server/simulation/trial";
import { ClassCodes } from "@/server/studies/class/class-codes";
import { SeatMoves } from "@/server/studies/class/seat-moves";
import { Walls } from "@/server/studies/class/wall";
import { Amendments } from "@/server/studies/design/amendments";
import { Studies } from "@/server/studies/design/studies";
import { Identities } from "@/server/studies/enrolment/identities";
import { LabSeats } from "@/server/studies/enrolment/lab-seats";
import { Interventions } from "@/server/studies/lifecycle/interventions";
import { Ledger } from "@/server/studies/pay/ledger";
import { Prolific } from "@/server/studies/pay/prolific";
import { ProlificBonuses } from "@/server/studies/pay/prolific-bonuses";
import { Conductor } from "@/server/studies/running/conductor";
import { Monitor } from "@/server/studies/running/monitor";
import { Sharing } from "@/server/studies/sharing";
import type { StudyParts } from "@/server/studies/study";

export type Services = ReturnType<typeof createServices>;

/** Builds, once, each service that actions and sockets work with. Nothing here starts a timer or opens a port. */
export function createServices(config: Config, database: Database, clock: Clock = systemClock) {
  const { db, pool } = database;
  const secret = readSecret(config);
  const keys = new KeySafe(secret);
  const peers = new Peers();
  const locks = new Locks(database);
  const jobs = new Jobs(db, locks);
  const revoke = (): void => peers.tellAll("revoked");

  const roomLog = new RoomLog(pool);
  const rooms = new Rooms(roomLog, clock, (room) => !room.inRehearsal);
  const presence = new Presence(peers, clock);
  const outlines = new Outlines(rooms, roomLog, peers);
  const sessions = new Sessions(database, secret, revoke);
  const endpoints = new Endpoints(db, keys, environmentEndpoint(config));
  const library = new Library(db, endpoints);
  const editor = new Editor(library, endpoints, clock);
  const pictures = new Pictures(db);
  const discussions = new Discussions(db, rooms, library, editor, pictures);
  const studies = new Studies({ config, db, library, endpoints, rooms, pictures });
  const live: StudyParts = {
    db,
    rooms,
    outlines,
    library,
    isHere: (id) => presence.here(id).length > 0,
    partingOf: (id) => presence.partingOf(id),
    serverOutages: (tx) => serverOutages(tx, clock.now()),
    notify: (ids) => {
      if (ids.length > 0) peers.tellAll("moved", ids);
    },
  };
  const conductor = new Conductor(live, pool);
  const monitor = new Monitor(live);
  const interventions = new Interventions(live, conductor.lifecycle);
  const ledger = new Ledger(db, clock);
  const prolific = new Prolific(db, keys, ledger, config.PROLIFIC_API_URL);
  const maskRules = new MaskRules(db);
  const withdrawalLists = new WithdrawalLists(database, config.MILLINER_DATA);
  const withdrawals = new Withdrawals(
    database,
    live,
    conductor.lifecycle,
    interventions,
    withdrawalLists,
    jobs,
  );
  const modelJobs = new ModelJobs(db, jobs, endpoints, clock);
  const datasets = new Datasets(database, maskRules, withdrawals, config.MILLINER_DATA);
  const reports = new Reports(database, datasets, maskRules, clock, modelJobs);
  const studyTalk = new StudyTalk(live, datasets, maskRules);
  const comparisonReports = new ComparisonReports(db, studyTalk);

  return {
    config,
    database,
    db,
    clock,
    peers,
    roomLog,
    rooms,
    outlines,
    presence,
    sessions,
    endpoints,
    library,
    discussions,
    studies,
    sharing: new Sharing(db, peers),
    monitor,
    maskRules,
    accounts: new Accounts(db, revoke),
    staff: new Staff(db, revoke),
    apiTokens: new ApiTokens(db),
    auditLog: new AuditLog(db),
    seats: new Seats(db, sessions, rooms),
    attendance: new AttendanceKeeper(rooms, presence),
    pictures,
    editor,
    conductor,
    interventions,
    ledger,
    prolific,
    locks,
    slackApp: new SlackApp(db, keys, config, secret, peers),
    prolificBonuses: new ProlificBonuses(db, prolific, ledger),
    amendments: new Amendments({ db, library, endpoints, pictures }),
    flags: new Flags(db, rooms),
    studyParts: live,
    walls: new Walls(live),
    classCodes: new ClassCodes(database, clock),
    seatMoves: new SeatMoves(live, (seat) => peers.tellAll("revoked", seat)),
    labSeats: new LabSeats(db),
    identities: new Identities(db),
    reviews: new Reviews(database, rooms, jobs),
    withdrawals,
    withdrawalLists,
    coding: new Coding(database, clock, modelJobs),
    jobs,
    modelJobs,
    receipts: new Receipts(db, locks, secret),
    sharedReports: new SharedReports(db, reports),
    labelling: new Labelling(database, maskRules),
    datasets,
    reports,
    lastRounds: new LastRounds(database, reports, maskRules, peers),
    textReview: new TextReview(database, maskRules),
    trial: new Trial({ discussions, rooms, endpoints, presence, peers }),
    comparisons: new Comparisons(db, jobs, library, endpoints, studyTalk),
    comparisonReports,
    blindJudging: new BlindJudging(db, comparisonReports),
    previews: new FacilitatorPreviews(library, endpoints, live),
    rehearsals: new Rehearsals({ database, roomLog, library, endpoints, studies }),
  };
}
