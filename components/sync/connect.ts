import { io, type Socket } from "socket.io-client";
import { denied } from "@/core/contract/protocol";
import type { Link } from "./room-client";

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
  socket.on("disconnect", lost);
  socket.on("connect_error", (error) => (error.message === denied ? onLink("denied") : lost()));

  const resume = (): void => {
    if (!socket.connected) socket.disconnect().connect();
  };
  const drop = (): void => void socket.io.engine?.close();
  addEventListener("online", resume);
  addEventListener("offline", drop);
  return {
    socket,
    close() {
      removeEventListener("online", resume);
      removeEventListener("offline", drop);
      clearTimeout(retry);
      socket.off().disconnect();
    },
  };
}
