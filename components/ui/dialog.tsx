import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";

interface Props {
  title: string;
  closeLabel: string;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps focus, and returns it on closing. */
export function Dialog({ title, closeLabel, onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={onClose}
      className="card m-auto w-[min(32rem,calc(100vw-1.5rem))] max-w-none text-ink shadow-xl backdrop:bg-black/50"
    >
      <div className="mb-3 flex items-center justify-between gap-2">
        <h2 id={id} className="words min-w-0 font-semibold text-lg">
          {title}
        </h2>
        <button
          type="button"
          className="btn btn-quiet px-2"
          aria-label={closeLabel}
          onClick={() => dialog.current?.close()}
        >
          <X />
        </button>
      </div>
      {children}
    </dialog>
  );
}
