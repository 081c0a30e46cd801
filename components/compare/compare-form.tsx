"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { type PreviewUpload, type Upload, UploadForm } from "@/components/ui/upload-form";
import { fail, type Outcome } from "@/core/basics/outcome";
import { type ComparisonEstimate, sides } from "@/core/contract/compare";
import { CapField } from "./cap-field";
import { type FacilitatorOption, type SideChoice, SidePicker } from "./side-picker";

export interface CompareProps {
  facilitators: FacilitatorOption[];
  judges: { id: string; name: string; model: string }[];
  studies: { id: string; title: string; simulated: boolean }[];
  samples: number;
  previewFile: PreviewUpload;
  estimate(order: object): Promise<Outcome<ComparisonEstimate>>;
  start(order: object): Promise<Outcome<unknown>>;
}

interface Props extends CompareProps {
  /** In the editor: A is its draft, and B starts as the facilitator that it was opened on. */
  editing?: { draft: object; from: string };
}

interface Estimated extends ComparisonEstimate {
  /** The choices that it is for. It is not shown once they change. */
  choices: string;
  upload?: Upload;
}

export function CompareForm(props: Props): ReactNode {
  const { facilitators, judges, studies, samples, previewFile, estimate, start, editing } = props;
  const [a, setA] = useState<SideChoice>({ given: "six-hats" });
  const [b, setB] = useState<SideChoice>({ given: editing?.from ?? "custom" });
  const [source, setSource] = useState("samples");
  const [judge, setJudge] = useState("");
  const [limit, setLimit] = useState("");
  const [estimated, setEstimated] = useState<Estimated>();
  if (judges.length === 0) {
    return (
      <Alert>
        A model judges the facilitators, and none is connected. An admin can connect one under{" "}
        <Link className="link" href="/console/models">
          Models
        </Link>
        .
      </Alert>
    );
  }

  const scripted = sides.filter((side) => ({ a, b })[side].withoutModel);
  const order = {
    a: editing?.draft ?? a.given,
    b: b.given,
    withoutModel: scripted.length > 1 ? "both" : scripted[0],
    judge: judge || undefined,
    study: studies.find(({ id }) => id === source)?.id,
    limit: limit && source !== "samples" ? Number(limit) : undefined,
    editing: editing?.from,
  };
  const choices = JSON.stringify([order, source]);
  const shown = estimated?.choices === choices ? estimated : undefined;
  const ask = async (upload?: Upload): Promise<Outcome<unknown>> => {
    setEstimated(undefined);
    if (!order.a || !order.b) return fail("Choose the facilitator's file first.");
    const outcome = await estimate({ ...order, ...upload });
    if (outcome.ok) setEstimated({ ...outcome.value, choices, upload });
    return outcome;
  };
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        {!editing && (
          <SidePicker label="Facilitator A" options={facilitators} value={a} onChange={setA} />
        )}
        <SidePicker
          label={editing ? "Compare with" : "Facilitator B"}
          options={facilitators}
          value={b}
          onChange={setB}
        />
        <Field
          label="Discussions to judge"
          hint={order.study && "Their text goes to the models masked, at the study's cost."}
        >
          <select
            className="input"
            value={source}
            onChange={({ target }) => setSource(target.value)}
          >
            <option value="samples">{samples} samples, written by a model</option>
            <option value="file">A transcript file…</option>
            {studies.map(({ id, title, simulated }) => (
              <option key={id} value={id}>
                {simulated ? "Rehearsal" : "Study"}: {title}
              </option>
            ))}
          </select>
        </Field>
        <Field
          label="Judge"
          hint="A model may favour its own words, so another makes a fairer judge."
        >
          <select className="input" value={judge} onChange={({ target }) => setJudge(target.value)}>
            {judges.map(({ id, name, model }, index) => (
              <option key={id} value={index === 0 ? "" : id}>
                {name} ({model})
              </option>
            ))}
          </select>
        </Field>
        {source !== "samples" && (
          <Field label="Only the first" hint="Leave it empty for all of them.">
            <input
              type="number"
              min={1}
              className="input"
              value={limit}
              onChange={({ target }) => setLimit(target.value)}
            />
          </Field>
        )}
      </div>
      {source === "file" ? (
        // A change to the file, or to how it is read, outdates the estimate.
        <div onChange={() => setEstimated(undefined)}>
          <UploadForm
            reusable
            label="Transcripts"
            hint="In any format that the preview reads. They are sent as they are, and kept until the comparison is deleted."
            submit="Estimate the cost"
            preview={previewFile}
            action={ask}
          />
        </div>
      ) : (
        !shown && (
          <div className="flex flex-wrap gap-2">
            <ActionButton action={() => ask()} className={editing ? "btn" : "btn btn-primary"}>
              Estimate the cost
            </ActionButton>
          </div>
        )
      )}
      {shown && (
        <Form
          submit="Start the comparison"
          action={({ capUsd }) => start({ ...order, ...shown.upload, capUsd: Number(capUsd) })}
        >
          <Alert>{shown.sentences.join("\n")}</Alert>
          <CapField usd={shown.capUsd} />
        </Form>
      )}
    </>
  );
}
