// Estimates and their intervals for `six-hats-trial`, with none of the product's code.

import { known, mean, sum } from "./recompute-discussion";

export const arms = ["timed", "six-hats"];

/** qt(0.975, df) in R, for 4 to 9 degrees of freedom. */
const tQuantile = {
  4: 2.776445105,
  5: 2.570581836,
  6: 2.446911851,
  7: 2.364624252,
  8: 2.306004135,
  9: 2.262157163,
};

export function tInterval(values) {
  const [centre, n] = [mean(values), values.length];
  const squares = sum(values.map((value) => (value - centre) ** 2));
  const margin = tQuantile[n - 1] * Math.sqrt(squares / (n - 1) / n);
  return margin > 1e-9 ? [centre - margin, centre + margin] : [];
}

/** The rates at which a score test just rejects: the roots of a quadratic. */
export function scoreInterval(values) {
  const [p, k] = [mean(values) / 100, 3.841458820694124 / values.length];
  const [a, b, c] = [1 + k, -2 * p - k, p * p];
  return [-1, 1].map((sign) => (100 * (-b + sign * Math.sqrt(b * b - 4 * a * c))) / (2 * a));
}

const estimate = (values, interval = tInterval) => [
  values.length,
  mean(values),
  ...(values.length >= 5 ? interval(values) : []),
];

function groupMeans(rows, of) {
  return [...new Set(rows.map((row) => row.group_id))].map((group) =>
    arms.map((arm) =>
      mean(rows.filter((row) => row.group_id === group && row.condition === arm).map(of)),
    ),
  );
}

export const paired = (rows, of) => [
  estimate(
    groupMeans(rows, of)
      .filter((pair) => !pair.includes(null))
      .map(([a, b]) => b - a),
  ),
];

export const eachArm = (rows, of, interval) =>
  arms.map((_, arm) => estimate(known(groupMeans(rows, of).map((pair) => pair[arm])), interval));
