import { io, type Socket } from "socket.io-client";
import { denied, type Unseated } from "@/core/contract/protocol";
import type { Link } from "./room-client";

const reasonOf = ({ data }: Error & { data?: Unseated }): Unseated => data ?? "denied";

/** Opens a socket that keeps trying until it is closed or the server says that it has no right to. */
export function connect(
  namespace: string,
  auth: object,
  onLink: (link: Link) => void,
): { socket: Socket; close(): void } {
  const socket = io(namespace, {
    auth,
    forceNew: true,
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 500,
    reconnectionDelayMax: 4_000,
  });
  let retry: ReturnType<typeof setTimeout> | undefined;
  // Socket.IO retries by itself only when the network failed, not when the server turned it away.
  const lost = (): void => {
    onLink("offline");
    clearTimeout(retry);
    if (!socket.active) retry = setTimeout(() => socket.connect(), 1_000);
  };
  socket.on("connect", () => onLink("online"));
  // A server that ends a socket has its reason, which the next handshake gives.
  socket.on("disconnect", (why) => {
    if (why === "io client disconnect") return;
    if (why !== "io server disconnect") return lost();
    onLink("connecting");
    retry = setTimeout(() => socket.connect(), 250);
  });
  socket.on("connect_error", (error) =>
    error.message === denied ? onLink(reasonOf(error)) : lost(),
  );

  const resume = (): void => {
    if (!socket.connected) socket.disconnect().connect();
  };
  const drop = (): void => {
    // A socket that is closed in mid-handshake reports nothing until it times out.
    if (socket.active) onLink("offline");
    socket.io.engine?.close();
  };
  // This tells the server that the page was closed, and was not cut off.
  const sayGoodbye = (): void => {
    clearTimeout(retry);
    socket.disconnect();
  };
  const listening = new AbortController();
  addEventListener("online", resume, listening);
  addEventListener("offline", drop, listening);
  addEventListener("pagehide", sayGoodbye, listening);
  addEventListener("pageshow", ({ persisted }) => persisted && resume(), listening);
  return {
    socket,
    close() {
      listening.abort();
      socket.off();
      sayGoodbye();
    },
  };
}
