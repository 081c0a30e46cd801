"use client";

import {
  type ReactNode,
  startTransition,
  useCallback,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { useAction } from "@/components/ui/use-action";
import { designShelf, useUnsaved } from "@/components/ui/use-unsaved";
import { type Outcome, type Problem, problemsIn } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import { parentOf, placeOf, valueAt } from "@/core/contract/form-paths";
import { inForm } from "@/core/contract/form-problems";
import type { Design } from "@/core/study/design";
import { ProblemList, Problems } from "../problems";
import { type Change, type Editor, EditorContext } from "./context";
import { moved } from "./items";
import { LivePreview } from "./live-preview";
import { Notices, useUnused } from "./notices";
import { outlineOf, stepFor, stepsOf } from "./outline";
import { OutlineView } from "./outline-view";
import { edited } from "./references";
import { SaveBar } from "./save-bar";
import { StepEditor } from "./step-editor";
import { type AskForPreview, useDraftPreview } from "./use-draft-preview";
import { useHistory } from "./use-history";
import { usePlace } from "./use-place";
import { Workspace } from "./workspace";

interface Props extends Pick<Editor, "upload" | "listQuotes"> {
  id: string;
  account: string;
  saved: unknown;
  form: FormSchema;
  /** Why it cannot be changed, if it cannot. */
  locked?: string;
  /** What the saved design needs that this server does not have. */
  lacking: Problem[];
  save(input: { design: unknown }): Promise<Outcome>;
  preview: AskForPreview;
}

export function DesignEditor(props: Props): ReactNode {
  const { id, account, saved, form, locked, lacking, upload, listQuotes } = props;
  const unsaved = useUnsaved(designShelf(account, id), saved as Design);
  const { dirty, overtaken, changesElsewhere } = unsaved;
  const design = locked ? (saved as Design) : unsaved.value;
  const savedText = useMemo(() => JSON.stringify(saved), [saved]);
  const history = useHistory(design, unsaved.set, `${overtaken} ${changesElsewhere} ${savedText}`);
  const [removal, setRemoval] = useState<Change>();
  const { chosen, pane, setPane, choose, reveal } = usePlace();
  const outline = outlineOf(form, design);
  const steps = stepsOf(outline);
  const step = stepFor(steps, chosen);

  const [viewer, setViewer] = useState<{ condition?: number; seat: number }>({ seat: 0 });
  const condition = design.conditions[viewer.condition ?? -1] && viewer.condition;
  const wish = { condition, ...step.shows, seat: viewer.seat };
  const previewing = useDraftPreview(props.preview, locked ? undefined : design, wish);

  const { pending, outcome, run } = useAction();
  const [sent, setSent] = useState<Design>();
  const refusal =
    outcome?.ok === false && outcome.code !== "conflict" && sent === design && outcome;
  const problems = useMemo(
    () =>
      refusal
        ? problemsIn(refusal).map((each) => inForm(form, sent, each))
        : previewing.problems.map((each) => inForm(form, previewing.checked, each)),
    [form, refusal, sent, previewing.problems, previewing.checked],
  );
  const save = async (): Promise<Outcome> => {
    const result = await props.save({ design });
    const first =
      !result.ok && result.problems?.map((each) => inForm(form, design, each).path).find(Boolean);
    // The editor waits for the page's new data, so that the old design does not show in between.
    startTransition(() => {
      setSent(design);
      if (result.ok) unsaved.settle(design);
      if (first) reveal(first);
    });
    return result;
  };

  const apply = (make: (design: Design) => Change, field?: string): void => {
    if (locked || pending) return;
    const change = make(design);
    history.record(design, change.notice ? undefined : field);
    unsaved.set(change.design);
    setRemoval(change.notice ? change : undefined);
    if (change.focus) reveal(change.focus);
  };
  const goOn = (): void => choose((steps[steps.indexOf(step) + 1] ?? step).path);
  // An upload or a menu acts later than it was drawn, and must act on the design as it is then.
  const latest = useRef({ apply, goOn });
  useLayoutEffect(() => {
    latest.current = { apply, goOn };
  });
  const onNext = useCallback(() => latest.current.goOn(), []);
  const move = useCallback(
    (from: string, to: string) =>
      latest.current.apply((now) =>
        // A drag can also come from another window.
        valueAt(now, from) ? moved(form, now, from, parentOf(to), placeOf(to)) : { design: now },
      ),
    [form],
  );
  const editor: Editor = {
    form,
    design,
    chosen,
    choose,
    reveal,
    move,
    upload,
    listQuotes,
    locked: Boolean(locked),
    set: (path, value, notice) =>
      latest.current.apply((now) => ({ design: edited(form, now, path, value), notice }), path),
    change: (make) => latest.current.apply(make),
    showSeat: (seat) => setViewer((old) => (old.seat === seat ? old : { ...old, seat })),
  };

  const unused = useUnused(form, saved);
  const discard = (): void => {
    if (!confirm("Discard your changes?")) return;
    history.record(design);
    unsaved.discard();
  };
  const showCondition = (next: number): void => {
    setViewer({ ...viewer, condition: next });
    const own = steps.find(({ shows }) => shows.condition === next);
    if (own && step.shows.condition !== undefined) choose(own.path);
  };
  return (
    <EditorContext value={editor}>
      <Problems value={problems}>
        <Notices
          form={form}
          saved={saved}
          unused={unused}
          locked={locked}
          lacking={lacking}
          mine={dirty ? unsaved.value : undefined}
          combined={pending ? undefined : unsaved.combined}
          onCombine={unsaved.catchUp}
          onDiscard={discard}
        />
        <ProblemList problems={problems.filter(({ path }) => !path)} />
        <Workspace
          pane={pane}
          onPane={setPane}
          step={step.path}
          tools={
            !locked && (
              <SaveBar
                dirty={dirty}
                pending={pending}
                undo={history.undo}
                redo={history.redo}
                study={id}
                canSave={!overtaken && (dirty || unused.length > 0)}
                onSave={() => run(save)}
                onDiscard={discard}
              />
            )
          }
          outline={<OutlineView outline={outline} current={step.path} />}
          preview={
            <LivePreview
              previewing={previewing}
              wish={wish}
              onNext={onNext}
              onCondition={showCondition}
            />
          }
        >
          <StepEditor step={step} disabled={Boolean(locked) || pending} />
        </Workspace>
        <div
          role="status"
          className="fixed inset-x-3 bottom-4 z-20 m-0 flex justify-center pointer-events-none"
        >
          {removal?.design === design && history.undo && (
            <p className="pointer-events-auto flex max-w-full items-center gap-3 rounded-xl border bg-surface py-1.5 ps-4 pe-1.5 text-sm shadow-xl">
              <span className="truncate">{removal.notice}</span>
              <button type="button" className="btn shrink-0" onClick={history.undo}>
                Put it back
              </button>
            </p>
          )}
        </div>
      </Problems>
    </EditorContext>
  );
}
