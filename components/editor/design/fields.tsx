import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { inWords } from "@/components/console/status-tag";
import { Switch } from "@/components/ui/switch";
import { pathTo } from "@/core/basics/paths";
import type { FormSchema } from "@/core/contract/form";
import { type Bag, fieldValue, isShown } from "@/core/contract/form-fields";
import {
  asMapping,
  blank,
  isUnset,
  isWithin,
  mappingOf,
  schemaAt,
  valueAt,
} from "@/core/contract/form-paths";
import { usualOutcome } from "@/core/study/analysis/analysis-plan";
import { ProblemAt, useProblems } from "../problems";
import { Control } from "../schema-control";
import { Cards } from "./cards";
import { type FieldProps, useEditor } from "./context";
import { kindOf } from "./items";
import { isWorthShowing, sectionsOf } from "./layout";
import { Lines } from "./lines";
import { nameFor, namesIn, unused } from "./names";
import { Overrides } from "./overrides";
import { particularControls } from "./particular-controls";
import { type Choice, PickMany } from "./pickers";
import { MarkdownText } from "./texts";

/** A mapping that a design can do without, such as a page's group step. */
function Optional({ schema, path, value, owner }: FieldProps): ReactNode {
  const { design, set } = useEditor();
  const title = schema.title ?? "";
  const start = (): unknown => {
    if (schema.anyOf) return design.topics[0] ?? "New topic";
    if (path === "analysis")
      return { ...(blank(schema) as Bag), outcome: usualOutcome(design)?.name };
    if (kindOf(path) !== "groupStep") return blank(schema);
    return { ...(blank(schema) as Bag), name: unused(nameFor(`${owner.title}`), namesIn(design)) };
  };
  return (
    <div className="col-span-full min-w-0 space-y-3">
      <Switch
        label={title}
        hint={schema.description}
        on={value !== undefined}
        onChange={(on) =>
          on ? set(path, start()) : set(path, undefined, `Removed the ${title.toLowerCase()}.`)
        }
      />
      {value === undefined ? (
        <ProblemAt path={path} />
      ) : (
        <div className="border-s-2 ps-3 sm:ps-4">
          <Fields path={path} />
        </div>
      )}
    </div>
  );
}

/** The control that a field's schema calls for. */
function Plain({ optional, ...props }: FieldProps<never> & { optional: boolean }): ReactNode {
  const { schema, path, value } = props;
  const { set } = useEditor();
  const onChange = (next: unknown): void => set(path, next);
  const { items, widget } = schema;
  if (widget === "overrides") return <Overrides {...props} onChange={onChange} />;
  if (widget === "markdown") return <MarkdownText {...props} />;
  if (mappingOf(schema).properties && optional) return <Optional {...props} />;
  if (schema.properties)
    return (
      <fieldset className="col-span-full min-w-0">
        <legend className="mb-2 font-semibold text-sm">{schema.title}</legend>
        <Fields path={path} />
      </fieldset>
    );
  if (items?.properties) return <Cards {...props} fieldsOf={(at) => <Fields path={at} />} />;
  if (items?.enum) {
    const asChoice = (each: unknown): Choice => [
      `${each}`,
      (items.labels ?? schema.labels)?.[`${each}`] ?? inWords(`${each}`),
    ];
    return <PickMany {...props} choices={items.enum.map(asChoice)} />;
  }
  if (items && widget !== "texts") return <Lines {...props} />;
  return (
    <Control schema={schema} path={path} value={value} optional={optional} onChange={onChange} />
  );
}

function Folded(props: { title?: string; wanted: boolean; children: ReactNode }): ReactNode {
  // Being open is state, so that a section does not close on someone who has just emptied its last field.
  const [opened, setOpened] = useState(props.wanted);
  if (props.wanted && !opened) setOpened(true);
  return (
    <details open={opened} className="border-t pt-2 open:[&>summary>svg]:rotate-90">
      <summary className="flex min-h-8 items-center gap-1 font-semibold text-sm">
        <ChevronRight className="size-4 text-soft" /> {props.title}
      </summary>
      <div className="pt-2">{props.children}</div>
    </details>
  );
}

/** The fields of the mapping at a path: all of them, or only those that are named. */
export function Fields({ path, only }: { path: string; only?: string[] }): ReactNode {
  const { form, design } = useEditor();
  const problems = useProblems(path);
  const whole = schemaAt(form, path) ?? {};
  const schema = mappingOf(whole);
  const fields = schema.properties ?? {};
  const owner = asMapping(whole, valueAt(design, path));
  const kind = whole.anyOf ? "task" : kindOf(path);
  const isSet = (name: string): boolean => !isUnset(fields[name], owner[name]);
  const isWrong = (name: string): boolean =>
    problems.some((each) => isWithin(each.path, pathTo(path, name)));
  const names = (only ?? Object.keys(fields)).filter(
    (name) =>
      isShown(schema, owner, name) &&
      (isSet(name) || isWorthShowing(kind, name, path, owner, design)),
  );
  const control = (name: string): ReactNode => {
    const field: FormSchema = { title: inWords(name), ...fields[name] };
    const value = fieldValue(schema, owner, name) as never;
    const props = { schema: field, path: pathTo(path, name), value, owner };
    const Particular = particularControls[`${kind}.${name}`];
    return (
      <div key={name} data-field={props.path} className="contents">
        {Particular ? (
          <Particular {...props} />
        ) : (
          <Plain {...props} optional={!schema.required?.includes(name)} />
        )}
      </div>
    );
  };
  const grid = (inside: string[]): ReactNode => (
    <div className="grid grid-cols-1 @sm:grid-cols-2 gap-4">{inside.map(control)}</div>
  );
  return (
    <div className="@container space-y-4">
      {path && <ProblemAt own path={path} />}
      {sectionsOf(kind, names).map(({ title, folded, names: inside }) => {
        return folded ? (
          <Folded key={title} title={title} wanted={inside.some((n) => isSet(n) || isWrong(n))}>
            {grid(inside)}
          </Folded>
        ) : (
          <div key={title ?? ""} className={title && "space-y-3 border-t pt-4"}>
            {title && <h3 className="font-semibold text-sm">{title}</h3>}
            {grid(inside)}
          </div>
        );
      })}
    </div>
  );
}
