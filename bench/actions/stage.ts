import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "next-auth/jwt";
import { participantCookie } from "@/core/contract/cookies";
import { byClock, byStaff } from "@/core/room/events";
import type { ActionName, InputOf, Perform, ValueOf } from "@/server/actions";
import { type Caller, operatorAt } from "@/server/actions/action";
import type { Services } from "@/server/actions/services";
import { discussionForm } from "@/server/discussions/discussions";
import { readSecret } from "@/server/platform/data-folder";
import { orStop } from "@/server/platform/fault";
import { seconds, type Timing } from "../run";
import { host } from "../site";

export const visitor = (cookies = ""): Caller => ({ cookies, origin: "https://lab.example.org" });

export interface Person {
  participant: string;
  token: string;
  caller: Caller;
}

/** Calls actions one after another, and times each while a live room posts without a pause. */
export class Stage {
  /** For an action that is called more than once, the worst of its calls. */
  readonly timings = new Map<ActionName, Timing>();
  readonly operator: Caller;

  private constructor(
    readonly services: Services,
    private readonly perform: Perform,
    readonly people: number,
    private readonly owner: { id: string; caller: Caller },
    private readonly liveRoom: string,
  ) {
    this.operator = operatorAt(services.config);
  }

  static async open(
    services: Services,
    perform: Perform,
    ownerId: string,
    people: number,
  ): Promise<Stage> {
    const { rooms, discussions, sessions } = services;
    const form = discussionForm.parse({ question: "Live", facilitator: "none", minutes: 240 });
    const live = orStop(await discussions.create({ id: ownerId }, form));
    await rooms.submit(live, byClock, { type: "begin" });
    const { id } = orStop(await sessions.signIn(host.email, host.password, "bench"));
    return new Stage(
      services,
      perform,
      people,
      { id: ownerId, caller: await signedIn(services, id) },
      live,
    );
  }

  /** It is called as the owner unless another caller is given. A refusal stops the benchmark. */
  async call<Name extends ActionName>(
    name: Name,
    input: InputOf<Name>,
    caller = this.owner.caller,
  ): Promise<ValueOf<Name>> {
    let value: unknown;
    await this.time(name, async () => {
      value = await this.untimed(name, input, caller);
      if (value instanceof ReadableStream) await value.pipeTo(new WritableStream());
    });
    return value as ValueOf<Name>;
  }

  /** For setting a scene. */
  async untimed<Name extends ActionName>(
    name: Name,
    input: InputOf<Name>,
    caller = this.owner.caller,
  ): Promise<ValueOf<Name>> {
    const outcome = await this.perform(name, input, caller);
    if (!outcome.ok) throw new Error(`${name} was refused: ${outcome.error}`);
    return outcome.value;
  }

  /** Someone opens a study's link. */
  async arrive(
    study: string,
    given: { id?: string; name?: string },
    how: "call" | "untimed" = "call",
  ): Promise<Person> {
    const { code } = await this.services.db.study.findUniqueOrThrow({
      where: { id: study },
      select: { code: true },
    });
    const { result } = await this[how]("arrive", { code, ...given }, visitor());
    if (typeof result === "string") throw new Error(`An arrival was turned away: ${result}`);
    const { participantId: participant, token = "" } = result;
    return { participant, token, caller: visitor(`${participantCookie(participant)}=${token}`) };
  }

  async time(name: ActionName, work: () => Promise<unknown>): Promise<void> {
    const before = this.timings.get(name);
    let [working, heldMs] = [true, before?.heldMs ?? 0];
    const post = async (): Promise<void> => {
      await sleep(5);
      const command = { type: "announce", text: "Hello" } as const;
      await this.services.rooms.submit(this.liveRoom, byStaff(this.owner.id), command);
    };
    const posting = (async () => {
      while (working) heldMs = Math.max(heldMs, 1000 * (await seconds(post)) - 5);
    })();
    const took = await seconds(work).finally(() => {
      working = false;
    });
    await posting;
    this.timings.set(name, { ms: Math.max(took * 1000, before?.ms ?? 0), heldMs });
  }
}

export async function signedIn({ config }: Services, sessionId: string): Promise<Caller> {
  const token = await encode({ token: { sub: sessionId }, secret: readSecret(config) });
  return visitor(`next-auth.session-token=${token}`);
}
