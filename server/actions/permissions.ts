import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Access } from "@/server/accounts/access";
import { accessTo, allows } from "@/server/accounts/access";
import type { Account } from "@/server/accounts/accounts";
import type { Room } from "@/server/rooms/rooms";
import type { Study } from "@/server/studies/study";
import { type Caller, type Grant, onlyReading, type Permission } from "./action";
import { id } from "./inputs";
import type { Services } from "./services";

const signedOut = fail("Sign in first.", "signed-out");
/** One refusal for what is missing and what is forbidden, so that nobody can probe for ids. */
export const noAccess = fail("This does not exist, or you may not use it.", "no-access");

export interface SignedIn extends Grant {
  account: Account;
}

interface Permitted extends SignedIn {
  /** The study that the thing is, or belongs to. */
  studyId: string | null;
  can(access: Access): boolean;
}

/** A page calls an action for each of its layouts, and its cookie need be read only once. */
const accountsOf = new WeakMap<Caller, Promise<Outcome<SignedIn>>>();

/** The command line may do what an admin may. With no id, it owns nothing. */
const commandLine: Account = { id: "", name: "The command line", email: "", role: "admin" };

export const anyone: Permission<Grant> = async () => succeed({});

export const operator: Permission<Grant> = async (_, caller) =>
  caller.operator ? succeed({}) : noAccess;

async function identify(
  { sessions, apiTokens }: Services,
  caller: Caller,
): Promise<Outcome<SignedIn>> {
  if (caller.operator) return succeed({ account: commandLine });
  if (caller.token === undefined) {
    const account = await sessions.accountOf(caller.cookies);
    return account ? succeed({ account, auditAs: { accountId: account.id } }) : signedOut;
  }
  const token = await apiTokens.use(caller.token);
  if (!token.ok) return token;
  const { account, readOnly, name } = token.value;
  return succeed({ account, readOnly, auditAs: { accountId: account.id, token: name } });
}

export const signedIn: Permission<SignedIn> = (services, caller) => {
  const found = accountsOf.get(caller) ?? identify(services, caller);
  accountsOf.set(caller, found);
  return found;
};

/** In a browser, so that a stolen token cannot be used to make others that outlive it. */
export const inPerson: Permission<SignedIn> = async (services, caller, input) =>
  caller.operator || caller.token !== undefined ? noAccess : signedIn(services, caller, input);

export const admin: Permission<SignedIn> = async (...asked) => {
  const found = await signedIn(...asked);
  return !found.ok || found.value.account.role === "admin" ? found : noAccess;
};

interface Owned<Found> {
  ownerId: string | null;
  studyId: string | null;
  roomId?: string;
  /** Everyone who is signed in may view it. */
  shared?: boolean;
  /** What the action is given, so that it need not look it up again. */
  found: Found;
}

/** Makes the permissions for one kind of thing, whose id is the input's `field`. */
function levelsOf<Found>(
  field: string,
  find: (services: Services, id: string) => Promise<Owned<Found> | undefined>,
): (needed: Access) => Permission<Permitted & Found> {
  return (needed) => async (services, caller, input) => {
    const session = await signedIn(services, caller, input);
    if (!session.ok) return session;
    const { account, readOnly } = session.value;
    const wanted = id.safeParse(input[field]).data;
    const owned = wanted ? await find(services, wanted) : undefined;
    const own = owned && (await accessTo(services.db, account, owned));
    const granted = own ?? (owned?.shared ? "view" : undefined);
    if (!owned || !allows(granted, needed)) return noAccess;
    // A read-only token sees what a viewer sees. An editor is shown links and codes that can be acted on.
    const held = readOnly ? "view" : granted;
    if (!allows(held, needed)) return onlyReading;
    const { studyId, roomId, found } = owned;
    const auditAs = { ...session.value.auditAs, studyId: studyId ?? undefined, roomId };
    return succeed({
      ...found,
      account,
      readOnly,
      studyId,
      auditAs,
      can: (access: Access) => allows(held, access),
    });
  };
}

async function ownedStudy(
  { studies }: Services,
  studyId: string,
): Promise<Owned<{ study: Study }> | undefined> {
  const study = await studies.find(studyId);
  return study && { ownerId: study.ownerId, studyId, found: { study } };
}

async function ownedDiscussion(
  { db }: Services,
  roomId: string,
): Promise<Owned<{ study?: undefined }> | undefined> {
  const select = { ownerId: true, studyId: true };
  const room = await db.room.findUnique({ where: { id: roomId }, select });
  return room ? { ...room, roomId, found: {} } : undefined;
}

export const onStudy = levelsOf("study", ownedStudy);
export const onDiscussion = levelsOf("discussion", ownedDiscussion);
/** A comparison of a study's discussions is as open as the study, whoever started it. */
export const onComparison = levelsOf("comparison", async ({ db }, id) => {
  const comparison = await db.comparison.findUnique({ where: { id } });
  if (!comparison) return undefined;
  const { ownerId, studyId, shared } = comparison;
  return { ownerId: studyId ? null : ownerId, studyId, shared, found: { comparison } };
});
export const onDataset = levelsOf<{ study?: Study }>(
  "dataset",
  async (services, either) =>
    (await ownedStudy(services, either)) ?? ownedDiscussion(services, either),
);

/** The browser holds the key of the input's `participant`. */
export const thatParticipant: Permission<Grant> = async ({ seats }, { cookies }, input) => {
  const wanted = id.safeParse(input.participant).data;
  return wanted && (await seats.isParticipant(cookies, wanted)) ? succeed({}) : noAccess;
};

/** The browser holds a seat in the input's `discussion`. */
export const seated: Permission<Grant & { room: Room; seat: string }> = async (
  { seats },
  { cookies },
  input,
) => {
  const wanted = id.safeParse(input.discussion).data;
  const found = wanted ? await seats.find(cookies, wanted) : undefined;
  return found ? succeed(found) : noAccess;
};
