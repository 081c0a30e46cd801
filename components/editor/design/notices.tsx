import { type ReactNode, useMemo } from "react";
import { Alert } from "@/components/ui/alert";
import { saveFile } from "@/components/ui/save-file";
import type { Combined } from "@/core/basics/combine";
import type { Problem } from "@/core/basics/outcome";
import { pathText } from "@/core/basics/paths";
import type { FormSchema } from "@/core/contract/form";
import { onlyShown } from "@/core/contract/form-fields";
import { inForm, labelsOf } from "@/core/contract/form-problems";

/** The labels of what a saved design sets although it does not apply. */
export function useUnused(form: FormSchema, saved: unknown): (string | undefined)[] {
  return useMemo(
    () => onlyShown(form, saved).dropped.map((path) => labelsOf(form, saved, path)),
    [form, saved],
  );
}

interface Props {
  form: FormSchema;
  saved: unknown;
  /** This browser's version, if it has unsaved changes. */
  mine?: unknown;
  unused: (string | undefined)[];
  locked?: string;
  lacking: Problem[];
  /** Given if someone else has saved in the meantime. */
  combined?: Combined;
  onCombine(): void;
  onDiscard(): void;
}

/** What someone must know about the design as a whole. */
export function Notices(props: Props): ReactNode {
  const { form, saved, mine, unused, locked, lacking, combined } = props;
  const download = (): void =>
    saveFile(
      "design.json",
      "application/json",
      JSON.stringify(onlyShown(form, mine).value, null, 2),
    );
  return (
    <>
      {locked && <Alert>{locked}</Alert>}
      {locked && mine !== undefined && (
        <Alert tone="warn">
          <p className="mb-2">
            Your unsaved changes are not in this study. You can import them as a new one.
          </p>
          <button type="button" className="btn" onClick={download}>
            Download my version
          </button>
          <button type="button" className="btn btn-quiet" onClick={props.onDiscard}>
            Discard changes
          </button>
        </Alert>
      )}
      {lacking.length > 0 && (
        <Alert tone="warn">
          {[
            "This design cannot run yet.",
            ...lacking.map((each) => inForm(form, saved, each).sentence),
          ].join("\n")}
        </Alert>
      )}
      {unused.length > 0 && (
        <Alert tone="warn">
          {[
            `These are set, but have no field here.${locked ? "" : " Saving drops them."}`,
            ...unused,
          ].join("\n")}
        </Alert>
      )}
      {!locked && combined && (
        <Alert tone="warn">
          <p className="mb-2">
            Someone saved this design while you were editing it. Combine your changes with theirs,
            look the result over, and save.{" "}
            {combined.clashes.length > 0
              ? "You both changed what is listed here, and theirs will be lost there:"
              : "Nothing of theirs will be lost."}
          </p>
          <ul className="mb-2 list-disc ps-5 empty:hidden">
            {combined.clashes.map((path) => (
              <li key={pathText(path)}>
                {labelsOf(form, combined.value, path) ?? "A condition's own settings"}
              </li>
            ))}
          </ul>
          <button type="button" className="btn" onClick={props.onCombine}>
            Combine the changes
          </button>
        </Alert>
      )}
    </>
  );
}
