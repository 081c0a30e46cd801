import { ArrowDown, ArrowUp, Copy, CornerDownRight, Ellipsis, Trash2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Menu, MenuItem, MenuNote } from "@/components/ui/menu";
import { pathTo } from "@/core/basics/paths";
import { parentOf, placeOf, valueAt } from "@/core/contract/form-paths";
import { useEditor } from "./context";
import { duplicated, kindOf, moved, removed } from "./items";
import { pagesIn, sections } from "./names";

interface Props {
  path: string;
  name: string;
}

function Choices({ path, name }: Props): ReactNode {
  const { form, design, change } = useEditor();
  const [list, place] = [parentOf(path), placeOf(path)];
  const count = valueAt<unknown[]>(design, list)?.length ?? 0;
  const move = (to: string, at?: number): void => change((now) => moved(form, now, path, to, at));
  const homes: Record<string, { to: string; title?: string }[]> = {
    pages: sections.map((to) => ({ to, title: form.properties?.[to]?.title })),
    questions: pagesIn(design).map(({ path: at, page }) => ({
      to: pathTo(at, "questions"),
      title: page.title,
    })),
  };
  const elsewhere = homes[kindOf(list)]?.filter(({ to }) => to !== list) ?? [];
  return (
    <>
      <MenuItem disabled={place === 0} onChoose={() => move(list, place - 1)}>
        <ArrowUp /> Move up
      </MenuItem>
      <MenuItem disabled={place === count - 1} onChoose={() => move(list, place + 1)}>
        <ArrowDown /> Move down
      </MenuItem>
      <MenuItem onChoose={() => change((now) => duplicated(form, now, path))}>
        <Copy /> Duplicate
      </MenuItem>
      <MenuItem
        disabled={list === "conditions" && count === 1}
        onChoose={() =>
          change((now) => ({ design: removed(form, now, path), notice: `Removed "${name}".` }))
        }
      >
        <Trash2 /> Remove
      </MenuItem>
      {elsewhere.length > 0 && <MenuNote>Move to</MenuNote>}
      {elsewhere.map(({ to, title }) => (
        <MenuItem key={to} onChoose={() => move(to)}>
          <CornerDownRight /> <span className="truncate">{title}</span>
        </MenuItem>
      ))}
    </>
  );
}

/** Moves, copies or removes an item of any list. A long list has many, so it ignores keystrokes while closed. */
export const ItemMenu = memo(function ItemMenu({ path, name }: Props): ReactNode {
  const button = (
    <button
      type="button"
      className="btn btn-quiet btn-small px-1.5"
      aria-label={`Options: ${name}`}
    >
      <Ellipsis />
    </button>
  );
  return (
    <Menu button={button}>
      <Choices path={path} name={name} />
    </Menu>
  );
});
