export const cookiesOf = (response: Response) =>
  response.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");

/** Opens a study's link, and returns the ticket in its first screen's form. */
export async function ticketAt(link: string) {
  return /name="ticket" value="(\w+)"/.exec(await (await fetch(link)).text())?.[1];
}

/** Presses Begin on a study's first screen. */
export function begin(link: string, ticket = "", fields = {}) {
  const body = new URLSearchParams({ ticket, ...fields });
  return fetch(link, { method: "POST", body, redirect: "manual" });
}

/** Takes a seat as a browser does, and returns its cookie. */
export async function takeSeat(url: string, invite: string) {
  return cookiesOf(
    await fetch(`${url}/join/${invite}/seat`, { method: "POST", redirect: "manual" }),
  );
}

export async function signIn(url: string, email: string, password = "a long password") {
  const first = await fetch(`${url}/api/auth/csrf`);
  const { csrfToken } = await first.json();
  const response = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    redirect: "manual",
    headers: { cookie: cookiesOf(first) },
    body: new URLSearchParams({ csrfToken, email, password }),
  });
  return {
    cookie: `${cookiesOf(first)}; ${cookiesOf(response)}`,
    csrfToken,
    location: response.headers.get("location"),
  };
}
