import { limits } from "@/core/basics/limits";

const longest = limits.roomMinutes * 60;
/** After this long with no post, what follows is another conversation. */
const silenceSec = 30 * 60;

/** The index of the post that follows the longest silence in the second half of a room's time. */
function quietestCut(times: number[], from: number): number {
  const start = times[from] as number;
  let [cut, quietest] = [from + 1, -1];
  for (let at = from + 1; at < times.length && (times[at - 1] as number) <= start + longest; at++) {
    const gap = (times[at] as number) - (times[at - 1] as number);
    if ((times[at] as number) > start + longest / 2 && gap >= quietest) [cut, quietest] = [at, gap];
  }
  return cut;
}

/**
 * Posts that span more than a room can last, as several discussions that each start at 0. They
 * part at every half hour of silence, and talk that is still too long parts where it is quietest.
 */
export function splitAtSilences<Post extends { t: number }>(given: Post[]): Post[][] {
  if (given.every(({ t }) => t <= longest)) return [given];
  const posts = given.toSorted((a, b) => a.t - b.t);
  const times = posts.map(({ t }) => t);
  const starts = [0];
  for (let at = 1; at < times.length; at++) {
    const [time, from] = [times[at] as number, starts.at(-1) as number];
    if (time - (times[at - 1] as number) >= silenceSec) starts.push(at);
    else if (time - (times[from] as number) > longest) starts.push(quietestCut(times, from));
  }
  return starts.map((from, index) =>
    posts.slice(from, starts[index + 1]).map((post) => ({
      ...post,
      t: Math.round((post.t - (times[from] as number)) * 1000) / 1000,
    })),
  );
}
