import { cloneElement, type ReactElement, type ReactNode, useId } from "react";

interface Props {
  label: string;
  hint?: ReactNode;
  children: ReactElement<{ id?: string; "aria-describedby"?: string }>;
}

export function Field({ label, hint, children }: Props): ReactNode {
  const made = useId();
  const id = children.props.id ?? made;
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium text-sm">
        {label}
      </label>
      {cloneElement(children, { id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-soft text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Check({
  label,
  ...input
}: { label: string } & React.ComponentProps<"input">): ReactNode {
  return (
    <label className="flex min-h-7 items-center gap-2 text-sm">
      <input type="checkbox" {...input} /> {label}
    </label>
  );
}
