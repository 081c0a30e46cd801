// The results page's figures for `six-hats-trial`, from the export's row-level tables and none of the product's code.

const sum = (values) => values.reduce((a, b) => a + b, 0);
const known = (values) => values.filter((value) => value !== null);
const mean = (values) =>
  known(values).length > 0 ? sum(known(values)) / known(values).length : null;
const time = (row) => Number(row.elapsed_sec);
const wordsOf = (rows) =>
  sum(
    rows.map(
      ({ text }) =>
        [...new Intl.Segmenter("en", { granularity: "word" }).segment(text)].filter(
          (s) => s.isWordLike,
        ).length,
    ),
  );

/** qt(0.975, df) in R, for 4 to 9 degrees of freedom. */
const tQuantile = {
  4: 2.776445105,
  5: 2.570581836,
  6: 2.446911851,
  7: 2.364624252,
  8: 2.306004135,
  9: 2.262157163,
};

function gini(counts) {
  const sorted = counts.toSorted((a, b) => a - b);
  const n = sorted.length;
  return sum(sorted) > 0
    ? sum(sorted.map((count, i) => (2 * i - n + 1) * count)) / (n * sum(sorted))
    : null;
}

function discussionFacts(discussion, rowsOf) {
  const [posts, events, turns, options, stances, ideas] = [
    "posts",
    "events",
    "facilitator_turns",
    "options",
    "stances",
    "ideas",
  ].map(rowsOf);
  const people = posts.filter(({ role }) => role === "participant");
  const own = posts.filter(({ role }) => role === "facilitator");
  const ofType = (wanted) => events.filter(({ type }) => type === wanted);
  const seats = ofType("joined").map(({ data }) => JSON.parse(data).seat);
  const balance = (from, to) =>
    gini(
      seats.map(
        (seat) =>
          people.filter(
            (post) => post.participant_id === seat && time(post) >= from && time(post) < to,
          ).length,
      ),
    );
  const windows = own
    .filter(({ trigger }) => !/opening|closing|mention/.test(trigger))
    .map((post) => [balance(time(post) - 120, time(post)), balance(time(post), time(post) + 120)])
    .filter((pair) => !pair.includes(null));
  const decided = ofType("decided").map(time).at(-1) ?? null;
  const gained = (option, from) =>
    stances.filter(
      (row) => row.option_id === option.option_id && time(row) >= from && time(row) < from + 60,
    ).length;
  const named = own
    .filter(
      (post) =>
        post.move !== "confirm" && post.trigger !== "closing" && time(post) < (decided ?? Infinity),
    )
    .flatMap((post) =>
      options
        .filter(
          (option) =>
            option.post_id === post.post_id ||
            (Number(option.option_id) < post.post_id &&
              post.text.toLowerCase().includes(option.label.toLowerCase())),
        )
        .map((option) => [gained(option, time(post) - 60), gained(option, time(post))]),
    );
  const waits = people
    .filter(({ addressed }) => /blue|facilitator/.test(addressed))
    .flatMap((question) => {
      const answer = own.find(
        (post) => post.trigger === "mention" && Number(post.reply_to) >= question.post_id,
      );
      return answer ? time(answer) - time(question) : [];
    });
  const ballots = rowsOf("survey_responses").filter(
    (row) => row.question === "ballot_decided" && row.complete === "true",
  );
  const covering = turns.filter(
    (turn) => turn.engine === "model" && turn.outcome !== "posted" && turn.post_id,
  );
  const ideasBy = (origin, top) =>
    ideas.filter((idea) => idea.origin === origin && (!top || idea.top === "true")).length;
  return {
    ...{ ...discussion, own, decided, one: 1, none: 0 },
    consensus: ballots.length > 0 ? 100 * ballots.every(({ value }) => value === "Yes") : null,
    ...{
      posts: people.length,
      ownPosts: own.length,
      words: wordsOf(people),
      ownWords: wordsOf(own),
    },
    postShare: (100 * own.length) / posts.length,
    wordShare: (100 * wordsOf(own)) / wordsOf(posts),
    ...{
      gini: balance(0, Infinity),
      before: mean(windows.map(([a]) => a)),
      after: mean(windows.map(([, b]) => b)),
    },
    wait: mean(waits),
    fromAi: mean(
      options
        .filter(({ chosen }) => chosen === "true")
        .map(({ origin }) => 100 * (origin === "ai")),
    ),
    ...{ backedBefore: mean(named.map(([a]) => a)), backedAfter: mean(named.map(([, b]) => b)) },
    ...{
      ideas: ideas.length,
      theirIdeas: ideasBy("person"),
      aiIdeas: ideasBy("ai"),
      theirTop: ideasBy("person", true),
      aiTop: ideasBy("ai", true),
    },
    failed: turns.filter(({ outcome }) => outcome === "failed").length,
    coveredFailure: covering.filter(({ outcome }) => outcome === "failed").length,
    coveredPass: covering.filter(({ outcome }) => outcome !== "failed").length,
    changes: ofType("controls-changed").length,
    interventions: events.filter(({ actor }) => actor === "researcher").length,
    dropouts: 3 - ofType("joined").length + ofType("attendance-changed").length,
    outage: Number(rowsOf("outages").length > 0),
  };
}

function paired(rows, of) {
  const groupMean = (group, arm) =>
    mean(rows.filter((row) => row.group_id === group && row.condition === arm).map(of));
  const groups = [...new Set(rows.map((row) => row.group_id))].map((group) => [
    groupMean(group, "six-hats"),
    groupMean(group, "timed"),
  ]);
  const gaps = groups.filter((pair) => !pair.includes(null)).map(([a, b]) => a - b);
  const centre = mean(gaps);
  const margin =
    tQuantile[gaps.length - 1] *
    Math.sqrt(sum(gaps.map((gap) => (gap - centre) ** 2)) / (gaps.length - 1) / gaps.length);
  return [margin > 1e-9 ? { mean: centre, low: centre - margin, high: centre + margin } : null];
}

export function recompute(data) {
  const cache = {};
  const table = (name) => {
    cache[name] ??= data.table(name);
    return cache[name];
  };
  const design = JSON.parse(data.text("design.json"));
  const arms = ["timed", "six-hats"];
  const facts = table("discussions")
    .filter((row) => row.started_utc && row.close_reason !== "dropout")
    .map((row) =>
      discussionFacts(row, (name) =>
        table(name).filter((each) => each.discussion_id === row.discussion_id),
      ),
    );
  const byArm = (combine, ...fields) =>
    arms.map((arm) =>
      fields.map((field) =>
        combine(facts.filter((row) => row.condition === arm).map((row) => row[field])),
      ),
    );

  const people = table("participants");
  const groupOf = Object.fromEntries(people.map((row) => [row.participant_id, row.group_id]));
  const answers = table("survey_responses")
    .map((row) => ({ ...row, group_id: groupOf[row.participant_id] }))
    .filter((row) => row.complete === "true" && row.group_id);
  const tally = (name, choice, arm = "") =>
    answers.filter((row) => row.question === name && row.value === choice && row.condition === arm)
      .length;
  const scales = design.afterEachRound[0].questions;
  const steps = [
    "Consent",
    "About you",
    "What happens next",
    "Lobby",
    ...[1, 2].flatMap((round) =>
      ["Discussion", "How did it end?", "About this discussion"].map(
        (name) => `${name} (round ${round})`,
      ),
    ),
    "Finished",
  ];
  const agents = [...new Set(facts.flatMap(({ own }) => own.map(({ speaker }) => speaker)))].sort();
  const voices = (arm, phase, agent) =>
    facts
      .filter((row) => row.condition === arm)
      .flatMap(({ own }) => own)
      .filter((post) => post.phase === phase && post.speaker === agent).length;
  const compared = {
    "Consensus rate (points)": "consensus",
    "Seconds to a ratified decision": "decided",
    "Posts by people": "posts",
    "Inequality of participation (Gini)": "gini",
    "The facilitator's share of posts (points)": "postShare",
    Ideas: "ideas",
  };

  return {
    ...Object.fromEntries(
      design.beforeLobby[0].questions.map(({ name, title, choices }) => [
        title,
        choices.map((choice) => [tally(name, choice)]),
      ]),
    ),
    ...Object.fromEntries(
      scales.map(({ name, title, choices }) => [
        title,
        arms.map((arm) => choices.map((choice) => tally(name, choice, arm))),
      ]),
    ),
    Discussions: byArm(sum, "one"),
    "Consensus rate (%)": byArm(mean, "consensus"),
    Posts: byArm(sum, "posts", "ownPosts"),
    Words: byArm(sum, "words", "ownWords"),
    "Seconds to a ratified decision": byArm(mean, "decided"),
    "Inequality of participation (Gini)": byArm(mean, "gini", "before", "after"),
    "The facilitator's share (%)": byArm(mean, "postShare", "wordShare"),
    "Hats and agents by phase": arms.flatMap((arm) =>
      ["divergent", "convergent"].map((phase) => agents.map((agent) => voices(arm, phase, agent))),
    ),
    "Seconds to answer a question": byArm(mean, "wait"),
    "Ideas by origin": byArm(sum, "theirIdeas", "aiIdeas"),
    "Top ideas by origin": byArm(sum, "theirTop", "aiTop"),
    "Chosen options that came from the AI (%)": byArm(mean, "fromAi"),
    "Backers gained by an option that the facilitator named": byArm(
      mean,
      "backedBefore",
      "backedAfter",
    ),
    "Turns without the model": byArm(sum, "failed", "coveredFailure", "coveredPass"),
    "Other disturbances": byArm(sum, "changes", "interventions", "dropouts", "outage"),
    ...Object.fromEntries(
      scales.map(({ name, title }) => [
        `Difference: ${title}`,
        paired(
          answers.filter((row) => row.question === name),
          (row) => Number(row.score),
        ),
      ]),
    ),
    ...Object.fromEntries(
      Object.entries(compared).map(([title, field]) => [
        `Difference: ${title}`,
        paired(facts, (row) => row[field]),
      ]),
    ),
    "People who got as far as each step": steps.map((_, index) => [
      people.filter(({ reached }) => steps.indexOf(reached) >= index).length,
    ]),
    "How it ended for them": [
      "active",
      "completed",
      "no-consent",
      "screened-out",
      "failed-check",
      "no-group",
      "group-ended",
      "left-behind",
      "dropped",
      "removed",
      "withdrawn",
    ].map((ending) => [people.filter(({ status }) => status === ending).length]),
  };
}
