import type { WaitingRoom } from "@/core/contract/moderation";
import type { RoomState } from "@/core/room/state";
import { looksAbusive } from "@/server/moderation/word-list";
import { Approvals, type Quoted, quotedAt } from "@/server/studies/class/approvals";
import type { Findings } from "./findings";
import type { Item, Remark, RoomOutcome } from "./room-outcome";

/** Keeps out of a shared report those words of one room that the host has not let through, and lists them. */
export class Screen {
  private readonly asked: Quoted[] = [];

  constructor(
    private readonly roomId: string,
    private readonly room: RoomState,
    private readonly approvals: Approvals,
  ) {}

  passes(seq: number): boolean {
    if (this.approvals === Approvals.notNeeded) return true;
    const words = quotedAt(this.roomId, this.room, seq);
    return words !== undefined && this.allows(words);
  }

  /** A decision stays, since it is counted even while its wording is withheld. */
  outcome(whole: RoomOutcome): RoomOutcome {
    const kept = (remarks: Remark[]): Remark[] => remarks.filter(({ seq }) => this.passes(seq));
    const waits = (remarks: Remark[]): boolean => kept(remarks).length < remarks.length;
    const items = whole.items.flatMap((item): Item[] => {
      const named = this.mayName(item);
      const shown = {
        ...item,
        reasons: kept(item.reasons),
        objections: kept(item.objections),
        fromChat: kept(item.fromChat),
        waiting: {
          for: waits([...item.reasons, ...item.fromChat]),
          against: waits(item.objections),
        },
      };
      if (named) return [shown];
      const wording = `\n${item.roomId} ${item.id}`;
      return item.chosen ? [{ ...shown, label: undefined, wording }] : [];
    });
    return { ...whole, items };
  }

  /** All that it has kept out so far. */
  waiting(): WaitingRoom["words"] {
    return this.approvals.waiting(this.asked);
  }

  private mayName({ roomId, id, label, fixed }: Item): boolean {
    if (label === undefined) return true;
    if (this.room.setup.board) return this.passes(Number(id));
    const suspect = looksAbusive(label, this.room.setup.question);
    return this.allows({ roomId, item: id, kind: "ballot", text: label, fixed, suspect });
  }

  private allows(words: Quoted): boolean {
    this.asked.push(words);
    return this.approvals.allow(words);
  }
}

/** A model's claim puts the posts that it cites in its own words, so it waits for every one of them. */
export function approvedClaims(findings: Findings, waiting: WaitingRoom[]): Findings {
  const held = new Set(
    waiting.flatMap(({ discussion, words }) => words.map(({ item }) => `${discussion} ${item}`)),
  );
  const claims = findings.claims.filter(({ evidence }) =>
    evidence.every(({ roomId, post }) => !held.has(`${roomId} ${post}`)),
  );
  return { ...findings, claims };
}
