import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Section } from "@/components/ui/page";
import type { StaffCommand } from "@/core/room/commands";
import type { RoomState } from "@/core/room/state";
import { kindOf, strongestBar } from "@/core/room/words";

interface Props {
  room: RoomState;
  send(command: StaffCommand): void;
}

/** Everything that staff have hidden in a room, each with its undoing. */
export function HiddenTexts({ room, send }: Props): ReactNode {
  const hidden = [...room.posts, ...room.phrases]
    .filter((words) => words.text && strongestBar(words) === "hidden")
    .sort((a, b) => a.seq - b.seq);
  if (hidden.length === 0) return null;
  return (
    <Section title="Hidden" hint="Undoing a hide also brings back whatever went with it.">
      <ul aria-label="Hidden" className="divide-y">
        {hidden.map((words) => (
          <li key={words.seq} className="flex items-center gap-2 py-2 text-sm">
            <span className="tag capitalize">{kindOf(words)}</span>
            <bdi className="words line-clamp-2 min-w-0 flex-1">{words.text}</bdi>
            <button
              type="button"
              className="btn btn-small shrink-0"
              onClick={() => send({ type: "unhide", target: words.seq })}
            >
              <Undo2 /> Undo
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
