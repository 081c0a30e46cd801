import { Duplex } from "node:stream";
import pg from "pg";
import { tolerant } from "./tolerant";

/** Sends messages in Postgres's protocol, and resolves to the answer. */
export type Exchange = (request: Buffer) => Promise<Buffer>;

/** The messages after which `pg` waits for an answer: Query, Sync and Flush. */
const awaitsAnswer = new Set(Buffer.from("QSH"));
const terminate = "X".charCodeAt(0);

/** Stands in for a network socket, so that the ordinary `pg` driver talks to PGlite. */
class EmbeddedSocket extends Duplex {
  private unsent: Buffer[] = [];
  private greeted = false;

  constructor(private readonly session: Promise<Exchange>) {
    super();
  }

  override _read(): void {}

  override _write(message: Buffer, _encoding: string, done: (error?: Error) => void): void {
    const type = this.greeted ? message[0] : undefined;
    this.greeted = true;
    if (type === terminate) this.push(null);
    else this.unsent.push(message);
    if (type !== undefined && !awaitsAnswer.has(type)) {
      done();
      return;
    }
    const request = Buffer.concat(this.unsent.splice(0));
    this.session
      .then((exchange) => exchange(request))
      .then((answer) => {
        this.push(answer);
        done();
      }, done);
  }

  connect(): void {
    this.session.then(
      () => this.emit("connect"),
      (error) => this.destroy(error),
    );
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
}

/** PGlite has one connection: never use the outer client inside a transaction. */
export function embeddedPool(session: () => Promise<Exchange>): pg.Pool {
  const stream = (): Duplex => new EmbeddedSocket(session());
  const login = { user: "postgres", database: "postgres", ssl: false };
  // Each connection inherits the one session, with whatever the last one had prepared.
  const onConnect = (client: pg.ClientBase): Promise<unknown> => client.query("DEALLOCATE ALL");
  return tolerant(new pg.Pool({ ...login, stream, onConnect, max: 1, idleTimeoutMillis: 0 }));
}
