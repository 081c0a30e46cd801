import {
  chosenOptions,
  isSettling,
  leadingOptions,
  openOptions,
  rankedOptions,
  taking,
  topOptions,
} from "@/core/room/board";
import { type Option, type Person, present, type RoomState } from "@/core/room/state";
import type { DraftPost } from "@/server/facilitation/toolkit/draft";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { latestPeoplePosts, wasCalledInVain } from "@/server/facilitation/toolkit/reading";
import { boardState, quoted } from "./board-words";
import type { Hat } from "./hats";
import type { Move } from "./prompts";

/** Something that the rule engine could say. Its words are under `lines` in the catalogue. */
export interface Line {
  key: string;
  agent: Hat;
  move: Move;
  values?: Record<string, string | number>;
  cites?: number[];
}

export function render(turn: Turn, { key, values, agent, move, cites }: Line): DraftPost {
  const text = turn.language.say(`lines.${key}`, values);
  return { type: "post", engine: "rules", agent, move, text, marks: { cites } };
}

function lines(agent: Hat, move: Move, keys: string[], values?: Line["values"]): Line[] {
  return keys.map((key) => ({ key, agent, move, values }));
}

export function summaryLine({ language, room }: Turn, options: Option[]): Line | undefined {
  const shown = options.filter(({ label }) => label).slice(0, 5);
  if (shown.length === 0) return undefined;
  const bullets = shown.map((option) => `\n- ${quoted(language, [option])}`).join("");
  const asList = room.controls.format === "lists";
  const values = {
    options: asList ? `\n${bullets}` : quoted(language, shown),
    more: options.length - shown.length,
  };
  const cites = shown.flatMap(({ post }) => post ?? []);
  return {
    key: asList ? "summaryList" : room.setup.options ? "summaryFixed" : "summary",
    agent: "blue",
    move: "summarise",
    values,
    cites,
  };
}

/** When everyone has stopped, nobody is the quiet one: the others must have talked on without them. */
function isLeftOut(room: RoomState, { seat, posts }: Person): boolean {
  const latest = latestPeoplePosts(room, posts === 0 ? 1 : 2 * present(room).length);
  return latest.length > 0 && latest.every(({ by }) => by !== seat);
}

/** Words cannot tell that a group has agreed, so this only ever leads to asking it. */
function askIfAgreed({ room, language }: Turn): Line[] {
  const agreeing = latestPeoplePosts(room, 2).some(({ text = "" }) =>
    language.cue("agreement").test(text),
  );
  if (!agreeing || room.motion || room.posts.length < 6) return [];
  return lines("blue", "confirm", ["soundsAgreed1", "soundsAgreed2"], { board: boardState(room) });
}

/** The person who has been silent longest, unless they were invited and have not spoken since. */
function quietPerson({ room, now }: Turn, forMs: number): Person | undefined {
  const lastHeard = (person: Person): number => person.lastPostAt ?? room.startedAt;
  return present(room)
    .filter((person) => now - lastHeard(person) > forMs && !wasCalledInVain(room, person))
    .filter((person) => isLeftOut(room, person))
    .sort((a, b) => lastHeard(a) - lastHeard(b))[0];
}

function drawIn(turn: Turn, forMs: number): Line[] {
  const person = quietPerson(turn, forMs);
  if (!person) return [];
  const keys = isSettling(turn.room) ? ["lean1", "lean2", "lean3"] : ["quiet1", "quiet2", "quiet3"];
  return lines("blue", "draw-in", keys, { name: `@${person.name}` });
}

function oneVoiceDominates({ room }: Turn): boolean {
  const recent = latestPeoplePosts(room, 10);
  const most = Math.max(
    ...present(room).map(({ seat }) => recent.filter((p) => p.by === seat).length),
  );
  return present(room).length > 2 && most >= 7;
}

/** What the room gives a reason to say, most pressing first. */
export function pointedLines(turn: Turn): Line[] {
  const { room, language } = turn;
  if (room.decision) return [];
  const name = (option: Option): string => quoted(language, [option]);
  const ranked = rankedOptions(room).filter(({ label }) => label);
  const [first, second] = ranked;
  const leader = topOptions(room, 1).sure.find(({ label }) => label);
  const found: Line[] = [];

  if (room.motion) {
    const { votes } = room.motion;
    const names = present(room)
      .filter(({ seat }) => votes[seat] === undefined)
      .map((p) => `@${p.name}`);
    const values = { names: language.list(names) };
    return names.length > 0 ? lines("blue", "confirm", ["awaiting1", "awaiting2"], values) : [];
  }
  for (const option of ranked) {
    const objector = present(room).find(({ seat }) => option.stances[seat]?.stance === "object");
    if (!objector || taking(room, option, "back").length === 0) continue;
    const values = { option: name(option), name: `@${objector.name}` };
    found.push(...lines("black", "compare", ["objection"], values));
  }
  if (turn.trigger.kind === "lull") found.push(...askIfAgreed(turn));
  found.push(...drawIn(turn, 120_000));
  if (
    boardState(room) === "empty" &&
    latestPeoplePosts(room, 10).length === 10 &&
    !isSettling(room)
  ) {
    found.push(...lines("blue", "compare", ["fillBoard"]));
  }
  if (oneVoiceDominates(turn)) found.push(...lines("blue", "draw-in", ["goRound"]));

  if (isSettling(room)) {
    if (first && second && ranked.length === 2 && !room.setup.answer) {
      const pair = { first: name(first), second: name(second) };
      found.push(...lines("red", "ask-feelings", ["gutPair"], pair));
      found.push(...lines("white", "compare", ["decidingFact"], pair));
    }
    if (leader) found.push(...lines("black", "probe-risk", ["lastRisk"], { option: name(leader) }));
    else if (
      first &&
      leadingOptions(room).length === 0 &&
      room.setup.board &&
      room.setup.answer !== "ranking"
    )
      found.push(...lines("blue", "compare", ["useBoard"]));
    if (ranked.length > 2 && !room.setup.answer)
      found.push(...lines("red", "ask-feelings", ["gutAll"]));
    return found;
  }
  const summary = !room.setup.options && ranked.length > 2 && summaryLine(turn, openOptions(room));
  if (summary) found.push(summary);
  if (first && !second)
    found.push(...lines("green", "invite-ideas", ["onlyOne"], { option: name(first) }));
  if (first && second) {
    // The questions go to every option alike, or to the one that is leading, so none is favoured.
    if (!room.setup.options) found.push(...lines("yellow", "probe-benefit", ["bestOfOthers"]));
    if (leader) found.push(...lines("black", "probe-risk", ["risk"], { option: name(leader) }));
    found.push(...lines("white", "ask-facts", ["needToKnow"]));
  }
  return found;
}

/** Questions that suit any topic, for when the talk has stopped. */
export function lullLines(turn: Turn): Line[] {
  const { room, language } = turn;
  if (room.decision) {
    const decision = quoted(language, chosenOptions(room));
    const keys = [room.setup.earlyFinish ? "finishNow" : "standing", "nextStep", "anyDoubt"];
    return lines("blue", "refocus", keys, { decision });
  }
  if (!room.lastPersonPost) return lines("blue", "refocus", ["firstWord1", "firstWord2"]);
  if (isSettling(room)) {
    return [
      ...drawIn(turn, 75_000),
      ...lines("blue", "compare", ["standNow", "sameAnswer"]),
      ...lines("red", "ask-feelings", ["liveWith", "howSure"]),
      ...lines("black", "probe-risk", ["inTheWay", "ruleOut"]),
      ...lines("yellow", "probe-benefit", ["commonGround", "bestReason"]),
      ...lines("white", "ask-facts", ["stillUnknown"]),
    ];
  }
  return [
    ...drawIn(turn, 75_000),
    ...lines("green", "invite-ideas", [
      latestPeoplePosts(room, 4).length < 4 ? "firstIdea" : "different",
    ]),
    ...lines("white", "ask-facts", ["criteria"]),
    ...lines("red", "ask-feelings", ["firstReaction"]),
    ...lines("black", "probe-risk", ["overlooked"]),
    ...lines("yellow", "probe-benefit", ["strongest"]),
    ...lines("green", "invite-ideas", ["outsider", "halfFormed"]),
    ...lines("white", "ask-facts", ["assumption"]),
  ];
}
