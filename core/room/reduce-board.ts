import type { RoomEvent } from "./events";
import type { Option, RoomState } from "./state";

/** Applies an event about options or the decision to the reducer's working copy of the room. */
export function reduceBoard(room: RoomState, event: RoomEvent): void {
  const update = (id: number, edit: (option: Option) => Partial<Option>): void => {
    room.options = room.options.map((o) => (o.id === id ? { ...o, ...edit(o) } : o));
  };
  switch (event.type) {
    case "option-added": {
      const { seq: id, at, text: label, post, origin, raisedBy, paraphrase } = event;
      room.phrases.push({
        seq: id,
        by: raisedBy,
        kind: "label",
        text: label,
        source: post,
        paraphrase,
      });
      room.options = [
        ...room.options,
        { id, at, labelSeq: id, label, post, origin, raisedBy, stances: {} },
      ];
      break;
    }
    case "options-merged": {
      const carried = room.options.find((option) => option.id === event.option)?.stances;
      update(event.option, () => ({ mergedInto: event.into }));
      update(event.into, ({ stances }) => ({ stances: { ...carried, ...stances } }));
      room.backingChangedAt = event.at;
      break;
    }
    case "stance-set":
      room.phrases.push({ seq: event.seq, by: event.by, kind: "reason", text: event.text });
      update(event.option, ({ stances: { [event.by]: _earlier, ...others } }) => {
        const { stance, text: reason } = event;
        return {
          stances:
            stance === "none"
              ? others
              : { ...others, [event.by]: { stance, reason, reasonSeq: event.seq } },
        };
      });
      room.backingChangedAt = event.at;
      break;
    case "motion-opened":
      room.motion = { id: event.seq, by: event.by, options: event.options, votes: {} };
      break;
    case "motion-voted":
      room.motion &&= { ...room.motion, votes: { ...room.motion.votes, [event.by]: event.yes } };
      break;
    case "motion-dropped":
      room.motion = room.backingChangedAt = undefined;
      room.declinedAt = event.at;
      break;
    case "decided": {
      const { at, options, among, confirmedBy } = event;
      room.decision = { at, options, among, confirmedBy };
      room.motion = undefined;
      break;
    }
    case "reopened":
      room.decision = room.motion = room.backingChangedAt = undefined;
      room.declinedAt = event.at;
      room.finishers = [];
      break;
    case "finish-voted": {
      const others = room.finishers.filter((seat) => seat !== event.by);
      room.finishers = event.yes ? [...others, event.by] : others;
      break;
    }
  }
}
