// Who, of the five unwelcome or limited visitors, may use each way in. An admin may use all.
export const visitors = ["stranger", "outsider", "removed", "viewer", "researcher"];
const nobody = [];
const viewer = ["viewer"];
const signedIn = ["viewer", "researcher"];

/** By route: who gets in, the address, and the method if it is not GET. */
export const routes = ({ study, room, person, code, invite, welcome, token }) => ({
  "/": [signedIn, "/"],
  "/signin": [visitors, "/signin"],
  "/icon.svg": [visitors, "/icon.svg"],
  "/api/health": [visitors, "/api/health"],
  "/api/auth/[...nextauth]": [visitors, "/api/auth/csrf"],
  // Each of these holds its own secret in its address.
  "/welcome/[token]": [visitors, welcome],
  "/resume/[token]": [visitors, `/resume/${token}`],
  "/join/[code]": [visitors, `/join/${invite}`],
  "/join/[code]/seat": [visitors, `/join/${invite}/seat`, "POST"],
  "/s/[code]": [visitors, `/s/${code}`],
  "/s/[code]/begin": [visitors, `/s/${code}/begin`],

  "/p/[id]": [nobody, `/p/${person}`],
  "/room/[id]": [nobody, `/room/${room}`],
  "/console": [signedIn, "/console"],
  "/console/account": [signedIn, "/console/account"],
  "/console/facilitators": [signedIn, "/console/facilitators"],
  "/console/facilitators/edit": [signedIn, "/console/facilitators/edit?from=six-hats"],
  "/console/models": [signedIn, "/console/models"],
  "/console/people": [nobody, "/console/people"],
  "/console/studies": [signedIn, "/console/studies"],
  "/console/studies/[id]": [viewer, `/console/studies/${study}`],
  ...Object.fromEntries(
    ["design", "preview", "monitor", "results", "export"].map((tab) => [
      `/console/studies/[id]/${tab}`,
      [viewer, `/console/studies/${study}/${tab}`],
    ]),
  ),
  "/console/studies/[id]/seats": [nobody, `/console/studies/${study}/seats`],
  "/console/studies/[id]/files/[name]": [nobody, `/console/studies/${study}/files/links.csv`],
  "/console/datasets/[id]": [viewer, `/console/datasets/${study}`],
  "/console/discussions/[id]": [viewer, `/console/discussions/${room}`],
  "/console/discussions/[id]/export": [viewer, `/console/discussions/${room}/export`],
  "/console/discussions/[id]/transcript": [viewer, `/console/discussions/${room}/transcript`],
});

/** By server action: who may call it, and its arguments. Those that destroy something come last. */
export const actions = ({ study, room, person }) => ({
  acceptInvitation: [visitors, "mistyped", {}],
  changePassword: [signedIn, { current: "wrong" }],
  createDiscussion: [signedIn, {}],
  tryItYourself: [signedIn],
  createStudy: [signedIn, "yes-and"],
  saveFacilitator: [signedIn, {}],
  tailorFacilitator: [signedIn, {}, ""],
  testModel: [signedIn],
  previewFacilitator: [viewer, {}, "none", room],
  turnsAfter: [viewer, room, 0],
  saveModel: [nobody, {}],
  removeModel: [nobody, "any"],
  invite: [nobody, { role: "admin" }],
  resetPassword: [nobody, "host@example.org"],
  takePart: [nobody, room],
  setMask: [nobody, study, true, { text: "Anything" }],
  settlePost: [nobody, room, 1, true],
  joinDemographics: [nobody, study, null],
  codeNextIdeas: [nobody, study],
  correctIdea: [nobody, room, { label: "An idea", postSeq: 1 }],
  saveDesign: [nobody, study, {}],
  checkStudy: [nobody, study],
  launchStudy: [nobody, study],
  setStudyOpen: [nobody, study, false],
  cloneStudy: [nobody, study],
  rehearseStudy: [nobody, study, {}],
  shareStudy: [nobody, study, { email: "nobody@example.org", access: "edit" }],
  addSeats: [nobody, study, { count: 1 }],
  answerRequest: [nobody, study, "key", true],
  closeCall: [nobody, study, "call"],
  confirmPresence: [nobody, person],
  saveAnswers: [nobody, person, 0, {}],
  submitStep: [nobody, person, 0, true],
  callResearcher: [nobody, person, "Help"],
  removeParticipant: [nobody, study, person],
  withdrawParticipant: [nobody, study, person],
  withdraw: [nobody, person],
  deleteDiscussion: [nobody, room],
  deleteStudy: [nobody, study],
});

/** By socket event: its arguments. A viewer may listen, and nobody else of the five may connect. */
export const socketEvents = {
  sync: [{ epoch: 0, seq: 0 }],
  command: ["an-id", { type: "end" }],
  typing: [],
};
