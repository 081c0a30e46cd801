import { optionAt } from "@/core/room/board";
import type { RoomEvent } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { isReadable, nameOf, personAt, type RoomState } from "@/core/room/state";
import type { BoardAct, Recording } from "@/server/files/transcripts/recording";
import { secondsInto, settingOf } from "@/server/files/transcripts/setting";
import { beginning } from "@/server/rooms/store";
import { briefingOf } from "@/server/studies/screens/briefing";
import type { StudyParts } from "@/server/studies/study";

/** What people did on the board, to the options that were still on it and readable at the close. */
function boardActsIn(room: RoomState, events: RoomEvent[]): BoardAct[] {
  const acts: BoardAct[] = [];
  let motion: { options: number[]; reopens?: boolean } = { options: [] };
  for (const event of events) {
    if (event.type === "motion-opened") motion = event;
    const speaker = personAt(room, event.by)?.name;
    if (!speaker) continue;
    const did = (act: BoardAct["act"], ids: number[]): void => {
      const options = ids.flatMap((id) => optionAt(room, id)?.label ?? []);
      if (options.length === ids.length)
        acts.push({ t: secondsInto(room, event.at), speaker, act, options });
    };
    if (event.type === "option-added") did("add", [event.seq]);
    if (event.type === "stance-set") did(event.stance, [event.option]);
    if (event.type === "motion-voted" && !event.yes) did("decline", []);
    if (event.type === "motion-voted" && event.yes)
      did(motion.reopens ? "reopen" : "confirm", motion.options);
  }
  return acts;
}

/**
 * A room that was held here, as replay takes it: what people said and did, their task, and what
 * their facilitator was given to read. It is absent if nobody posted. Nothing in it is masked.
 */
export async function pastDiscussion(
  parts: Pick<StudyParts, "db" | "rooms">,
  id: string,
): Promise<Recording | undefined> {
  const stored = await parts.rooms.store.read(id, beginning);
  const room = stored && replayLog(stored.events);
  if (!stored || !room?.lastPersonPost) return undefined;
  const messages = room.posts
    .filter(isReadable)
    .filter(({ kind }) => kind === "person")
    .map(({ at, by, text }) => ({
      t: secondsInto(room, at),
      speaker: nameOf(room, by) ?? by,
      text,
    }));
  const { question, language } = room.setup;
  const lasted = secondsInto(room, room.closed?.at ?? room.schedule.endsAt);
  return {
    id,
    topic: question,
    language,
    durationSec: Math.max(lasted, messages.at(-1)?.t ?? 0, 1),
    participants: room.people.map(({ name }) => name),
    messages,
    setting: { ...settingOf(room), ...(await briefingOf(parts, id)) },
    boardActs: boardActsIn(room, stored.events),
  };
}
