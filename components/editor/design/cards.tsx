import { Plus, Repeat2 } from "lucide-react";
import { memo, type ReactElement, type ReactNode, useContext } from "react";
import { inWords } from "@/components/console/status-tag";
import { Menu, MenuItem } from "@/components/ui/menu";
import { pathTo } from "@/core/basics/paths";
import type { Bag } from "@/core/contract/form-fields";
import { isWithin, parentOf } from "@/core/contract/form-paths";
import { itemName } from "@/core/contract/form-problems";
import { Problems } from "../problems";
import { type FieldProps, useEditor } from "./context";
import { Frame } from "./frame";
import { ItemMenu } from "./item-menu";
import { added, askedAgain, canAskAgain, kindOf } from "./items";
import { isInRound } from "./names";
import { ProblemMark } from "./problem-mark";
import { useDrag } from "./use-drag";

interface CardProps {
  path: string;
  number: number;
  name: string;
  tag?: string;
  wrong: boolean;
  onChoose(path: string): void;
  /** Absent if the design is locked. */
  onMove?(from: string, to: string): void;
  /** Given only to the card that is open. */
  children?: ReactNode;
}

const Card = memo(function Card(props: CardProps): ReactNode {
  const { path, number, name, tag, wrong, onChoose, onMove, children } = props;
  const drag = useDrag(path, onMove);
  const open = Boolean(children);
  return (
    <div
      data-field={path}
      className={`relative rounded-xl border ${open ? "border-accent shadow-sm" : "hover:bg-page"}`}
    >
      {/* Unlike a button, a summary still works in a design that is locked. */}
      <details open={open}>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a control */}
        <summary
          {...drag}
          className="flex min-h-10 items-center gap-2 rounded-xl ps-3 pe-11 text-sm data-over:outline-dashed data-over:outline-2 data-over:outline-accent"
          onClick={(event) => {
            event.preventDefault();
            onChoose(open ? parentOf(path) : path);
          }}
        >
          <span className="text-soft tabular-nums">{number}</span>
          <span className="min-w-0 flex-1 truncate font-medium">{name}</span>
          {wrong && <ProblemMark />}
          {tag && <span className="tag max-w-1/2 truncate max-sm:hidden">{tag}</span>}
        </summary>
        {open && <div className="space-y-4 border-t p-3 sm:p-4">{children}</div>}
      </details>
      <div className="absolute end-1.5 top-1.5 flex">
        {onMove && <ItemMenu path={path} name={name} />}
      </div>
    </div>
  );
});

/** A list of mappings, such as questions or seats, of which one is open at a time. */
export function Cards({
  schema,
  path,
  value: items = [],
  fieldsOf,
}: FieldProps<Bag[]> & { fieldsOf(path: string): ReactNode }): ReactNode {
  const { form, design, locked, chosen, choose, change, move } = useEditor();
  const problems = useContext(Problems);
  const asks = kindOf(path) === "questions";
  const types = asks ? schema.items?.properties?.type : undefined;
  const typeName = (type: unknown): string => types?.labels?.[`${type}`] ?? inWords(`${type}`);
  const add = (type?: string): void => change((now) => added(form, now, path, type));
  const addButton = (onClick?: () => void): ReactElement => (
    <button type="button" className="btn w-full border-dashed" onClick={onClick}>
      <Plus /> Add a {(schema.items?.title ?? "item").toLowerCase()}
    </button>
  );
  const opened = (at: string): ReactNode => (
    <>
      {fieldsOf(at)}
      {asks && !locked && canAskAgain(design, at) && (
        <button
          type="button"
          className="btn btn-small"
          onClick={() => change((now) => askedAgain(form, now, at))}
        >
          <Repeat2 /> Ask this again after the discussion
        </button>
      )}
    </>
  );
  return (
    <Frame own schema={schema} path={path}>
      {items.map((item, index) => {
        const at = pathTo(path, index);
        return (
          <Card
            key={at}
            path={at}
            number={index + 1}
            name={itemName(item, schema)}
            tag={types ? typeName(item.type) : (item.answers as string[] | undefined)?.join(", ")}
            wrong={problems.some((each) => isWithin(each.path, at))}
            onMove={locked ? undefined : move}
            onChoose={choose}
          >
            {isWithin(chosen, at) ? opened(at) : undefined}
          </Card>
        );
      })}
      {locked && items.length === 0 && <p className="hint">None.</p>}
      {!locked && !types && addButton(() => add())}
      {!locked && types && (
        <Menu button={addButton()}>
          {types.enum
            ?.filter((type) => type !== "task" || isInRound(path))
            .map((type) => (
              <MenuItem key={type} onChoose={() => add(`${type}`)}>
                {typeName(type)}
              </MenuItem>
            ))}
        </Menu>
      )}
    </Frame>
  );
}
