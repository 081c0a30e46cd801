import { randomUUID } from "node:crypto";
import { io } from "socket.io-client";
import { sendCommand } from "@/components/sync/wire";
import { discussionForm } from "@/server/discussions/discussions";

/** Resolves with a connected socket, which gathers all that it receives, or with why it was refused. */
export function connect(url, auth, headers = {}) {
  const socket = io(url, {
    auth,
    extraHeaders: headers,
    transports: ["websocket"],
    reconnection: false,
    forceNew: true,
  });
  socket.seen = [];
  socket.on("events", (_epoch, events) => socket.seen.push(...events));
  socket.command = (command, id = randomUUID()) => sendCommand(socket, id, command, 15_000);
  socket.post = (text, id) => socket.command({ type: "post", text }, id);
  socket.log = async () =>
    (await socket.timeout(15_000).emitWithAck("sync", { epoch: 0, seq: 0 })).events;
  return new Promise((resolve) => {
    socket.on("connect", () => resolve(socket));
    socket.on("connect_error", (error) => resolve({ refused: error.message }));
  });
}

export const sit = (url, room, cookie) => connect(url, { room, as: "participant" }, { cookie });

export async function openRoom(services, owner, form = {}) {
  const { value: id } = await services.discussions.create(
    owner,
    discussionForm.parse({
      question: "Which?",
      facilitator: "none",
      expected: 1,
      ...form,
    }),
  );
  return { id, invite: (await services.discussions.detail(id)).invite };
}
