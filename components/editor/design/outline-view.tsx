import {
  CircleCheckBig,
  FileText,
  FlaskConical,
  Hourglass,
  Lightbulb,
  type LucideIcon,
  Megaphone,
  MessagesSquare,
  Plus,
  Settings2,
  ShieldCheck,
  Shuffle,
  UserMinus,
  Vote,
} from "lucide-react";
import { memo, type ReactNode, useContext, useEffect, useRef } from "react";
import { ProblemAt, Problems } from "../problems";
import { useEditor } from "./context";
import { ItemMenu } from "./item-menu";
import { added, kindOf } from "./items";
import { holds, type Stage } from "./outline";
import { ProblemMark } from "./problem-mark";
import { useDrag } from "./use-drag";

const icons: Record<string, LucideIcon> = {
  title: FlaskConical,
  assignment: Shuffle,
  dropout: UserMinus,
  recruit: Megaphone,
  consent: ShieldCheck,
  lobby: Hourglass,
  topics: Lightbulb,
  conditions: MessagesSquare,
  skipBallot: Vote,
  debrief: CircleCheckBig,
  pages: FileText,
};

interface RowProps {
  path: string;
  title: string;
  current: boolean;
  wrong: boolean;
  onChoose(path: string): void;
  /** Absent if it has a fixed place. */
  onMove?(from: string, to: string): void;
}

const Row = memo(function Row(props: RowProps): ReactNode {
  const { path, title, current, wrong, onChoose, onMove } = props;
  const drag = useDrag(path, onMove);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  const Icon = icons[kindOf(path)] ?? Settings2;
  return (
    <li
      ref={row}
      className={`group flex items-center rounded-lg ${current ? "bg-tint text-accent" : "hover:bg-sunken"}`}
    >
      <button
        type="button"
        {...drag}
        aria-current={current ? "step" : undefined}
        className="flex min-h-10 min-w-0 flex-1 items-center gap-2 rounded-lg px-2 text-start text-sm -outline-offset-2 data-over:outline-dashed data-over:outline-2 data-over:outline-accent lg:min-h-8"
        onClick={() => onChoose(path)}
      >
        <Icon className={`size-4 shrink-0 ${current ? "" : "text-soft"}`} />
        <span className="truncate">{title}</span>
        {wrong && <ProblemMark />}
      </button>
      {onMove && (
        <span className="flex pointer-fine:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 has-aria-expanded:opacity-100">
          <ItemMenu path={path} name={title} />
        </span>
      )}
    </li>
  );
});

/** The participant's journey, from which a step is chosen. */
export function OutlineView({
  outline,
  current,
}: {
  outline: Stage[];
  current: string;
}): ReactNode {
  const { form, locked, choose, change, move } = useEditor();
  const problems = useContext(Problems);
  return outline.map(({ title, parts }) => (
    <div key={title} className="pb-3">
      <h2 className="px-2 py-1 font-semibold text-xs uppercase tracking-wide">{title}</h2>
      {parts.map(({ field, listTitle, steps }) => (
        <div key={field}>
          {listTitle && (
            <div className="flex min-h-7 items-center justify-between ps-2 text-soft text-xs">
              {listTitle}
              {!locked && (
                <button
                  type="button"
                  className="btn btn-quiet btn-small px-1.5"
                  aria-label={`Add to ${listTitle}`}
                  onClick={({ detail: clicks }) =>
                    clicks < 2 && change((design) => added(form, design, field))
                  }
                >
                  <Plus />
                </button>
              )}
            </div>
          )}
          <div className="px-2">{listTitle && <ProblemAt own path={field} />}</div>
          <ul className={listTitle && "ms-3 border-s ps-1"}>
            {steps.map((step) => (
              <Row
                key={step.path}
                path={step.path}
                title={step.title}
                current={step.path === current}
                wrong={problems.some(({ path }) => holds(step, path))}
                onMove={listTitle && !locked ? move : undefined}
                onChoose={choose}
              />
            ))}
          </ul>
        </div>
      ))}
    </div>
  ));
}
