import type { ReactNode } from "react";
import { replications } from "./replications";

interface Choice {
  ref: string;
  title: string;
  replication?: boolean;
}

/** The options of a select of facilitators, with the papers' replications last. */
export function FacilitatorOptions({ choices }: { choices: Choice[] }): ReactNode {
  const options = (some: Choice[]): ReactNode =>
    some.map(({ ref, title }) => (
      <option key={ref} value={ref}>
        {title}
      </option>
    ));
  return (
    <>
      {options(choices.filter(({ replication }) => !replication))}
      <optgroup label={replications.title}>
        {options(choices.filter(({ replication }) => replication))}
      </optgroup>
    </>
  );
}
