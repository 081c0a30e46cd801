// One discussion's figures, from the export's row-level tables and none of the product's code.

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const known = (values) => values.filter((value) => value !== null);
export const mean = (values) =>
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

function gini(counts) {
  const sorted = counts.toSorted((a, b) => a - b);
  const n = sorted.length;
  return sum(sorted) > 0
    ? sum(sorted.map((count, i) => (2 * i - n + 1) * count)) / (n * sum(sorted))
    : null;
}

export function discussionFacts(discussion, rowsOf) {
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
  const [ballots, choices] = ["ballot_decided", "ballot_choice"].map((name) =>
    rowsOf("survey_responses")
      .filter((row) => row.question === name && row.complete === "true")
      .map(({ value }) => value),
  );
  const said = ballots.length > 0 ? 100 * ballots.every((value) => value === "Yes") : null;
  const { setup } = JSON.parse(ofType("created")[0].data);
  const coded = discussion.codebook_applied === "true";
  const cited = (code) =>
    coded ? rowsOf("post_codes").filter(({ code_id }) => Number(code_id) === code).length : null;
  const board = discussion.board === "true";
  const covering = turns.filter(
    (turn) => turn.engine === "model" && turn.outcome !== "posted" && turn.post_id,
  );
  const ideasBy = (origin, top) =>
    ideas.filter((idea) => idea.origin === origin && (!top || idea.top === "true")).length;
  return {
    ...discussion,
    own,
    decided,
    said,
    doubts: cited(1),
    facts: [2, 3].map((code) => (coded ? 100 * (cited(code) > 0) : null)),
    consensus: ballots.length > 1 ? said * (new Set(choices).size === 1) : null,
    ratified: board ? 100 * (decided !== null) : null,
    chosen: board
      ? options.filter(({ chosen }) => chosen === "true").map(({ label }) => label)
      : null,
    evenness:
      people.length > 0 ? 1 - (balance(0, Infinity) * seats.length) / (seats.length - 1) : null,
    finished: Number(discussion.close_reason !== "dropout"),
    cutShort: Number(discussion.close_reason === "dropout" && discussion.started_utc !== ""),
    notBegun: Number(!discussion.started_utc),
    running: Number(!discussion.close_reason),
    controls:
      setup.controlAccess === "nobody"
        ? null
        : ofType("controls-changed").flatMap(({ data }) => Object.keys(JSON.parse(data).change)),
    posts: people.length,
    ownPosts: own.length,
    words: wordsOf(people),
    ownWords: wordsOf(own),
    postShare: (100 * own.length) / posts.length,
    wordShare: (100 * wordsOf(own)) / wordsOf(posts),
    before: mean(windows.map(([a]) => a)),
    after: mean(windows.map(([, b]) => b)),
    wait: mean(waits),
    fromAi: mean(
      options
        .filter(({ chosen }) => chosen === "true")
        .map(({ origin }) => 100 * (origin === "ai")),
    ),
    backedBefore: mean(named.map(([a]) => a)),
    backedAfter: mean(named.map(([, b]) => b)),
    ...Object.fromEntries(
      Object.entries({
        ideas: ideas.length,
        theirIdeas: ideasBy("person"),
        aiIdeas: ideasBy("ai"),
        theirTop: ideasBy("person", true),
        aiTop: ideasBy("ai", true),
      }).map(([name, count]) => [name, discussion.ideas_coded === "true" ? count : null]),
    ),
    failed: turns.filter(({ outcome }) => outcome === "failed").length,
    coveredFailure: covering.filter(({ outcome }) => outcome === "failed").length,
    coveredPass: covering.filter(({ outcome }) => outcome !== "failed").length,
    interventions: events.filter(({ actor }) => actor === "researcher").length,
    outage: Number(rowsOf("outages").length > 0),
  };
}
