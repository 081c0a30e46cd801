import type { ReactNode } from "react";
import { canBePrimary } from "@/core/study/analysis/analysis-plan";
import { outcomesOf } from "@/core/study/analysis/outcomes";
import { type FieldProps, useEditor } from "./context";
import { type Choice, choicesOf, PickOne } from "./pickers";

export function PrimaryOutcome(props: FieldProps): ReactNode {
  const outcomes = outcomesOf(useEditor().design).filter(canBePrimary);
  const { about } = outcomes.find(({ name }) => name === props.value) ?? {};
  return (
    <div className="col-span-full">
      <PickOne
        {...props}
        schema={{ ...props.schema, description: about ?? props.schema.description }}
        none="Choose an outcome"
        choices={outcomes.map(({ name, title }): Choice => [name, title])}
      />
    </div>
  );
}

export function ContrastSide(props: FieldProps): ReactNode {
  const names = useEditor().design.conditions.map(({ name }) => name);
  return <PickOne {...props} none="Choose a condition" choices={choicesOf(names)} />;
}
