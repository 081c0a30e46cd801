import type { Socket } from "socket.io";
import { limits } from "@/core/basics/limits";
import { denied } from "@/core/contract/protocol";
import { logFault } from "@/server/platform/log";

/** Middleware that lets a socket in with the identity found for it, or not at all. */
export function admit(
  identify: (socket: Socket) => Promise<object | undefined>,
): (socket: Socket, next: (error?: Error) => void) => void {
  return (socket, next) => {
    identify(socket).then(
      (identity) => {
        socket.data = identity;
        next(identity ? undefined : new Error(denied));
      },
      (error) => {
        logFault("A socket could not be identified")(error);
        next(new Error("unavailable"));
      },
    );
  };
}

/** Drops a socket that sends far more than a browser ever would, refused commands included. */
export function limitFrames(socket: Socket): void {
  let [from, count] = [0, 0];
  socket.onAny(() => {
    const now = performance.now();
    if (now - from > limits.actWindowMs) [from, count] = [now, 0];
    if (++count > limits.framesPerWindow) socket.disconnect(true);
  });
}
