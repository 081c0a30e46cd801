// The results page's figures for `six-hats-trial`, from the export's row-level tables and none of the product's code.
// `analysis.R` does the same for their intervals.

import { discussionFacts, known, mean, sum } from "./recompute-discussion";

const arms = ["timed", "six-hats"];

/** An outcome's two charts: each arm's groups and their mean, and then the difference. */
function compared(title, rows, of, unit) {
  const measured = rows.filter((row) => of(row) !== null);
  const groupsIn = (some) => [...new Set(some.map((row) => row.group_id))];
  const each = arms.map((arm) => {
    const own = measured.filter(({ condition }) => condition === arm);
    const means = groupsIn(own).map((id) => mean(own.filter((row) => row.group_id === id).map(of)));
    return [means.length, mean(means)];
  });
  const gap = each[0][1] === null || each[1][1] === null ? null : each[1][1] - each[0][1];
  return [
    [unit ? `${title} (%)` : title, each],
    [`Difference: ${title}${unit ? " (points)" : ""}`, [[groupsIn(measured).length, gap]]],
  ];
}

/** For each topic, how often each option was ratified, the commonest first. */
function decisions(facts) {
  return [...new Set(facts.map(({ topic }) => topic))].flatMap((topic) => {
    const held = facts.filter((row) => row.topic === topic && row.chosen);
    const lower = (row) => row.chosen.map((label) => label.toLowerCase());
    const all = held.flatMap(lower);
    const times = (label) => all.filter((each) => each === label).length;
    const rows = [...new Set(all)]
      .sort((a, b) => times(b) - times(a) || a.localeCompare(b))
      .slice(0, 12)
      .map((label) =>
        arms.map((arm) =>
          mean(
            held
              .filter((row) => row.condition === arm)
              .map((row) => 100 * lower(row).includes(label)),
          ),
        ),
      );
    return rows.length > 0 ? [[`What groups decided (%): ${topic}`, rows]] : [];
  });
}

export function recompute(data) {
  const cache = {};
  const table = (name) => {
    cache[name] ??= data.table(name);
    return cache[name];
  };
  const design = JSON.parse(data.text("design.json"));
  const every = table("discussions")
    .filter((row) => row.started_utc || row.close_reason === "dropout")
    .map((row) =>
      discussionFacts(row, (name) =>
        table(name).filter((each) => each.discussion_id === row.discussion_id),
      ),
    );
  const facts = every.filter((row) => row.started_utc);
  const byArm = (rows, combine, fields) =>
    arms.map((arm) =>
      fields.map((field) =>
        combine(rows.filter((row) => row.condition === arm).map((row) => row[field])),
      ),
    );
  const means = (...fields) => byArm(facts, mean, fields);
  const totals = (...fields) => byArm(every, sum, fields);

  const people = table("participants");
  const answers = table("survey_responses").filter(
    (row) => row.complete === "true" && !row.excluded,
  );
  const asked = (name) => answers.filter(({ question }) => question === name);
  const slices = (name) =>
    arms.flatMap((arm) => {
      const own = asked(name).filter(({ condition }) => condition === arm);
      return [own, ...["1", "2"].map((round) => own.filter((row) => row.round === round))];
    });
  const tally = (rows, choice) => rows.filter(({ value }) => value === choice).length;
  const shares = (columns, choices) =>
    choices.map((choice) => columns.map((rows) => (100 * tally(rows, choice)) / rows.length));
  const leftFrom = people
    .filter(({ status, group_id }) => status === "dropped" && group_id)
    .map(({ reached, group_id }) => {
      const { order } = table("groups").find((group) => group.group_id === group_id);
      return order.split(" → ")[/round (\d)/.exec(reached)?.[1] - 1]?.split(":")[0];
    });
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
    mean(
      facts
        .filter((row) => row.condition === arm)
        .map(
          ({ own }) => own.filter((post) => post.phase === phase && post.speaker === agent).length,
        ),
    );
  const outcomes = [
    ["Consensus", (row) => row.consensus ?? 0, "%"],
    ["Consensus among groups with ballots to compare", (row) => row.consensus, "%"],
    ["Decided on the board", (row) => row.ratified, "%"],
    ["Said that they decided", (row) => row.said ?? 0, "%"],
    ["Evenness of participation", (row) => row.evenness],
    ["Posts by people", (row) => row.posts],
    ["Seconds to a decision on the board", (row) => row.decided],
    ["The facilitator's share of posts", (row) => row.postShare, "%"],
    ["Ideas (model-labelled)", (row) => row.ideas],
    ["Private facts shared", (row) => mean(row.facts), "%"],
    ['Posts coded "Doubt"', (row) => row.doubts],
  ];
  const changedAny = arms.map((arm) =>
    mean(
      facts
        .filter((row) => row.condition === arm && row.controls)
        .map(({ controls }) => 100 * (controls.length > 0)),
    ),
  );

  const charts = {
    ...Object.fromEntries([
      ...decisions(facts),
      ...design.beforeLobby[0].questions.map(({ name, title, choices }) => [
        title,
        shares([asked(name)], choices),
      ]),
      ...scales.map(({ name, title, choices }) => [
        title,
        slices(name).map((rows) => choices.map((choice) => tally(rows, choice))),
      ]),
    ]),
    "Did your group reach a decision?": shares(slices("ballot_decided"), ["Yes", "No"]),
    "What did it decide?": slices("ballot_choice").map(({ length }) => length),
    "Discussions in which each fact was shared (%)": [0, 1].map((fact) =>
      arms.map((arm) =>
        mean(facts.filter((row) => row.condition === arm).map((row) => row.facts[fact])),
      ),
    ),
    "Posts with each code, per discussion": [means("doubts").flat()],
    Posts: means("posts", "ownPosts"),
    Words: means("words", "ownWords"),
    "Inequality around an intervention (Gini)": means("before", "after"),
    "The facilitator's share (%)": means("postShare", "wordShare"),
    "Hats and agents by phase": arms.flatMap((arm) =>
      ["divergent", "convergent"].map((phase) => agents.map((agent) => voices(arm, phase, agent))),
    ),
    "Seconds to answer a question": means("wait"),
    "Ideas by origin": means("theirIdeas", "aiIdeas"),
    "Top ideas by origin": means("theirTop", "aiTop"),
    "Chosen options that came from the facilitator (%)": means("fromAi"),
    "Supporters gained by an option that the facilitator named": means(
      "backedBefore",
      "backedAfter",
    ),
    ...(known(changedAny).length > 0 && {
      "Discussions in which the group changed a control (%)": [changedAny],
    }),
    "How discussions ended": totals("finished", "cutShort", "notBegun", "running"),
    Dropouts: arms.map((arm) => [leftFrom.filter((each) => each === arm).length]),
    "Turns without the model": totals("failed", "coveredFailure", "coveredPass"),
    "Other disturbances": totals("interventions", "outage"),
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
    ]
      .map((ending) => [people.filter(({ status }) => status === ending).length])
      .filter(([count]) => count > 0),
  };
  return {
    lead: Object.fromEntries([
      ...outcomes.flatMap(([title, of, unit]) => compared(title, facts, of, unit)),
      ...scales.flatMap(({ name, title }) =>
        compared(title, asked(name), (row) => Number(row.score)),
      ),
    ]),
    // A chart of nothing but zeros is not drawn.
    others: Object.fromEntries(
      Object.entries(charts).filter(([, rows]) => rows.flat().some(Boolean)),
    ),
  };
}
