// Who may use each way in. This is written apart from the actions, so that a wrong permission fails.
export const roles = [
  "stranger",
  // A participant in another group, and one who was removed from this one.
  "outsider",
  "removed",
  "participant",
  // Someone with an account and no part in this study.
  "researcher",
  "viewer",
  "editor",
  "owner",
  "admin",
];
const from = (role) => roles.slice(roles.indexOf(role));
const anyone = roles;
const signedIn = from("researcher");
const viewer = from("viewer");
const editor = from("editor");
const owner = from("owner");
const admin = ["admin"];
const participant = ["participant"];
const commandLineOnly = [];

/** By route: who gets in, the address, and the method if it is not GET. */
export const routes = ({
  study,
  room,
  person,
  code,
  invite,
  welcome,
  token,
  picture,
  report,
  hosted,
  comparison,
}) => ({
  "/": [signedIn, "/"],
  "/signin": [anyone, "/signin"],
  "/join": [anyone, "/join"],
  "/join/class": [anyone, "/join/class", "POST"],
  "/api/health": [anyone, "/api/health"],
  "/api/auth/[...nextauth]": [anyone, "/api/auth/csrf"],
  // Each of these holds its own secret in its address.
  "/welcome/[token]": [anyone, welcome],
  "/resume/[token]": [anyone, `/resume/${token}`],
  "/r/[token]": [anyone, `/r/${report}`],
  "/join/[code]": [anyone, `/join/${invite}`],
  "/join/[code]/seat": [anyone, `/join/${invite}/seat`, "POST"],
  "/pictures/[id]": [anyone, picture],
  "/s/[code]": [anyone, `/s/${code}`],
  "/s/[code]/begin": [anyone, `/s/${code}/begin`],
  "/study-frame": [anyone, "/study-frame"],

  "/p/[id]": [participant, `/p/${person}`],
  "/p/[id]/data": [participant, `/p/${person}/data`],
  "/p/[id]/answers": [participant, `/p/${person}/answers`, "POST"],
  "/p/[id]/claim": [participant, `/p/${person}/claim`, "POST"],
  "/p/[id]/leave": [participant, `/p/${person}/leave`, "POST"],
  "/room/[id]": [participant, `/room/${room}`],
  "/console": [signedIn, "/console"],
  "/console/calls": [signedIn, "/console/calls"],
  "/console/flags": [signedIn, "/console/flags"],
  "/console/account": [signedIn, "/console/account"],
  "/console/facilitators": [signedIn, "/console/facilitators"],
  "/console/facilitators/edit": [signedIn, "/console/facilitators/edit?from=six-hats"],
  "/console/facilitators/compare": [signedIn, "/console/facilitators/compare"],
  "/console/facilitators/compare/[id]": [viewer, `/console/facilitators/compare/${comparison}`],
  "/console/facilitators/compare/[id]/judge": [
    editor,
    `/console/facilitators/compare/${comparison}/judge`,
  ],
  "/console/slack": [admin, "/console/slack"],
  "/console/models": [signedIn, "/console/models"],
  "/console/class": [signedIn, "/console/class"],
  "/console/people": [admin, "/console/people"],
  "/console/studies": [signedIn, "/console/studies"],
  "/console/studies/[id]": [viewer, `/console/studies/${study}`],
  ...Object.fromEntries(
    ["design", "plan", "preview", "monitor", "results", "labels", "export", "amendments"].map(
      (tab) => [`/console/studies/[id]/${tab}`, [viewer, `/console/studies/${study}/${tab}`]],
    ),
  ),
  "/console/studies/[id]/report": [viewer, `/console/studies/${study}/report`],
  "/console/studies/[id]/report/file": [viewer, `/console/studies/${study}/report/file`],
  "/console/studies/[id]/class": [viewer, `/console/studies/${hosted}/class`],
  "/wall/[id]/report": [viewer, `/wall/${hosted}/report`],
  "/wall/[id]": [viewer, `/wall/${hosted}`],
  "/console/studies/[id]/seats": [editor, `/console/studies/${study}/seats`],
  "/console/studies/[id]/roster": [editor, `/console/studies/${study}/roster`],
  "/console/studies/[id]/pay": [editor, `/console/studies/${study}/pay`],
  "/console/studies/[id]/files/[name]": [editor, `/console/studies/${study}/files/links.csv`],
  "/console/datasets/[id]": [viewer, `/console/datasets/${study}`],
  "/console/datasets/[id]/review": [editor, `/console/datasets/${study}/review`],
  "/console/discussions/[id]": [viewer, `/console/discussions/${room}`],
  "/console/discussions/[id]/export": [viewer, `/console/discussions/${room}/export`],
  "/console/discussions/[id]/transcript": [viewer, `/console/discussions/${room}/transcript`],
});

const each = (welcome, names) =>
  Object.fromEntries(names.split(" ").map((name) => [name, [welcome]]));

/**
 * By action: who may call it, and any input besides the ids that every call is given.
 * Those that destroy something come last.
 */
export const actionAccess = ({ spareStudies, spareComparisons }) => ({
  ...each(anyone, "checkHealth readWording signIn signOut readInvitation acceptInvitation"),
  ...each(anyone, "readInvite takeSeat readStudyEntrance arrive resume"),
  ...each(anyone, "readCodePage findClass readSeatClaim claimSeat"),
  ...each(participant, "answerOtherBrowser"),
  ...each(editor, "readNameDoubts settleNameDoubt"),
  ...each(signedIn, "readAccount changePassword listModels testModel"),
  ...each(signedIn, "listDiscussions createDiscussion tryItYourself listStudies createStudy"),
  ...each(signedIn, "listFacilitators readFacilitator saveFacilitator tailorFacilitator"),
  ...each(viewer, "readDiscussion watchDiscussion listTurns downloadTranscript readModelRun"),
  ...each(viewer, "readStudyHeading readStudy readDesign previewStudy readMonitor readResults"),
  ...each(viewer, "readExport downloadDataset readLabelling"),
  ...each(editor, "labelIntervention amendStudy"),
  ...each(viewer, "readPlan readSampleSize downloadDraft"),
  ...each(editor, "adoptSampleSize excludeFromAnalysis includeAgain"),
  ...each(viewer, "readAmendments readLastRound"),
  ...each(editor, "startLastRound closeLastRound discardLastRound"),
  ...each(participant, "voteInLastRound"),
  ...each(signedIn, "readClassForm createClass"),
  ...each(viewer, "readClass readWall"),
  ...each(editor, "runClassAgain downloadParticipation"),
  ...each(
    editor,
    "startEveryone advanceRooms extendRooms announceToClass moveParticipant endClass",
  ),
  ...each(editor, "uploadPicture"),
  ...each(anyone, "readPicture"),
  ...each(admin, "readSlack saveSlack testSlack disconnectSlack"),
  ...each(signedIn, "testProgram"),
  ...each(admin, "addProgram moveProgram renewProgramSecret removeProgram"),
  ...each(editor, "commandDiscussion correctIdea reviewText startModelRun setMask"),
  ...each(viewer, "readCitations readReport downloadReport"),
  ...each(editor, "correctCitation regroupOption resetGrouping shareReport"),
  ...each(anyone, "readSharedReport"),
  ...each(commandLineOnly, "exportReport"),
  ...each(editor, "markBallots saveCodebook setGeneralModel"),
  ...each(editor, "readTexts askForMasks setPublication previewFacilitator"),
  ...each(viewer, "previewDraft"),
  ...each(editor, "listQuotes"),
  ...each(editor, "saveDesign downloadDesign checkStudy launchStudy setStudyOpen cloneStudy"),
  ...each(editor, "rehearseStudy readSeatCards addSeats downloadLinks"),
  ...each(editor, "joinDemographics answerAccessRequest closeHelpCall"),
  ...each(
    editor,
    "correctSeat removeSeats readPay makeBatch downloadBatch markBatchPaid voidBatch",
  ),
  ...each(editor, "markWithdrawnPaid connectProlific disconnectProlific createProlificDraft"),
  ...each(editor, "adoptProlificStudy listSubmissions settleSubmissions quoteBatch payBatch"),
  ...each(editor, "answerHelpCall reinstateParticipant setEnding"),
  ...each(viewer, "listHelpCalls"),
  ...each(signedIn, "listNeeds listFlags"),
  ...each(editor, "settleFlag readApprovals letWordsThrough setAutomaticApproval"),
  ...each(signedIn, "previewDesignFile previewTranscript"),
  ...each(editor, "previewRoster previewDemographics readDemographics adjustBonus"),
  ...each(participant, "comeBack markRepliesRead handOver"),
  ...each(owner, "shareStudy takePart renewInvite confirmWithdrawals"),
  ...each(admin, "cancelLink setRole setDisabled removeAccount"),
  ...each(admin, "listAccounts invite resetPassword saveModel removeModel listServerModels"),
  ...each(signedIn, "listTokens createToken revokeToken addStudy"),
  ...each(signedIn, "pageStudies pagePresets pageDiscussions pageFacilitators"),
  ...each(viewer, "summariseStudy pageStudyDiscussions listTables downloadTable"),
  ...each(commandLineOnly, "issueToken replayRecording"),
  ...each(signedIn, "pageComparisons readComparisonForm"),
  estimateComparison: [signedIn, () => ({ study: undefined })],
  startComparison: [signedIn, () => ({ study: undefined })],
  ...each(viewer, "readComparison showComparison readComparedPair"),
  ...each(editor, "stopComparison resumeComparison shareComparison saveComparedDraft"),
  ...each(editor, "readBlindPair judgeBlindPair"),
  ...each(commandLineOnly, "backUp finishRestore exportDataset rehearseDesign"),
  ...each(
    participant,
    "withdrawFromDiscussion readOwnRoom readOwnStep saveAnswers submitStep confirmPresence callResearcher",
  ),
  ...each(editor, "removeParticipant withdrawParticipant"),
  withdraw: [participant],
  deleteComparison: [editor, (role) => ({ comparison: spareComparisons[role] })],
  deleteDiscussion: [owner],
  deleteStudy: [owner, (role) => ({ study: spareStudies[role] })],
});

/** By socket event: its arguments. A viewer may only listen. */
export const socketEvents = {
  sync: [{ epoch: 0, seq: 0 }],
  command: ["an-id", { type: "end" }],
  typing: [],
  offer: [],
};
