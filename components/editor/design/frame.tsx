import type { ReactNode } from "react";
import type { FormSchema } from "@/core/contract/form";
import { ProblemAt, useProblems } from "../problems";

/** A field's problems and its description, or nothing if it has neither. */
export function useHint(path: string, description?: string): ReactNode {
  if (useProblems(path).length === 0) return description;
  return (
    <>
      <ProblemAt path={path} />
      {description}
    </>
  );
}

/** The title, description and problems of a field that has several controls. */
export function Frame({
  schema: { title, description },
  path,
  own,
  children,
}: {
  schema: FormSchema;
  path: string;
  /** Its parts show their own problems. */
  own?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <fieldset className="col-span-full min-w-0 space-y-2">
      <legend className="mb-0.5 font-medium text-sm">{title}</legend>
      <p className="text-soft text-xs empty:hidden">
        {description}
        <ProblemAt path={path} own={own} />
      </p>
      {children}
    </fieldset>
  );
}
