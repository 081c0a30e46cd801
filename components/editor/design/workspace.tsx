import { Item, Root } from "@radix-ui/react-toggle-group";
import { type ReactNode, useEffect, useRef } from "react";

export type Pane = "Steps" | "Edit" | "Preview";

interface Props {
  /** The pane that is shown where there is no room for all three. */
  pane: Pane;
  onPane(pane: Pane): void;
  /** Changes with the step, so that each starts at its top. */
  step: string;
  tools?: ReactNode;
  outline: ReactNode;
  preview: ReactNode;
  children: ReactNode;
}

/** Three panes on a wide screen, two on a narrower one, and one at a time on a phone. */
export function Workspace(props: Props): ReactNode {
  const { pane, onPane, step, tools, outline, preview, children } = props;
  const frame = useRef<HTMLDivElement>(null);
  // On a phone the page itself scrolls, and another pane would open halfway down.
  useEffect(() => {
    const above = (frame.current?.getBoundingClientRect().top ?? 0) < 0;
    if (pane && above) frame.current?.scrollIntoView();
  }, [pane]);
  return (
    <div
      ref={frame}
      className="mb-0 flex flex-col rounded-xl border bg-surface lg:h-[calc(100dvh-12.5rem)] lg:min-h-[32rem] lg:overflow-hidden xl:mx-[calc(50%-min(50vw-1.5rem,47rem))]"
    >
      <div
        className={`sticky top-(--below-bars) z-10 flex flex-wrap items-center gap-x-3 gap-y-1 rounded-t-xl border-b bg-surface p-1.5 ${tools ? "" : "xl:hidden"}`}
      >
        <Root
          type="single"
          aria-label="Pane"
          value={pane}
          onValueChange={(next) => next && onPane(next as Pane)}
          className="flex rounded-lg bg-sunken p-0.5 max-sm:w-full xl:hidden"
        >
          {["Steps", "Edit", "Preview"].map((each) => (
            <Item
              key={each}
              value={each}
              className={`min-h-8 flex-1 rounded-md px-3 font-medium text-sm text-soft aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-sm ${each === "Steps" ? "lg:hidden" : ""} ${each === "Edit" && pane === "Steps" ? "lg:bg-surface lg:text-ink" : ""}`}
            >
              {each}
            </Item>
          ))}
        </Root>
        {tools}
      </div>
      <div className="min-h-0 flex-1 grid-rows-[minmax(0,1fr)] lg:grid lg:grid-cols-[15.5rem_minmax(0,1fr)] xl:grid-cols-[15.5rem_minmax(0,6fr)_minmax(0,5fr)]">
        <nav
          aria-label="Outline"
          className={`relative overflow-y-auto p-2 lg:border-e ${pane === "Steps" ? "" : "max-lg:hidden"}`}
        >
          {outline}
        </nav>
        <section
          key={step}
          aria-label="Step"
          tabIndex={0}
          className={`relative -outline-offset-2 lg:overflow-y-auto ${{ Steps: "max-lg:hidden", Edit: "", Preview: "max-xl:hidden" }[pane]}`}
        >
          {children}
        </section>
        <section
          aria-label="Preview"
          className={`flex min-h-0 flex-col rounded-b-xl bg-page lg:rounded-none xl:border-s ${pane === "Preview" ? "" : "max-xl:hidden"}`}
        >
          {preview}
        </section>
      </div>
    </div>
  );
}
