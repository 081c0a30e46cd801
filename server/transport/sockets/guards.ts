import type { Socket } from "socket.io";
import { limits } from "@/core/basics/limits";
import { denied, type Unseated } from "@/core/contract/protocol";
import { logFault } from "@/server/platform/log";

/** Middleware that lets a socket in with the identity found for it, or turns it away, with any reason. */
export function admit(
  identify: (socket: Socket) => Promise<object | Unseated | undefined>,
): (socket: Socket, next: (error?: Error) => void) => void {
  return (socket, next) => {
    identify(socket).then(
      (identity) => {
        if (typeof identity !== "object")
          return next(Object.assign(new Error(denied), { data: identity }));
        socket.data = identity;
        next();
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
