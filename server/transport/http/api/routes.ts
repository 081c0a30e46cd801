import { comparisonEstimate, pairView } from "@/core/contract/compare";
import * as answers from "./answers";
import { itsValue, type Route, route } from "./route";
import * as schemas from "./schemas";

const { pageOf } = schemas;

/** For what reads a whole study, or calls a model. */
const heavy = { cost: 5 };

/** The fields of a comparison that only the console or the command line gives. */
const notForScripts = { file: undefined, choices: undefined, editing: undefined, pace: undefined };

/** The whole API. A row gives the method and path, the action, a summary, the answer, and any options. */
// biome-ignore format: a row to a line reads as a table
export const routes: Route[] = [
  route("GET /account", "readAccount", "Read whose token this is", itsValue(schemas.account)),
  route("GET /presets", "pagePresets", "List the ready-made designs", itsValue(pageOf(schemas.preset))),

  route("GET /studies", "pageStudies", "List studies, the latest first", itsValue(pageOf(schemas.studyRow))),
  route("POST /studies", "addStudy", "Create a draft from a design or a preset", answers.newStudy, { status: 201 }),
  route("GET /studies/{study}", "summariseStudy", "Read where a study stands", itsValue(schemas.study)),
  route("DELETE /studies/{study}", "deleteStudy", "Delete a study and all its data", answers.done),
  route("GET /studies/{study}/design", "readDesign", "Read the design", itsValue(schemas.design)),
  route("PUT /studies/{study}/design", "saveDesign", "Replace a draft's design", answers.theDesign),
  route("GET /studies/{study}/power", "readSampleSize", "Work out the power, the places needed and the cost", answers.sampleSize, heavy),
  route("GET /studies/{study}/drafts/{document}", "downloadDraft", "Download the preregistration or the data-description", answers.draft),
  route("POST /studies/{study}/preflight", "checkStudy", "Check that a study can be launched", answers.preflight, heavy),
  route("POST /studies/{study}/launch", "launchStudy", "Freeze the design and let people in", answers.theStudy, heavy),
  route("POST /studies/{study}/amendments", "amendStudy", "Change one field of a launched study, and record why", answers.theStudy, { status: 201 }),
  route("POST /studies/{study}/close", "setStudyOpen", "Turn new people away", answers.theStudy, { fixed: { open: false }, operationId: "closeStudy" }),
  route("POST /studies/{study}/reopen", "setStudyOpen", "Let people in again", answers.theStudy, { fixed: { open: true }, operationId: "reopenStudy" }),
  route("POST /studies/{study}/rehearse", "rehearseStudy", "Start a simulated copy, which is done when its status is closed", answers.newStudy, { status: 202, cost: 60, defaults: { participants: 12, dropoutPercent: 0 } }),
  route("GET /studies/{study}/monitor", "readMonitor", "Read the monitor's state", answers.monitor, { defaults: { find: "" } }),
  route("GET /studies/{study}/results", "readResults", "Read the figures of the Results page", itsValue(schemas.results), heavy),
  route("POST /studies/{study}/exclusions", "excludeFromAnalysis", "Exclude a group or a person from the analysis, and record why", answers.exclusion, { status: 201 }),
  route("DELETE /studies/{study}/exclusions/{number}", "includeAgain", "Lift an exclusion, which stays on record", answers.done),
  route("GET /studies/{study}/report", "downloadReport", "Download what the groups concluded", answers.report, heavy),
  route("GET /studies/{study}/discussions", "pageStudyDiscussions", "List a study's discussions", itsValue(pageOf(schemas.discussionRow))),

  route("POST /classes", "createClass", "Create and launch a class", answers.newStudy, { ...heavy, status: 201 }),
  route("POST /studies/{study}/start", "startEveryone", "Start a class on its next question", answers.done),
  route("POST /studies/{study}/end", "endClass", "End a class", answers.done),

  route("GET /discussions", "pageDiscussions", "List your discussions outside any study", itsValue(pageOf(schemas.discussionRow))),
  route("POST /discussions", "createDiscussion", "Open a discussion", answers.newDiscussion, { status: 201 }),
  route("GET /discussions/{discussion}", "readDiscussion", "Read where a discussion stands", answers.discussion),
  route("DELETE /discussions/{discussion}", "deleteDiscussion", "Delete a discussion that is in no study", answers.done),
  route("POST /discussions/{discussion}/commands", "commandDiscussion", "Start, pause, extend or end a discussion, or post in it", answers.receipt),

  ...([["studies", "study", "Study"], ["discussions", "discussion", "Discussion"]] as const).flatMap(([all, one, One]) => [
    route(`GET /${all}/{${one}}/tables`, "listTables", `List a ${one}'s tables and their fields`, answers.tables, { idAs: "dataset", operationId: `list${One}Tables` }),
    route(`GET /${all}/{${one}}/tables/{table}`, "downloadTable", `Download one of a ${one}'s tables`, answers.table, { ...heavy, idAs: "dataset", operationId: `download${One}Table` }),
    route(`GET /${all}/{${one}}/dataset`, "downloadDataset", `Download a ${one}'s whole dataset`, answers.dataset, { ...heavy, idAs: "dataset", operationId: `download${One}Dataset` }),
  ]),

  route("GET /facilitators", "pageFacilitators", "List the presets and the saved versions", itsValue(pageOf(schemas.facilitatorRow))),
  route("POST /facilitators", "saveFacilitator", "Save a new version of a facilitator", answers.newFacilitator, { status: 201, defaults: { settings: {} } }),
  route("GET /facilitators/{facilitator}", "readFacilitator", "Read a facilitator's settings", answers.facilitator, { idAs: "from" }),

  route("GET /comparisons", "pageComparisons", "List comparisons of facilitators, the latest first", itsValue(pageOf(schemas.comparisonRow))),
  route("POST /comparisons/estimate", "estimateComparison", "Estimate what a comparison would cost", itsValue(comparisonEstimate), { ...heavy, fixed: notForScripts }),
  route("POST /comparisons", "startComparison", "Start comparing two facilitators", answers.newComparison, { ...heavy, status: 202, fixed: notForScripts }),
  route("GET /comparisons/{comparison}", "readComparison", "Read a comparison's progress and result", itsValue(schemas.comparison)),
  route("GET /comparisons/{comparison}/discussions/{number}", "readComparedPair", "Read both sides' posts in one discussion, and the judge's reasons", itsValue(pairView)),
  route("POST /comparisons/{comparison}/stop", "stopComparison", "Stop a comparison, and keep what it has judged", answers.done),
  route("POST /comparisons/{comparison}/resume", "resumeComparison", "Go on, and try again what failed", answers.done),
  route("DELETE /comparisons/{comparison}", "deleteComparison", "Delete a comparison", answers.done),
];
