import { CircleAlert, Redo2, Undo2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useContext } from "react";
import { Spinner } from "@/components/ui/form";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Problems } from "../problems";
import { useEditor } from "./context";

interface Props {
  study: string;
  dirty: boolean;
  pending: boolean;
  canSave: boolean;
  undo?(): void;
  redo?(): void;
  onSave(): void;
  onDiscard(): void;
}

export function SaveBar(props: Props): ReactNode {
  const { study, dirty, pending, canSave, undo, redo } = props;
  const { reveal } = useEditor();
  const problems = useContext(Problems).filter(({ path }) => path);
  const count = (
    <button type="button" className="btn btn-small border-transparent bg-bad-tint text-bad">
      <CircleAlert /> {problems.length} {problems.length === 1 ? "problem" : "problems"}
    </button>
  );
  return (
    <div className="flex flex-1 basis-80 flex-wrap items-center gap-x-1">
      {(
        [
          ["Undo", Undo2, undo],
          ["Redo", Redo2, redo],
        ] as const
      ).map(([label, Icon, act]) => (
        <button
          key={label}
          type="button"
          className="btn btn-quiet px-2"
          aria-label={label}
          title={label}
          disabled={!act || pending}
          onClick={act}
        >
          <Icon />
        </button>
      ))}
      {problems.length > 0 && (
        <Menu button={count}>
          {problems.map(({ path, sentence }) => (
            <MenuItem key={sentence} onChoose={() => reveal(path)}>
              <span className="words">{sentence}</span>
            </MenuItem>
          ))}
        </Menu>
      )}
      <p role="status" className={`hint ms-auto px-1 ${dirty ? "max-sm:sr-only" : ""}`}>
        {dirty ? "You have unsaved changes." : "Saved."}
      </p>
      {dirty ? (
        <button
          type="button"
          className="btn btn-quiet px-2 max-sm:ms-auto"
          aria-label="Discard changes"
          onClick={props.onDiscard}
        >
          Discard
        </button>
      ) : (
        <Link className="link px-1 text-sm" href={`/console/studies/${study}`}>
          Rehearse or launch it
        </Link>
      )}
      <button
        type="button"
        className={`btn btn-primary ${canSave || dirty ? "" : "max-sm:hidden"}`}
        disabled={pending || !canSave}
        onClick={props.onSave}
      >
        {pending && <Spinner />} Save
      </button>
    </div>
  );
}
