import { setImmediate } from "node:timers/promises";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { Datasets } from "@/server/export/datasets";
import type { Recording } from "@/server/files/transcripts/recording";
import { Masker } from "@/server/privacy/masks/masker";
import type { MaskRules } from "@/server/privacy/masks/rules";
import { readRoom } from "@/server/rooms/reader";
import type { StudyParts } from "@/server/studies/study";
import { pastDiscussion } from "../past-discussion";
import { callingNobodyByName } from "./blind";

export interface RoomTalk {
  /** Absent if nobody's post is left. */
  recording?: Recording;
  /** The room's epoch from before it was read. An erasure changes it. */
  epoch?: number;
}

const postsAtOnce = 50;

async function masked(recording: Recording, { mask }: Masker): Promise<Recording> {
  const { topic, setting, boardActs } = recording;
  const messages: Recording["messages"] = [];
  for (const each of recording.messages)
    if (messages.push({ ...each, text: mask(each.text) }) % postsAtOnce === 0) await setImmediate();
  return {
    ...recording,
    topic: mask(topic),
    messages,
    boardActs: boardActs?.map((act) => ({ ...act, options: act.options.map(mask) })),
    setting: setting && {
      ...setting,
      options: setting.options?.map(mask),
      material: setting.material && mask(setting.material),
      brief: setting.brief && mask(setting.brief),
    },
  };
}

/** A study's discussions as a comparison may use them: masked, and with only what a dataset would hold. */
export class StudyTalk {
  constructor(
    private readonly parts: Pick<StudyParts, "db" | "rooms">,
    private readonly datasets: Datasets,
    private readonly maskRules: MaskRules,
  ) {}

  /** The discussions that have ended, in which someone posted. */
  list(studyId: string): Promise<{ roomId: string; name: string }[]> {
    return this.parts.db.$queryRaw`
      SELECT rooms.id AS "roomId", 'Group ' || number || ', round ' || round AS name
      FROM rooms JOIN groups ON groups.id = "groupId"
      WHERE rooms."studyId" = ${studyId} AND rooms.status = 'closed' AND EXISTS (
        SELECT FROM room_events e JOIN participants ON participants.id = e.by
        WHERE e."roomId" = rooms.id AND type = 'posted' AND text IS NOT NULL)
      ORDER BY number, round`;
  }

  /** Reading is refused while the room may still hold the words of someone who has withdrawn. */
  async read(roomId: string, name: string): Promise<Outcome<RoomTalk>> {
    const ready = await this.datasets.ready(roomId);
    if (!ready.ok) return ready;
    const scope = ready.value;
    const epoch = scope.rooms[0]?.epoch;
    const past = await pastDiscussion(this.parts, roomId);
    const room = await readRoom(this.parts.rooms, roomId);
    if (!past || !room) return succeed({ epoch });
    const screenedOut = room.people.filter(({ seat }) => scope.screenedOut.has(seat));
    const stays = ({ speaker }: { speaker: string }): boolean =>
      !screenedOut.some((person) => person.name === speaker);
    const kept = {
      ...past,
      id: name,
      messages: past.messages.filter(stays),
      boardActs: past.boardActs?.filter(stays),
    };
    const recording = await masked(kept, new Masker(await this.maskRules.known(scope)));
    return succeed({ epoch, recording: callingNobodyByName(recording, room.setup.agents) });
  }
}
