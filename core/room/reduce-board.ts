import type { RoomEvent } from "./events";
import { resolveWords } from "./reduce-words";
import { expectedIn, type Option, present, type RoomState } from "./state";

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
        { id, at, labelSeq: id, label, post, origin, raisedBy, addedBy: event.by, stances: {} },
      ];
      break;
    }
    case "options-merged": {
      const taken = room.options.find((option) => option.id === event.option)?.stances ?? {};
      const carried = Object.entries(taken).filter(([seat]) => event.carried.includes(seat));
      update(event.option, () => ({ mergedInto: event.into }));
      update(event.into, ({ stances }) => ({
        stances: { ...Object.fromEntries(carried), ...stances },
      }));
      room.backingChangedAt = event.at;
      break;
    }
    case "option-renamed": {
      const source = room.options.find((option) => option.id === event.option)?.post;
      room.phrases.push({ seq: event.seq, by: event.by, kind: "label", text: event.text, source });
      update(event.option, (option) => renamed(option, event));
      resolveWords(room);
      break;
    }
    case "offered": {
      const { seq, seat, post, option, words } = event;
      room.offers = [...room.offers, { seq, seat, post, option, words }];
      break;
    }
    case "option-removed":
      update(event.option, () => ({ removedBy: event.by }));
      break;
    case "option-restored":
      update(event.option, () => ({ mergedInto: undefined, removedBy: undefined }));
      break;
    case "stance-set":
      room.phrases.push({
        seq: event.seq,
        by: event.by,
        kind: "reason",
        text: event.text,
        option: event.option,
      });
      update(event.option, ({ stances, earlier }) => {
        const { stance, text: reason } = event;
        const others = without(stances, event.by);
        return {
          earlier: earlier && without(earlier, event.by),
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
      if (event.reopens) room.motion.reopens = true;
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
      if (room.decision) room.finishers = [];
      const expected = expectedIn(room);
      room.decision = { at, options, among, confirmedBy, there: present(room).length, expected };
      room.motion = undefined;
      break;
    }
    case "reopened":
      room.decision = room.motion = room.backingChangedAt = undefined;
      room.declinedAt = event.at;
      if (!event.ideasOnly) room.finishers = [];
      break;
    case "finish-voted": {
      const others = room.finishers.filter((seat) => seat !== event.by);
      room.finishers = event.yes ? [...others, event.by] : others;
      break;
    }
  }
}

function without<T>(bySeat: Record<string, T>, seat: string): Record<string, T> {
  const { [seat]: _left, ...others } = bySeat;
  return others;
}

/** The option after a rename. Other people's stances stay with the wording that they were taken on. */
function renamed(option: Option, { seq, by }: RoomEvent): Partial<Option> {
  const { stances, labelSeq, renames = [] } = option;
  const left = Object.entries(without(stances, by)).map(([seat, { stance, reasonSeq }]) => [
    seat,
    { stance, reasonSeq, labelSeq },
  ]);
  return {
    labelSeq: seq,
    renames: [...renames, seq],
    stances: stances[by] ? { [by]: stances[by] } : {},
    earlier: { ...option.earlier, ...Object.fromEntries(left) },
  };
}
