"use client";

import { LoaderCircle } from "lucide-react";
import { Fragment, type MouseEvent, type ReactNode, useState } from "react";
import type { Outcome } from "@/core/basics/outcome";
import { Alert } from "./alert";
import { CopyLink } from "./copy-link";
import { type Running, useAction } from "./use-action";

export type Values = Record<string, string>;

/** The fields that are filled in. */
export function valuesOf(form: HTMLFormElement): Values {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== "")) as Values;
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="size-4 shrink-0 animate-spin" />;
}

/** A headline with notes, of which some may be warnings. */
type Noted = { headline?: string; notes?: string[]; warnings?: string[] };

/** The words of a value that is a sentence or has a headline, less its warnings. */
function wordsOf(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  const { headline, notes = [], warnings = [] } = (value ?? {}) as Noted;
  return headline && [headline, ...notes.filter((note) => !warnings.includes(note))].join("\n");
}

/** Shows a refusal, or a value that has words or is a link to pass on. */
export function Result({ outcome }: Pick<Running<unknown>, "outcome">): ReactNode {
  if (!outcome) return null;
  if (!outcome.ok) return <Alert tone="bad">{outcome.error}</Alert>;
  const words = wordsOf(outcome.value);
  if (!words) return null;
  if (/^https?:\/\/\S+$/.test(words)) return <CopyLink label="Link to pass on" url={words} />;
  const { warnings = [] } = outcome.value as Noted;
  return (
    <div className="space-y-2">
      <Alert tone="good">{words}</Alert>
      {warnings.length > 0 && <Alert tone="warn">{warnings.join("\n")}</Alert>}
    </div>
  );
}

interface FormProps {
  action(values: Values): Promise<Outcome<unknown>>;
  submit: string;
  secondary?: boolean;
  /** The form adds something, so its fields are emptied on success and cannot be sent again by mistake. */
  clears?: boolean;
  /** What to say once it has worked, where the page does not show that in view. */
  done?: string;
  /** What to say if the server does not answer, in the reader's language. */
  offline?: string;
  className?: string;
  children?: ReactNode;
}

/** Unlike a plain form action, this keeps what was typed when the server refuses it. */
export function Form({
  action,
  submit,
  secondary,
  clears,
  done,
  offline,
  className = "space-y-4",
  children,
}: FormProps): ReactNode {
  const { pending, outcome, run } = useAction(offline);
  const [sent, setSent] = useState(0);
  return (
    <form
      method="post"
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        const values = valuesOf(event.currentTarget);
        run(async () => {
          const result = await action(values);
          if (clears && result.ok) setSent((count) => count + 1);
          return done && result.ok ? { ...result, value: done } : result;
        });
      }}
    >
      <Fragment key={sent}>{children}</Fragment>
      <Result outcome={outcome} />
      <button
        type="submit"
        className={secondary ? "btn" : "btn btn-primary"}
        disabled={pending}
        onClick={(event) => event.detail > 1 && event.preventDefault()}
      >
        {pending && <Spinner />} {submit}
      </button>
    </form>
  );
}

interface ButtonProps {
  action(): Promise<Outcome<unknown>>;
  /** A question to ask first, for an act that cannot be undone. */
  confirm?: string;
  offline?: string;
  className?: string;
  children: ReactNode;
}

export function ActionButton({
  action,
  confirm,
  offline,
  className = "btn",
  children,
}: ButtonProps): ReactNode {
  const { pending, outcome, run } = useAction(offline);
  const click = ({ detail: clicks }: MouseEvent): void => {
    // A quick action can end, and another button take its place, between the halves of a double click.
    if (clicks > 1) return;
    if (!confirm || window.confirm(confirm)) run(() => action());
  };
  return (
    <>
      <button type="button" className={className} disabled={pending} onClick={click}>
        {pending && <Spinner />} {children}
      </button>
      {outcome && (!outcome.ok || wordsOf(outcome.value)) && (
        <div className="order-last w-full">
          <Result outcome={outcome} />
        </div>
      )}
    </>
  );
}
