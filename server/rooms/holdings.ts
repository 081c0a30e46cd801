import PQueue from "p-queue";
import type pg from "pg";
import { outageAfterMs } from "@/server/platform/database/uptime";
import { nodePrefix } from "./room-signals";

/** A node is alive while it reports in and listens. One that is killed stops listening at once. */
const alive = `SELECT * FROM nodes WHERE id = $1 OR (
  "seenAt" > now() - interval '${outageAfterMs} ms'
  AND '${nodePrefix}' || id IN (SELECT application_name FROM pg_stat_activity))`;

const reportSql = `
  WITH reported AS (
    INSERT INTO nodes (id, serves, "seenAt") VALUES ($1, $2, now())
    ON CONFLICT (id) DO UPDATE SET "seenAt" = now() RETURNING "holdsAll"
  ), forgotten AS (
    DELETE FROM nodes WHERE id IN (
      SELECT id FROM nodes WHERE id <> $1 AND "seenAt" < now() - interval '1 minute'
      FOR UPDATE SKIP LOCKED)
  )
  SELECT "holdsAll", NOT EXISTS (SELECT FROM (${alive}) n WHERE id <> $1) AS alone FROM reported`;

/** Writes only what differs from the stored list. */
const listSql = `
  WITH held AS (
    SELECT * FROM unnest($2::text[], $3::boolean[]) AS held (id, attended)
  ), released AS (
    DELETE FROM holdings WHERE "nodeId" = $1 AND NOT EXISTS (SELECT FROM held WHERE id = "roomId")
  ), marked AS (
    UPDATE nodes SET "holdsAll" = $4 WHERE id = $1 AND "holdsAll" <> $4
  )
  INSERT INTO holdings ("nodeId", "roomId", attended)
  SELECT $1, id, attended FROM held
  EXCEPT SELECT "nodeId", "roomId", attended FROM holdings WHERE "nodeId" = $1
  ON CONFLICT ("roomId", "nodeId") DO UPDATE SET attended = excluded.attended`;

const addSql = `
  INSERT INTO holdings ("nodeId", "roomId")
  SELECT id, unnest($2::text[]) FROM nodes WHERE id = $1 AND NOT "holdsAll"
  ON CONFLICT DO NOTHING`;

/**
 * Every node works out the same keeper for a room, from a hash of the two ids, so few rooms move
 * when a node comes or goes. A worker is the last choice, because it takes no attendance.
 */
const toKeepSql = `
  WITH alive AS (${alive})
  SELECT coalesce(json_agg(id), '[]') AS ids FROM (
    SELECT id FROM rooms WHERE watched AND status <> 'waiting'
    EXCEPT SELECT "roomId" FROM holdings WHERE attended AND "nodeId" IN (SELECT id FROM alive)
  ) unattended
  WHERE $1 = (
    SELECT id FROM alive ORDER BY "holdsAll" DESC, serves DESC, md5(id || unattended.id) LIMIT 1)`;

interface Holding {
  id: string;
  /** Whether anyone is connected to it through this node. */
  attended: boolean;
}

/**
 * The list, in a shared Postgres, of which node holds which rooms. Signals are routed by it,
 * and it shows which running rooms nobody attends. Each node writes its whole part again and again,
 * so a write that is lost does no lasting harm.
 */
export class Holdings {
  /** Writes go one at a time, or an older whole list could land after a newer addition and undo it. */
  private readonly writes = new PQueue({ concurrency: 1 });

  constructor(
    private readonly pool: pg.Pool,
    private readonly node: string,
    private readonly serves: boolean,
  ) {}

  /**
   * Records that this node is alive, and resolves to whether it is the only one. A lone node holds
   * every room and lists none.
   */
  report(held: () => Holding[]): Promise<boolean> {
    return this.writes.add(async () => {
      const { rows } = await this.pool.query(reportSql, [this.node, this.serves]);
      const { alone, holdsAll } = rows[0];
      if (alone && holdsAll) return true;
      const list = alone ? [] : held();
      const columns = [list.map(({ id }) => id), list.map(({ attended }) => attended)];
      await this.pool.query(listSql, [this.node, ...columns, alone]);
      return alone;
    });
  }

  async add(roomIds: string[]): Promise<void> {
    await this.writes.add(() => this.pool.query(addSql, [this.node, roomIds]));
  }

  /** This node's share of the rooms that may have work due, and that no living node attends. */
  async toKeep(): Promise<string[]> {
    return (await this.pool.query(toKeepSql, [this.node])).rows[0].ids;
  }
}
