// The results page's figures for `six-hats-trial`, from the export's row-level tables and none of the product's code.

import { discussionFacts, known, mean, sum } from "./recompute-discussion";
import { arms, eachArm, paired, scoreInterval, tInterval } from "./recompute-intervals";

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
    return rows.length > 0 ? [[`What groups ratified (%): ${topic}`, rows]] : [];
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
  const facts = every.filter(({ finished }) => finished);
  const byArm = (rows, combine, fields) =>
    arms.map((arm) =>
      fields.map((field) =>
        combine(rows.filter((row) => row.condition === arm).map((row) => row[field])),
      ),
    );
  const means = (...fields) => byArm(facts, mean, fields);
  const totals = (...fields) => byArm(every, sum, fields);

  const people = table("participants");
  const groupOf = Object.fromEntries(people.map((row) => [row.participant_id, row.group_id]));
  const answers = table("survey_responses")
    .map((row) => ({ ...row, group_id: groupOf[row.participant_id] }))
    .filter((row) => row.complete === "true" && row.group_id);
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
  const outcomes = {
    "Said that they decided (%)": ["said", scoreInterval],
    "Consensus (%)": ["consensus", scoreInterval],
    "Evenness of participation": ["evenness", tInterval],
    "Ratified a decision on the board (%)": ["ratified", scoreInterval],
  };
  const compared = {
    "Said that they decided (points)": "said",
    "Consensus (points)": "consensus",
    "Evenness of participation": "evenness",
    "Ratified a decision on the board (points)": "ratified",
    "Seconds to a ratified decision": "decided",
    "Posts by people": "posts",
    "The facilitator's share of posts (points)": "postShare",
    "Ideas (model-labelled)": "ideas",
  };
  const changedAny = arms.map((arm) =>
    mean(
      facts
        .filter((row) => row.condition === arm && row.controls)
        .map(({ controls }) => 100 * (controls.length > 0)),
    ),
  );

  return {
    ...Object.fromEntries([
      ...Object.entries(outcomes).map(([title, [field, interval]]) => [
        title,
        eachArm(facts, (row) => row[field], interval),
      ]),
      ...Object.entries(compared).map(([title, field]) => [
        `Difference: ${title}`,
        paired(facts, (row) => row[field]),
      ]),
      ...decisions(facts),
      ...design.beforeLobby[0].questions.map(({ name, title, choices }) => [
        title,
        shares([asked(name)], choices),
      ]),
      ...scales.flatMap(({ name, title, choices }) => [
        [title, slices(name).map((rows) => choices.map((choice) => tally(rows, choice)))],
        [`Difference: ${title}`, paired(asked(name), (row) => Number(row.score))],
      ]),
    ]),
    "Did your group reach a decision?": shares(slices("ballot_decided"), ["Yes", "No"]),
    "What did it decide?": slices("ballot_choice").map(({ length }) => length),
    "Private facts shared (%)": eachArm(facts, (row) => mean(row.facts)),
    "Difference: Private facts shared (points)": paired(facts, (row) => mean(row.facts)),
    "Discussions in which each fact was shared (%)": [0, 1].map((fact) =>
      arms.map((arm) =>
        mean(facts.filter((row) => row.condition === arm).map((row) => row.facts[fact])),
      ),
    ),
    "Posts with each code, per discussion": [means("doubts").flat()],
    'Difference: Posts coded "Doubt"': paired(facts, (row) => row.doubts),
    Posts: means("posts", "ownPosts"),
    Words: means("words", "ownWords"),
    "Seconds to a ratified decision": means("decided"),
    "Inequality around an intervention (Gini)": means("before", "after"),
    "The facilitator's share (%)": means("postShare", "wordShare"),
    "Hats and agents by phase": arms.flatMap((arm) =>
      ["divergent", "convergent"].map((phase) => agents.map((agent) => voices(arm, phase, agent))),
    ),
    "Seconds to answer a question": means("wait"),
    "Ideas by origin": means("theirIdeas", "aiIdeas"),
    "Top ideas by origin": means("theirTop", "aiTop"),
    "Chosen options that came from the facilitator (%)": means("fromAi"),
    "Backers gained by an option that the facilitator named": means("backedBefore", "backedAfter"),
    ...(known(changedAny).length > 0 && {
      "Discussions in which the group changed a control (%)": [changedAny],
    }),
    "How discussions ended": totals("finished", "cutShort", "running"),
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
    ].map((ending) => [people.filter(({ status }) => status === ending).length]),
  };
}
