import { plainDesign, runStudy } from "../support/study";

const question = "What should become of the old station yard?";
export const arm = { name: "arm-marker", facilitator: "none", minutes: 5, rule: "majority" };

/** A study whose groups are played by the test, one after another. */
export async function openTown({ services, owner }, changes = {}) {
  const design = plainDesign({
    title: "Our town",
    topics: [question],
    conditions: [arm],
    ...changes,
  });
  const run = await runStudy(services, owner, design);

  async function meet() {
    const { ids, roomId } = await run.group();
    const state = () => run.rooms.cached(roomId).state;
    const act = async (who, command) => {
      const receipt = await run.rooms.submit(roomId, ids[who] ?? "staff:a", command);
      if (!receipt.ok) throw new Error(`${command.type}: ${receipt.refusal}`);
      return receipt.seq;
    };
    const room = {
      ids,
      id: roomId,
      act,
      state,
      say: (who, text) => act(who, { type: "post", text }),
      raise: (who, text, post) => act(who, { type: "add-option", text, post }),
      back: (who, option, text) => act(who, { type: "set-stance", option, stance: "back", text }),
      object: (who, option, text) =>
        act(who, { type: "set-stance", option, stance: "object", text }),
      async decide(...options) {
        await act(0, { type: "move", options });
        if (!state().decision) await act(1, { type: "vote", motion: state().motion.id, yes: true });
      },
      end: () => act("host", { type: "end" }),
      /** No name is a No. */
      async vote(...choices) {
        await run.pass();
        for (const [who, choice] of choices.entries()) {
          await run.submit(ids[who], null);
          await run.submit(ids[who], {
            ballot_decided: choice ? "Yes" : "No",
            ballot_choice: choice,
          });
        }
      },
    };
    return room;
  }

  /** A group whose members say these things in turn, and then decide on this. */
  async function settle(label, ...posts) {
    const room = await meet();
    room.posts = [];
    for (const [n, text] of posts.entries())
      room.posts.push(await room.say(n % room.ids.length, text));
    room.option = await room.raise(0, label);
    await room.decide(room.option);
    await room.end();
    return room;
  }

  return { run, study: run.study.id, meet, settle };
}

/** A report's words as a reader meets them. */
export const wordsOf = (html) =>
  html
    .replace(/<style>.*?<\/style>|<!--.*?-->/gs, "")
    .replace(/<[^>]+>/g, " ")
    .replace(/\s+/g, " ");
