"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { Result, Spinner, type Values } from "@/components/ui/form";
import { Empty } from "@/components/ui/page";
import { useAction } from "@/components/ui/use-action";
import type { Outcome } from "@/core/basics/outcome";
import { maskKinds, publishedKinds, type ReviewedText } from "@/core/contract/publishing";

/** The words that are selected, if they lie within one text. */
function selectedWords(): string | undefined {
  const selection = getSelection();
  const textOf = (node?: Node | null): Element | null | undefined =>
    (node instanceof Element ? node : node?.parentElement)?.closest("[data-reviewed]");
  const within = textOf(selection?.anchorNode);
  const words = selection?.toString().trim();
  const inButton =
    selection?.anchorNode?.parentElement?.closest("button") &&
    selection.anchorNode === selection.focusNode;
  return within && words && !inButton && !words.includes("\n\n") ? words : undefined;
}

function Marked({
  text,
  spans,
  maskNow,
}: ReviewedText & { maskNow(words: string): void }): ReactNode {
  const parts = spans.flatMap(({ from, to, kind, state }, index) => {
    const words = text.slice(from, to);
    const looks = {
      masked: (
        <del key={from} title={`Masked as [${kind}]`} className="rounded bg-good-tint px-0.5">
          {words}
        </del>
      ),
      kept: (
        <mark
          key={from}
          title={`${maskKinds[kind]}, which you chose not to mask`}
          className="rounded bg-warn-tint px-0.5 text-warn"
        >
          {words}
        </mark>
      ),
      doubtful: (
        <button
          key={from}
          type="button"
          className="inline select-text text-left underline decoration-2 decoration-warn decoration-dotted underline-offset-4"
          onClick={({ detail: clicks }) => clicks <= 1 && maskNow(words)}
        >
          {words}
        </button>
      ),
    };
    return [text.slice(spans[index - 1]?.to ?? 0, from), looks[state]];
  });
  return (
    <p data-reviewed dir="auto" className="words min-w-0 flex-1 basis-64 whitespace-pre-wrap">
      {parts}
      {text.slice(spans.at(-1)?.to ?? 0)}
    </p>
  );
}

interface Props {
  texts: ReviewedText[];
  mask(values: Values): Promise<Outcome>;
}

export function Texts({ texts, mask }: Props): ReactNode {
  const [chosen, choose] = useState<string>();
  const [dragging, setDragging] = useState(false);
  const bar = useRef<HTMLDivElement>(null);
  const { pending, outcome, run } = useAction();
  useEffect(() => {
    // The choice outlasts the selection, which a tap on the button would clear first.
    const follow = (): void => choose((before) => selectedWords() ?? before);
    // The bar would open under a pointer that is still selecting, and take the rest of the drag.
    const press = ({ target }: PointerEvent): void =>
      setDragging(!bar.current?.contains(target as Node));
    const release = (): void => setDragging(false);
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("selectionchange", follow, { signal });
    document.addEventListener("pointerdown", press, { signal });
    for (const end of ["pointerup", "pointercancel"])
      document.addEventListener(end, release, { signal });
    return () => listening.abort();
  }, []);
  const maskChosen = async (text: string): Promise<Outcome> => {
    const done = await mask({ text });
    if (done.ok) {
      getSelection()?.removeAllRanges();
      choose(undefined);
    }
    return done;
  };
  if (texts.length === 0) return <Empty>No text matches.</Empty>;
  return (
    <>
      <ul aria-label="Texts" className="divide-y text-sm">
        {texts.map((each, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the same words can come up twice, and the list is never reordered
          <li key={index} className="flex flex-wrap items-baseline gap-x-3 gap-y-1 py-2">
            <Marked
              {...each}
              maskNow={(text) => {
                choose(text);
                run(() => maskChosen(text));
              }}
            />
            <a
              className="hint select-none text-xs [&[href]]:underline"
              href={each.discussionId && `/console/discussions/${each.discussionId}`}
            >
              {publishedKinds[each.kind]}
            </a>
          </li>
        ))}
      </ul>
      {chosen && !dragging && (
        <div
          ref={bar}
          className="card fixed inset-x-3 bottom-3 z-10 mx-auto flex max-w-xl flex-wrap items-center gap-2 shadow-lg"
        >
          <p className="words line-clamp-2 min-w-0 flex-1 basis-40 text-sm">“{chosen}”</p>
          <button
            type="button"
            className="btn btn-primary"
            disabled={pending}
            onClick={() => run(() => maskChosen(chosen))}
          >
            {pending && <Spinner />} Mask everywhere
          </button>
          <button type="button" className="btn" onClick={() => choose(undefined)}>
            Cancel
          </button>
          <Result outcome={outcome} />
        </div>
      )}
    </>
  );
}
