import { createContext, type ReactNode, useContext } from "react";
import { Alert } from "@/components/ui/alert";
import { isWithin } from "@/core/contract/form-paths";
import type { FormProblem } from "@/core/contract/form-problems";

/** Why the form inside it was last refused. */
export const Problems = createContext<FormProblem[]>([]);

/** The problems with a field, or with anything inside it. */
export function useProblems(path: string): FormProblem[] {
  return useContext(Problems).filter((each) => isWithin(each.path, path));
}

/** With `own`, it leaves out the problems that the fields inside it show. */
export function ProblemAt({ path, own }: { path: string; own?: boolean }): ReactNode {
  const problems = useProblems(path).filter((each) => !own || each.path === path);
  return problems.map(({ sentence, message }) => (
    <span key={sentence} className="block font-medium text-bad text-xs">
      {message}
    </span>
  ));
}

export function ProblemList({ problems }: { problems: FormProblem[] }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <Alert tone="bad">
      <ul className="space-y-1">
        {problems.map(({ sentence }) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </Alert>
  );
}
