import { byStaff, type EventBody, isStaff, type RoomEvent } from "./events";
import { postAt, type RoomState } from "./state";
import { shownText } from "./words";

export type Viewer = "participant" | "staff";

type Fields = { [Body in EventBody as Body["type"]]: readonly (keyof Body | "text")[] };

/** The only fields that reach a participant. A new event type does not compile until it is here. */
const publicFields: Fields = {
  created: ["setup"],
  joined: ["seat", "name", "host", "simulated"],
  "attendance-changed": ["seat", "attendance", "forGood", "moved"],
  "material-read": [],
  started: ["schedule"],
  "lock-set": ["locked"],
  paused: [],
  resumed: ["schedule"],
  extended: ["schedule", "seconds"],
  "phase-changed": ["phase", "reason"],
  "final-call": [],
  closed: ["reason"],
  posted: ["text", "replyTo", "to", "voice", "quotes", "goRound"],
  "go-round-asked": ["hat"],
  "go-round-opened": ["post", "hat", "options", "endsAt"],
  "go-round-answered": ["skips"],
  "go-round-closed": ["reason"],
  reacted: ["post", "emoji", "on", "agent"],
  "post-hidden": ["post", "keeps"],
  "phrase-hidden": ["phrase", "keeps"],
  unhidden: ["target"],
  "post-edited": ["post"],
  reviewed: ["target", "verdict", "keeps"],
  "words-erased": ["seat", "from", "keeps"],
  erased: [],
  "post-released": ["post", "shown"],
  "option-added": ["text", "post", "origin", "raisedBy", "paraphrase"],
  "options-merged": ["option", "into", "carried"],
  "option-renamed": ["text", "option"],
  // An offer's owner fetches it separately, so that nobody else is sent it.
  offered: [],
  "instruction-written": ["text"],
  "option-removed": ["option"],
  "option-restored": ["option"],
  "stance-set": ["text", "option", "stance"],
  "motion-opened": ["options", "reopens"],
  "motion-voted": ["yes"],
  "motion-dropped": ["decisionStands", "overObjection"],
  decided: ["options", "among", "confirmedBy"],
  reopened: ["ideasOnly"],
  "finish-voted": ["yes"],
  "change-proposed": ["change"],
  "change-voted": ["yes"],
  "change-dropped": ["lapsed"],
  "controls-changed": ["change", "madeBy"],
};

const anonymous = (actor: string): string => (isStaff(actor) ? byStaff("") : actor);

function isShown(room: RoomState, seq: number): boolean {
  return shownText(room, seq) !== undefined && !postAt(room, seq)?.withheld;
}

/** Whether an event lets participants read a text that they may never have been sent. */
export function reveals(event: RoomEvent): boolean {
  return event.type === "unhidden" || (event.type === "reviewed" && event.verdict === "clear");
}

/** What a viewer gets of an event, live, on catching up and on first render alike. */
export function view(event: RoomEvent, viewer: Viewer, room: RoomState): RoomEvent {
  // A host may also have a seat, so staff too wait for a go-round's answers.
  if (viewer === "staff" && event.type !== "go-round-answered") return event;
  const { type, seq, at, commandId } = event;
  const seen: Record<string, unknown> = { type, seq, at, by: anonymous(event.by), commandId };
  for (const field of publicFields[type]) seen[field] = event[field as keyof RoomEvent];

  if (event.text !== undefined && !isShown(room, seq)) seen.text = undefined;
  if (event.type === "post-released") {
    const post = postAt(room, event.post);
    seen.text = isShown(room, event.post) ? (post?.template ?? post?.text) : undefined;
  }
  if (event.type === "option-added") seen.raisedBy = anonymous(event.raisedBy);
  if (event.type === "controls-changed") seen.madeBy = event.madeBy.map(anonymous);
  return seen as unknown as RoomEvent;
}
