import { nameOf, speakerOf } from "@/core/state";
import type { Db } from "../db/database";
import type { Rooms } from "../rooms/rooms";
import { csvFile } from "./csv";

export class Datasets {
  constructor(
    private readonly db: Db,
    private readonly rooms: Rooms,
  ) {}

  /** One discussion's posts, whole and unmasked, for its host. */
  async transcript(roomId: string): Promise<string | undefined> {
    const room = (await this.rooms.refresh(roomId))?.state;
    if (!room) return undefined;
    const simulated = room.people.some((person) => person.simulated);
    const roles = { person: "participant", facilitator: "facilitator", announcement: "researcher" };
    const header = [
      "post",
      "time_utc",
      "elapsed_sec",
      "speaker",
      "role",
      "hat",
      "engine",
      "reply_to",
      "withheld",
      "simulated",
      "text",
    ];
    const rows = room.posts.map((post) => [
      post.seq,
      new Date(post.at).toISOString(),
      room.startedAt ? (post.at - room.startedAt) / 1000 : null,
      nameOf(room, speakerOf(post)) ?? "Researcher",
      roles[post.kind],
      post.voice?.agent,
      post.voice?.engine,
      post.replyTo,
      post.withheld,
      simulated,
      post.text,
    ]);
    return csvFile(header, rows);
  }
}
