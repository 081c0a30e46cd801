import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { WordsKind } from "@/core/contract/moderation";
import type { Receipt } from "@/core/contract/protocol";
import type { StaffCommand } from "@/core/room/commands";

export type SendCommand = (input: object) => Promise<Outcome<Receipt>>;

/** Hides one post, option or reason from outside its room's page. */
export async function hideWords(
  send: SendCommand,
  kind: WordsKind,
  { discussion, seq }: { discussion: string; seq: number },
): Promise<Outcome> {
  const command: StaffCommand =
    kind === "post" ? { type: "hide-post", post: seq } : { type: "hide-phrase", phrase: seq };
  const sent = await send({ discussion, command });
  if (!sent.ok) return sent;
  return sent.value.ok ? succeed() : fail("That could not be hidden. Open its room and try there.");
}
