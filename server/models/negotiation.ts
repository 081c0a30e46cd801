import { type Call, type Option, optionsFor } from "./chat-request";
import type { CallResult } from "./completion";
import type { Endpoint } from "./endpoint";
import type { Habits, Refusal } from "./habits";

/** Words in an error that point at an option. They set the order of trying, and prove nothing. */
const hints: [option: RegExp, said: RegExp][] = [
  [/^temperature/, /temperature/i],
  [/^store/, /\bstore\b/],
  [/reasoning$/, /reasoning|thinking/i],
  [/^json/, /response_format|json[_ ](schema|object|mode)|structured|grammar/i],
  [/^system/, /system (role|message|prompt)|developer instruction|must alternate/i],
  [/^(long-replies|usual-cap)/, /max_(completion_)?tokens/],
];

function hintedAt(options: Option[], said = ""): Option | undefined {
  return hints.flatMap(([name, words]) =>
    words.test(said) ? options.filter((option) => name.test(option)) : [],
  )[0];
}

/**
 * Finds a form of one call that the server accepts, by leaving out one option after another. Some
 * of those may have been innocent, so each later call tries one suspect again. A refused request is
 * not billed, so the search costs only time.
 */
export class Negotiation {
  /** The suspect that this call tries again. */
  readonly retried?: Option;
  private readonly refused: Set<string>;
  private readonly leftOut: Option[] = [];
  private previous?: CallResult;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly habits: Habits,
    private readonly request: Pick<Call, "schema" | "temperature" | "maxTokens">,
  ) {
    const known = Object.keys(habits.refused) as Option[];
    const without = (option?: Option): Set<string> => new Set(known.filter((o) => o !== option));
    this.retried = known.find(
      (option) =>
        habits.refused[option] === "suspected" && this.options(without(option)).includes(option),
    );
    this.refused = without(this.retried);
  }

  options(refused = this.refused): Option[] {
    const { thinkingTokens } = this.habits;
    return optionsFor(this.endpoint, { ...this.request, thinkingTokens }, refused);
  }

  /** Leaves something out after a refusal. If nothing is left, returns the failure to report. */
  concede(result: CallResult): CallResult | undefined {
    const culprits = this.culprits(result);
    if (culprits.length === 0) {
      this.habits.lastSearchFailed = result.fault === "rejected";
      return this.mostTelling(result);
    }
    for (const option of culprits) this.refused.add(option);
    this.leftOut.push(...culprits);
    this.previous = result;
    return undefined;
  }

  /** Keeps what was found out, once the server has accepted the call. */
  async settle(): Promise<void> {
    const { habits, leftOut, retried } = this;
    habits.lastSearchFailed = false;
    const findings: Record<string, Refusal | undefined> = {};
    for (const option of leftOut) findings[option] = habits.refused[option] ?? "suspected";
    if (retried && !leftOut.includes(retried)) findings[retried] = undefined;
    else if (retried && leftOut.length === 1) findings[retried] = "confirmed";
    if (Object.keys(findings).length > 0) await habits.learn(findings);
  }

  private culprits({ fault, errorBody }: CallResult): Option[] {
    const possible = this.options().filter(
      (option) => (option === "address-as-given") === (fault === "not-found"),
    );
    if (this.retried && possible.includes(this.retried)) return [this.retried];
    if (this.habits.lastSearchFailed && possible.length > 1) return possible.slice(0, -1);
    const hinted = hintedAt(possible, errorBody);
    return hinted ? [hinted] : possible.slice(0, 1);
  }

  /** Another name for the cap, or another address, is a guess that can add an error of its own. */
  private mostTelling(last: CallResult): CallResult {
    const guessed = ["usual-cap", "address-as-given"].includes(this.leftOut.at(-1) ?? "");
    const aboutModel = last.detail?.includes(this.endpoint.model);
    return guessed && !aboutModel ? (this.previous ?? last) : last;
  }
}
