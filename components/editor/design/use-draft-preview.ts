import { unstable_rethrow } from "next/navigation";
import { startTransition, useEffect, useEffectEvent, useRef, useState } from "react";
import { type Outcome, problemsIn } from "@/core/basics/outcome";
import type { DraftPreview, PreviewWish } from "@/core/contract/preview";

export type AskForPreview = (
  input: PreviewWish & { design?: unknown },
) => Promise<Outcome<DraftPreview>>;

export interface Previewing extends DraftPreview {
  /** The design that `problems` are about. */
  checked?: unknown;
  /** Why `shown` is of an earlier design or step, if it is. */
  behind?: "invalid" | "unreachable";
  /** Goes up with each new `shown`. */
  version: number;
}

const pauseMs = 350;
const retryMs = 3_000;

/** Has the server check and draw the design at each pause in typing. With no design, it draws the saved one. */
export function useDraftPreview(
  ask: AskForPreview,
  design: unknown,
  wish: PreviewWish,
): Previewing {
  const [state, setState] = useState<Previewing>({ version: 0, problems: [] });
  const lastDesign = useRef(design);
  const send = useEffectEvent((input: Parameters<AskForPreview>[0]) => ask(input));
  const { part, condition, topic, seat } = wish;
  useEffect(() => {
    let late = false;
    const refresh = async (): Promise<void> => {
      const reply = await send({ design, part, condition, topic, seat }).catch(unstable_rethrow);
      if (late) return;
      if (!reply) {
        timer = setTimeout(refresh, retryMs);
        return setState((old) => ({ ...old, behind: "unreachable" }));
      }
      const { problems, shown }: DraftPreview = reply.ok
        ? reply.value
        : { problems: problemsIn(reply) };
      // Drawing a long page gives way to the next keystroke.
      startTransition(() =>
        setState((old) =>
          shown
            ? { problems, shown, checked: design, version: old.version + 1 }
            : { ...old, problems, checked: design, behind: "invalid" },
        ),
      );
    };
    let timer = setTimeout(refresh, design === lastDesign.current ? 0 : pauseMs);
    lastDesign.current = design;
    return () => {
      late = true;
      clearTimeout(timer);
    };
  }, [design, part, condition, topic, seat]);
  return state;
}
