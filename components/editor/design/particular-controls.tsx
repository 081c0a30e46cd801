import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { pathText } from "@/core/basics/paths";
import { parentOf, placeOf, valueAt } from "@/core/contract/form-paths";
import { questionsIn } from "@/core/study/analysis/scales";
import type { DesignQuestion } from "@/core/study/pages";
import { Control } from "../schema-control";
import { type FieldProps, useEditor } from "./context";
import { useHint } from "./frame";
import { Lines } from "./lines";
import { NameInput } from "./name-input";
import { rivalNames } from "./names";
import { type Choice, choicesOf, PickMany, PickOne, PickOrder } from "./pickers";
import { ContrastSide, PrimaryOutcome } from "./plan-controls";
import { Briefs, QuotingText } from "./texts";

const named = ({ name, title }: DesignQuestion): Choice => [name, `${title ?? ""} (${name})`];
const hasChoices = ({ type }: { type?: unknown }): boolean =>
  ["likert", "single", "multiple", "ranking"].includes(String(type));

function Typed({ schema, path, value }: FieldProps): ReactNode {
  const { set } = useEditor();
  return <Control schema={schema} path={path} value={value} onChange={(next) => set(path, next)} />;
}

function Name({
  schema,
  path,
  value,
  problemWith,
}: FieldProps & { problemWith(name: string): string | undefined }): ReactNode {
  const { set } = useEditor();
  return (
    <Field label={schema.title ?? ""} hint={useHint(path, schema.description)}>
      <NameInput
        spellCheck={false}
        autoCapitalize="none"
        value={String(value ?? "")}
        problemWith={(name) => (name ? problemWith(name) : "Give it a name")}
        onChange={(name) => set(path, name)}
      />
    </Field>
  );
}

function DatasetName(props: FieldProps): ReactNode {
  const { design } = useEditor();
  const problemWith = (name: string): string | undefined => {
    if (!new RegExp(props.schema.pattern ?? "").test(name))
      return "Use up to 40 lower-case letters, digits and _, starting with a letter";
    return rivalNames(design, parentOf(props.path)).has(name)
      ? "Choose a name that nothing else has"
      : undefined;
  };
  return <Name {...props} problemWith={problemWith} />;
}

function ConditionName(props: FieldProps): ReactNode {
  const others = useEditor().design.conditions.filter((each) => each !== props.owner);
  const problemWith = (name: string): string | undefined =>
    others.some((each) => each.name === name) ? "Choose a name that no other has" : undefined;
  return <Name {...props} problemWith={problemWith} />;
}

function OnlyIn(props: FieldProps): ReactNode {
  const names = useEditor().design.conditions.map(({ name }) => name);
  return <PickMany {...props} choices={choicesOf(names)} />;
}

function useEarlierOnPage(path: string): DesignQuestion[] {
  const own = parentOf(path);
  const questions = valueAt<DesignQuestion[]>(useEditor().design, parentOf(own)) ?? [];
  return questions.slice(0, placeOf(own));
}

function ShowIf(props: FieldProps): ReactNode {
  return (
    <PickOne {...props} none="Always show it" choices={useEarlierOnPage(props.path).map(named)} />
  );
}

function Equals(props: FieldProps): ReactNode {
  const earlier = useEarlierOnPage(props.path).find(({ name }) => name === props.owner.showIf);
  if (!earlier || !hasChoices(earlier)) return <Typed {...props} />;
  return <PickOne {...props} none="Choose an answer" choices={choicesOf(earlier.choices)} />;
}

function PairedWith(props: FieldProps): ReactNode {
  const all = questionsIn(useEditor().design);
  const own = all.find(({ path }) => pathText(path) === parentOf(props.path));
  const earlier = all
    .slice(
      0,
      all.findIndex(({ page }) => page === own?.page),
    )
    .filter(({ question }) => question.type === props.owner.type);
  return <PickOne {...props} choices={earlier.map(({ question }) => named(question))} />;
}

function Correct(props: FieldProps): ReactNode {
  if (!hasChoices(props.owner)) return <Typed {...props} />;
  return <PickOne {...props} none="No check" choices={choicesOf(props.owner.choices)} />;
}

function AmongChoices(props: FieldProps): ReactNode {
  return (
    <PickMany {...props} choices={choicesOf(props.owner.choices)} empty="Add choices first." />
  );
}

function QuestionKey(props: FieldProps): ReactNode {
  if (props.owner.type === "ranking")
    return <PickOrder {...props} choices={choicesOf(props.owner.choices)} />;
  if (hasChoices(props.owner)) return <AmongChoices {...props} />;
  return <Lines {...(props as FieldProps<string[]>)} />;
}

function TaskKey(props: FieldProps): ReactNode {
  const choices = choicesOf(props.owner.options);
  if (props.owner.answer === "ranking") return <PickOrder {...props} choices={choices} />;
  return <PickMany {...props} choices={choices} empty="Add fixed options first." />;
}

/** What groups can be formed on. In a lab that is also any column of the roster, which may not be uploaded yet. */
function useTraits(): { early: DesignQuestion[]; inLab: boolean } {
  const { beforeLobby, recruit } = useEditor().design;
  return {
    early: beforeLobby.flatMap(({ questions }) => questions),
    inLab: recruit.source === "lab",
  };
}

function Traits(props: FieldProps): ReactNode {
  const { set } = useEditor();
  const { early, inLab } = useTraits();
  const [column, setColumn] = useState("");
  const chosen = (props.value ?? []) as string[];
  const columns = inLab ? chosen.filter((each) => !early.some(({ name }) => name === each)) : [];
  const add = (): void => {
    if (column.trim()) set(props.path, [...new Set([...chosen, column.trim()])]);
    setColumn("");
  };
  return (
    <PickMany
      {...props}
      choices={[...early.map(named), ...choicesOf(columns)]}
      empty="Ask a question on a page before the lobby first."
    >
      {inLab && (
        <input
          className="input"
          aria-label="Add a column of the roster"
          placeholder="Add a column of the roster"
          value={column}
          onChange={({ target }) => setColumn(target.value)}
          onKeyDown={({ key }) => key === "Enter" && add()}
          onBlur={add}
        />
      )}
    </PickMany>
  );
}

function SeatQuestion(props: FieldProps): ReactNode {
  const { early, inLab } = useTraits();
  const choices = early.filter(({ type }) => type === "likert" || type === "single").map(named);
  if (!inLab) return <PickOne {...props} none="Choose a question" choices={choices} />;
  const asked = choices.some(([name]) => name === props.value);
  return (
    <>
      <PickOne
        {...props}
        value={asked ? props.value : ""}
        none="A roster column"
        choices={choices}
      />
      {!asked && <Typed {...props} schema={{ title: "Column of the roster" }} />}
    </>
  );
}

function SeatAnswers(props: FieldProps): ReactNode {
  const { early, inLab } = useTraits();
  const question = early.find(({ name }) => name === props.owner.question);
  if (inLab && !question) return <Lines {...(props as FieldProps<string[]>)} />;
  return (
    <PickMany {...props} choices={choicesOf(question?.choices)} empty="Choose a question first." />
  );
}

function ReversedRows(props: FieldProps): ReactNode {
  return <PickMany {...props} choices={choicesOf(props.owner.rows)} empty="Add rows first." />;
}

/** By what holds them and their name, the fields that need more than their schema says. */
export const particularControls: Record<string, (props: FieldProps<never>) => ReactNode> = {
  "conditions.name": ConditionName,
  "conditions.briefs": Briefs,
  "task.briefs": Briefs,
  "task.key": TaskKey,
  "task.facilitatorBrief": QuotingText,
  "pages.onlyIn": OnlyIn,
  "groupStep.name": DatasetName,
  "groupStep.prompt": QuotingText,
  "questions.title": QuotingText,
  "questions.name": DatasetName,
  "questions.unscored": AmongChoices,
  "questions.screenOut": AmongChoices,
  "questions.exclusive": AmongChoices,
  "questions.keepLast": AmongChoices,
  "questions.showIf": ShowIf,
  "questions.equals": Equals,
  "questions.correct": Correct,
  "questions.key": QuestionKey,
  "questions.pairedWith": PairedWith,
  "questions.reversedRows": ReversedRows,
  "analysis.outcome": PrimaryOutcome,
  "contrasts.condition": ContrastSide,
  "contrasts.against": ContrastSide,
  "lobby.mix": Traits,
  "lobby.match": Traits,
  "seats.question": SeatQuestion,
  "seats.answers": SeatAnswers,
};
