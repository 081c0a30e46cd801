import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

/** One of the scrypt settings that OWASP gives as equally strong. This one needs 32 MB. */
const cost = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 1024 * 1024 };

function derive(password: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, 32, cost, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  return `scrypt:${salt}:${(await derive(password, salt)).toString("hex")}`;
}

/** Takes as long when there is no such account, so that timing does not tell who has one. */
export async function passwordMatches(
  password: string,
  stored: string | undefined,
): Promise<boolean> {
  const [, salt = "", hash] = stored?.split(":") ?? [];
  const key = await derive(password, salt);
  return hash !== undefined && timingSafeEqual(key, Buffer.from(hash, "hex"));
}
