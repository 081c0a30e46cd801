import { createContext, type ReactNode, useContext } from "react";
import { Alert } from "@/components/ui/alert";
import type { FormProblem } from "@/core/contract/form-problems";

/** Why the form inside it was last refused. */
export const Problems = createContext<FormProblem[]>([]);

/** The problems with a field, or with anything inside it. */
export function useProblems(path: string): FormProblem[] {
  return useContext(Problems).filter((each) => `${each.path} › `.startsWith(`${path} › `));
}

export function ProblemAt({ path }: { path: string }): ReactNode {
  return useProblems(path).map(({ line, message }) => (
    <span key={line} className="block font-medium text-bad text-xs">
      {message}
    </span>
  ));
}

export function ProblemList({ problems }: { problems: FormProblem[] }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <Alert tone="bad">
      <ul className="space-y-1">
        {problems.map(({ path, sentence, line }) => (
          <li key={line}>
            {sentence}
            {path && <small className="block">In a file: {line}</small>}
          </li>
        ))}
      </ul>
    </Alert>
  );
}
