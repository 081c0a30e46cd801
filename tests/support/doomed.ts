import { openServices } from "./databases";

/**
 * A node that loses every connection just before its `writes`th lasting write, and gets no other.
 * To the database this is a kill, and it is quick enough to try at every write.
 */
export async function doomedNode(settings, writes) {
  const node = await openServices(settings);
  const clients = new Set();
  const cut = (client) => client.connection.stream.destroy();
  let left = writes;
  node.database.pool.on("acquire", (client) => {
    if (left <= 0) cut(client);
    if (clients.has(client)) return;
    clients.add(client);
    const send = client.query.bind(client);
    let inTransaction = false;
    client.query = (query, ...rest) => {
      const sql = query.text ?? query;
      const lasts = inTransaction ? /^COMMIT/.test(sql) : /\b(INSERT|UPDATE|DELETE)\b/.test(sql);
      if (/^(BEGIN|COMMIT|ROLLBACK)/.test(sql)) inTransaction = sql.startsWith("BEGIN");
      if (lasts && --left === 0) clients.forEach(cut);
      return send(query, ...rest);
    };
  });
  return Object.assign(node, { hasDied: () => left <= 0 });
}
