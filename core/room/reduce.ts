import { isStaff, type RoomEvent } from "./events";
import { reduceBoard } from "./reduce-board";
import { reduceGoRound, updateGoRound } from "./reduce-go-round";
import { reduceWords, resolveWords } from "./reduce-words";
import { inRateWindow, type Person, type Post, postAt, postIndex, type RoomState } from "./state";
import { shownText, withQuotes } from "./words";

const noticed = new Set<RoomEvent["type"]>([
  "attendance-changed",
  "paused",
  "resumed",
  "extended",
  "phase-changed",
  "motion-opened",
  "motion-dropped",
  "decided",
  "reopened",
  "controls-changed",
  "lock-set",
  "go-round-asked",
  "go-round-closed",
  "option-renamed",
  "option-removed",
  "option-restored",
]);

function isNoticed(room: RoomState, event: RoomEvent): boolean {
  if (event.type === "joined") return room.status === "running";
  if (event.type === "option-added") return event.origin === "elsewhere";
  // The notice says that no stance has moved.
  if (event.type === "options-merged") return event.carried.length === 0;
  if (event.type === "change-dropped") return Boolean(event.lapsed);
  return noticed.has(event.type);
}

/** Folds a log, from its first event, into the room's state. */
export function replayLog(events: readonly RoomEvent[]): RoomState {
  const [first] = events;
  if (first?.type !== "created") throw new Error("A room's log must begin with its creation");
  const empty: RoomState = {
    seq: first.seq,
    setup: first.setup,
    status: "waiting",
    people: [],
    posts: [],
    phrases: [],
    offers: [],
    goRounds: [],
    lastBarSeq: 0,
    notices: [],
    startedAt: 0,
    runningSince: 0,
    schedule: { convergesAt: 0, finalCallAt: 0, endsAt: 0 },
    phase: "divergent",
    lastQuestionSeq: 0,
    options: [],
    finishers: [],
    controls: first.setup.controls,
    quietUntil: 0,
  };
  return reduce(empty, events.slice(1));
}

/** Leaves `state` untouched. The posts and phrases are copied once, however many events there are. */
export function reduce(state: RoomState, events: readonly RoomEvent[]): RoomState {
  if (events.length === 0) return state;
  const room = { ...state, posts: state.posts.slice(), phrases: state.phrases.slice() };
  for (const event of events) {
    room.seq = event.seq;
    if (isNoticed(room, event)) room.notices = [...room.notices, event];
    updatePerson(room, event.by, (person) => afterAct(person, event));
    apply(room, event);
  }
  return room;
}

function apply(room: RoomState, event: RoomEvent): void {
  switch (event.type) {
    case "joined": {
      const { seat, name, place, host = false, simulated = false } = event;
      const acts = { from: 0, count: 0 };
      room.people = [
        ...room.people,
        {
          seat,
          name,
          place,
          host,
          simulated,
          attendance: "in",
          posts: 0,
          lastPostAt: undefined,
          acts,
        },
      ];
      break;
    }
    case "attendance-changed":
      updatePerson(room, event.seat, () => ({
        attendance: event.attendance,
        leftForGood: event.forGood,
        moved: event.moved,
      }));
      break;
    case "material-read":
      updatePerson(room, event.by, () => ({ hasRead: true }));
      break;
    case "started":
    case "resumed":
      room.status = "running";
      updateGoRound(room, ({ endsAt }) => ({ endsAt: endsAt + event.at - (room.pausedAt ?? 0) }));
      room.pausedAt = undefined;
      room.runningSince = event.at;
      room.schedule = event.schedule;
      if (event.type === "started") room.startedAt = event.at;
      break;
    case "extended":
      room.schedule = event.schedule;
      if (event.schedule.finalCallAt > event.at) room.finalCall = undefined;
      break;
    case "lock-set":
      room.locked = event.locked;
      break;
    case "paused":
      room.pausedAt = event.at;
      break;
    case "phase-changed":
      room.phase = event.phase;
      room.phaseChange = { seq: event.seq, at: event.at, reason: event.reason };
      break;
    case "final-call":
      room.finalCall = event.seq;
      break;
    case "closed":
      room.status = "closed";
      room.closed = { at: event.at, reason: event.reason };
      room.pausedAt = room.motion = room.proposal = undefined;
      break;
    case "posted":
      addPost(room, event);
      break;
    case "go-round-asked":
    case "go-round-opened":
    case "go-round-answered":
    case "go-round-closed":
      reduceGoRound(room, event);
      break;
    case "reacted":
      updatePost(room, event.post, ({ reactions }) => {
        const who = event.agent ?? event.by;
        const others = reactions?.[event.emoji]?.filter((id) => id !== who) ?? [];
        return { reactions: { ...reactions, [event.emoji]: event.on ? [...others, who] : others } };
      });
      break;
    case "post-hidden":
    case "phrase-hidden":
    case "unhidden":
    case "post-edited":
    case "reviewed":
    case "words-erased":
      reduceWords(room, event);
      break;
    case "post-released":
      // A participant's copy of the log gets the text only now.
      updatePost(room, event.post, ({ text, template, quotes }) => ({
        withheld: event.shown ? undefined : { why: "declined" },
        ...(quotes ? { template: event.text ?? template } : { text: event.text ?? text }),
      }));
      resolveWords(room);
      break;
    case "instruction-written":
      room.phrases.push({ seq: event.seq, by: event.by, kind: "instruction", text: event.text });
      break;
    case "change-proposed":
      room.proposal = {
        id: event.seq,
        at: event.at,
        by: event.by,
        change: event.change,
        votes: {},
      };
      break;
    case "change-voted":
      room.proposal &&= {
        ...room.proposal,
        votes: { ...room.proposal.votes, [event.by]: event.yes },
      };
      break;
    case "change-dropped":
      room.proposal = undefined;
      break;
    case "controls-changed": {
      const { pauseMinutes, ...lasting } = event.change;
      room.controls = { ...room.controls, ...lasting };
      if (pauseMinutes !== undefined) room.quietUntil = event.at + pauseMinutes * 60_000;
      room.proposal = undefined;
      break;
    }
    default:
      reduceBoard(room, event);
  }
}

function addPost(room: RoomState, event: RoomEvent & { type: "posted" }): void {
  const { seq, at, by, text, replyTo, to, voice, cause, quotes, goRound } = event;
  const kind = voice ? "facilitator" : isStaff(by) ? "announcement" : "person";
  const withheld = voice?.held ? ({ why: "held" } as const) : undefined;
  const post: Post = { seq, at, by, kind, text, replyTo, to, voice, cause, withheld };
  if (goRound) post.goRound = goRound;
  if (quotes) {
    Object.assign(post, { quotes, template: text });
    post.text = withQuotes(post, (of) => shownText(room, of));
  }
  room.posts.push(post);
  if (kind === "facilitator") room.lastFacilitatorPost = post;
  if (kind !== "person") return;
  room.lastPersonPost = post;
  if (to && room.setup.agents.some((agent) => to.includes(agent.id))) room.lastQuestionSeq = seq;
}

function afterAct(person: Person, { at, type }: RoomEvent): Partial<Person> {
  const { acts, posts } = person;
  const next = inRateWindow(person, at)
    ? { from: acts.from, count: acts.count + 1 }
    : { from: at, count: 1 };
  return type === "posted" ? { acts: next, posts: posts + 1, lastPostAt: at } : { acts: next };
}

function updatePerson(room: RoomState, seat: string, edit: (p: Person) => Partial<Person>): void {
  const index = room.people.findIndex((person) => person.seat === seat);
  const person = room.people[index];
  if (person) room.people = room.people.with(index, { ...person, ...edit(person) });
}

function updatePost(room: RoomState, seq: number, edit: (post: Post) => Partial<Post>): void {
  const post = postAt(room, seq);
  if (post) room.posts[postIndex(room, seq)] = { ...post, ...edit(post) };
}
