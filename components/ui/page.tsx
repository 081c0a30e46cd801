import type { ReactNode } from "react";

export function PageTitle({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-wrap items-start justify-between gap-3">
      <div className="min-w-0 flex-1 basis-64">
        <h1 className="words font-semibold text-2xl tracking-tight">{title}</h1>
        {hint && <div className="hint mt-1">{hint}</div>}
      </div>
      {children && <div className="flex flex-wrap items-center gap-2">{children}</div>}
    </div>
  );
}

export function Section({
  title,
  hint,
  id,
  children,
}: {
  title: string;
  hint?: ReactNode;
  id?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section id={id} className="card min-w-0 space-y-3">
      <div>
        <h2 className="font-semibold">{title}</h2>
        {hint && <p className="hint mt-0.5">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="hint rounded-lg border border-dashed p-6 text-center">{children}</p>;
}

export function Disclosure({
  title,
  open,
  children,
}: {
  title: string;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details open={open} className="min-w-0">
      <summary className="py-1 font-medium text-sm text-soft hover:text-ink">{title}</summary>
      <div className="mt-2 space-y-4">{children}</div>
    </details>
  );
}
