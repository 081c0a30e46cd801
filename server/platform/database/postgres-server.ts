import pg from "pg";
import { UserFault } from "@/server/platform/fault";
import { tolerant } from "./tolerant";

/**
 * `pg` checks the certificate in full under these modes too, and prints a long warning that its
 * next version will not. Naming the strict mode keeps the check and spares the warning.
 */
function withStrictSslMode(url: string): string {
  if (/[?&]uselibpqcompat=true\b/.test(url)) return url;
  return url.replace(/(?<=[?&]sslmode=)(?:prefer|require|verify-ca)\b/, "verify-full");
}

function advice({ code = "", message }: NodeJS.ErrnoException): string {
  if (/SELF_SIGNED|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)/.test(code)) {
    return " Its certificate is from an authority that this machine does not know. Add sslrootcert=/path/to/ca.pem to the address, or set sslmode=no-verify to encrypt without checking.";
  }
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") {
    return " Use a host name that is on its certificate, or add uselibpqcompat=true with sslmode=verify-ca and sslrootcert to check only who signed it.";
  }
  if (message.includes("does not support SSL")) return " Set sslmode=disable, or turn its SSL on.";
  if (/pg_hba\.conf.*(?:no encryption|SSL off)/.test(message)) {
    return " If it takes only encrypted connections, add sslmode=verify-full to the address.";
  }
  return "";
}

/** Migrations make tables in the current schema, and the queue of turns makes a schema of its own. */
const missingGrants = `
  SELECT format('GRANT %s TO %I;', privilege, current_user) AS statement FROM (VALUES
    (format('USAGE, CREATE ON SCHEMA %I', coalesce(current_schema(), 'public')),
      has_schema_privilege(current_schema(), 'CREATE')),
    (format('CREATE ON DATABASE %I', current_database()),
      has_database_privilege(current_database(), 'CREATE') OR to_regnamespace('graphile_worker') IS NOT NULL)
  ) AS needed (privilege, held) WHERE held IS NOT TRUE`;

/**
 * Postgres ends the transaction of a node that hangs, and so frees its locks. The last setting does
 * so for a node that hangs half way through reading an answer. Whoever waits for one of those locks
 * waits a little longer than that, and so gets it.
 */
const timeouts = `
  SET idle_in_transaction_session_timeout = '6s'; SET lock_timeout = '9s'; SET tcp_user_timeout = '6s'`;

/** Opens a pool on the Postgres at this address, or says in one line why Milliner cannot use it. */
export async function serverPool(url: string): Promise<pg.Pool> {
  const pool = tolerant(
    new pg.Pool({
      connectionString: withStrictSslMode(url),
      // With the one that listens for other nodes, a process has 16 connections at most.
      max: 15,
      connectionTimeoutMillis: 15_000,
      // A connection that only listens would never learn that a firewall has dropped it.
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      // Postgres would take longer to compile a query about a large study than to run it.
      onConnect: (client) => client.query(`${timeouts}; SET jit = off`),
    }),
  );
  let grants: string[];
  try {
    grants = (await pool.query(missingGrants)).rows.map(({ statement }) => statement);
  } catch (cause) {
    const error = cause as NodeJS.ErrnoException;
    throw new UserFault(
      `Cannot reach the database in DATABASE_URL: ${error.message || error.code}.${advice(error)}`,
    );
  }
  if (grants.length === 0) return pool;
  await pool.end();
  throw new UserFault(
    `The role in DATABASE_URL may not create Milliner's tables. Have the database's owner run: ${grants.join(" ")}`,
  );
}
