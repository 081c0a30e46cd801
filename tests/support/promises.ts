import { words } from "@/core/basics/text";

/**
 * The promises of `six-hats` that a discussion broke, judged only from what was posted and when.
 * `people` holds { t, asks } and `own` the facilitator's posts as replay writes them. `goRounds` has when each began and ended.
 */
export function brokenPromises({ people, own, size, durationSec, decided = false, goRounds = [] }) {
  const broken = [];
  const check = (held, promise, t) => held || broken.push(`${promise} at ${t}`);
  const first = (trigger) => own.find((post) => post.trigger === trigger);
  const near = (post, t) => post && Math.abs(post.t - t) <= 1;

  check(first("opening")?.t <= 5, "opens", 0);
  check(
    decided || first("phase")?.t <= durationSec / 2 + 1,
    "announces convergence",
    durationSec / 2,
  );
  check(near(first("final-call"), durationSec * 0.85), "final call", durationSec * 0.85);
  check(
    own.at(-1)?.trigger === "closing" && own.at(-1).t <= durationSec + 10,
    "closes",
    durationSec,
  );

  for (const [index, { t, asks }] of [{ t: 0 }, ...people].entries()) {
    const next = people[index]?.t ?? durationSec;
    const within = (from, to, test) =>
      own.some((post) => post.t >= from && post.t <= to && test(post));
    const isAnswering = goRounds.some(([from, to]) => from <= t + 90 && to >= t);
    if (next - t > 90 && !isAnswering) {
      check(
        within(t, t + 90, (post) => post.trigger === "lull" || post.t >= t + 29),
        "nudges a lull",
        t,
      );
    }
    if (asks)
      check(
        within(t, t + 15, (post) => post.trigger === "mention"),
        "answers",
        t,
      );
  }

  let [ticks, urgents] = [0, 0];
  for (const [index, post] of own.entries()) {
    const { t, trigger, move, text, phase, urgent } = post;
    const widens = move === "invite-ideas" || move === "offer-idea";
    check(
      !(widens && phase === "convergent" && trigger !== "mention"),
      "no ideas once converging",
      t,
    );
    if (!["tick", "lull", "post"].includes(trigger)) continue;
    const previous = own[index - 1]?.t ?? 0;
    check(t - previous >= (urgent ? 20 : 60) - 1e-6, "keeps its distance", t);
    check(words(text).length <= (move === "summarise" ? 80 : 35), "is brief", t);
    check(!own.slice(0, index).some((earlier) => earlier.text === text), "never repeats", t);
    const lately = people.filter((each) => each.t > t - 59.9 && each.t < t).length;
    check(move !== "invite-ideas" || lately < 3, "lets ideas flow", t);
    if (trigger === "lull") continue;
    ticks++;
    if (urgent) {
      check(
        ++urgents <=
          (t >= durationSec * 0.85 ? 3 : 2) + people.filter((each) => each.t <= t).length / 16,
        "keeps to its allowance",
        t,
      );
      continue;
    }
    check(
      people.filter((each) => each.t >= previous && each.t <= t).length >= size,
      "leaves room",
      t,
    );
    check(
      ticks / (ticks + people.filter((each) => each.t <= t).length) < 0.15,
      "keeps a small share",
      t,
    );
  }
  return broken;
}
