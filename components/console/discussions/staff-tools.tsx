import { Lock, LockOpen, Pause, Play, Plus, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { StaffCommand } from "@/core/room/commands";
import type { RoomState } from "@/core/room/state";
import { present } from "@/core/room/state";

type Send = (command: StaffCommand) => void;

const locksToo =
  " This also locks the room, so that they cannot come back in another window. To let others in afterwards, renew the link and unlock it.";

function startQuestion(room: RoomState): string | undefined {
  const [here, { expected }] = [present(room).length, room.setup];
  if (here >= expected) return undefined;
  const who =
    here === 0 ? "Nobody is in the room yet" : `Only ${here} of ${expected} people are here`;
  return `${who}. The clock will start, and the others can join until the end. Start now?`;
}

export function StaffTools({
  room,
  byInvite,
  send,
}: {
  room: RoomState;
  byInvite: boolean;
  send: Send;
}): ReactNode {
  const removable = room.people.filter(({ attendance }) => attendance !== "removed");
  const button = (content: ReactNode, command: StaffCommand, question?: string): ReactNode => (
    <button
      type="button"
      className="btn btn-small"
      onClick={() => (!question || confirm(question)) && send(command)}
    >
      {content}
    </button>
  );
  return (
    <>
      {room.status === "waiting" ? (
        button(
          <>
            <Play /> Start now
          </>,
          { type: "start" },
          startQuestion(room),
        )
      ) : (
        <>
          {button(
            room.pausedAt ? (
              <>
                <Play /> Resume
              </>
            ) : (
              <>
                <Pause /> Pause
              </>
            ),
            { type: "pause", paused: !room.pausedAt },
          )}
          {button(
            <>
              <Plus /> 2 minutes
            </>,
            { type: "extend", seconds: 120 },
          )}
        </>
      )}
      {button(
        <>
          <Square /> End
        </>,
        { type: "end" },
        "End this discussion for everyone? It cannot be reopened.",
      )}
      {byInvite &&
        button(
          <>
            {room.locked ? <LockOpen /> : <Lock />} {room.locked ? "Unlock" : "Lock"}
          </>,
          { type: "lock", locked: !room.locked },
        )}
      {removable.length > 0 && (
        <select
          aria-label="Remove a person"
          value=""
          className="btn btn-small"
          onChange={({ target }) => {
            const name = target.selectedOptions[0]?.text;
            if (confirm(`Remove ${name}?${byInvite && !room.setup.inSlack ? locksToo : ""}`))
              send({ type: "remove", seat: target.value });
          }}
        >
          <option value="">Remove…</option>
          {removable.map(({ seat, name }) => (
            <option key={seat} value={seat}>
              {name}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

export function StaffComposer({
  human,
  draft,
  after,
  send,
}: {
  human: boolean;
  draft?: string | null;
  /** The number of the facilitator's last post, which approving a draft must follow. */
  after: number;
  send: Send;
}): ReactNode {
  const [text, setText] = useState("");
  const [fromDraft, setFromDraft] = useState(false);
  const speech = { type: "speak", agent: "facilitator" } as const;
  const submit = (asFacilitator: boolean): void => {
    if (asFacilitator) send({ ...speech, text, fromDraft });
    else send({ type: "announce", text });
    setText("");
    setFromDraft(false);
  };
  return (
    <div className="space-y-2 px-3 pb-3">
      {draft && (
        <div className="flex flex-wrap items-center gap-2 rounded-lg bg-tint p-2 text-sm">
          <p className="words min-w-0 flex-1 basis-48">
            <strong>Draft:</strong> {draft}
          </p>
          <button
            type="button"
            className="btn btn-small"
            onClick={() => send({ ...speech, text: draft, fromDraft: true, after })}
          >
            Approve
          </button>
          <button
            type="button"
            className="btn btn-small"
            onClick={() => {
              setText(draft);
              setFromDraft(true);
            }}
          >
            Edit
          </button>
        </div>
      )}
      <form
        className="flex flex-wrap gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          submit(human);
        }}
      >
        <input
          value={text}
          aria-label="Message to the room"
          placeholder="Message to the room"
          className="input flex-1 basis-40"
          onChange={({ target }) => setText(target.value)}
        />
        {human && (
          <button type="submit" className="btn btn-primary" disabled={!text.trim()}>
            Post as facilitator
          </button>
        )}
        <button
          type={human ? "button" : "submit"}
          className="btn"
          disabled={!text.trim()}
          onClick={human ? () => submit(false) : undefined}
        >
          Announce
        </button>
      </form>
    </div>
  );
}
