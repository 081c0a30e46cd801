import { type ReactNode, useState } from "react";
import { TimelineChart } from "@/components/charts/timeline-chart";
import { FacilitatorOptions } from "@/components/console/discussions/facilitator-options";
import { agentColour } from "@/components/room/parts/avatar";
import { Field } from "@/components/ui/field";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { type PreviewUpload, type Upload, UploadForm } from "@/components/ui/upload-form";
import type { Outcome } from "@/core/basics/outcome";
import { shortTime } from "@/core/basics/text";
import type { PastDiscussion, Preview } from "@/core/contract/timeline";
import { PastOptions } from "./past-options";

export interface PreviewProps {
  draft: object;
  others: { ref: string; title: string; replication?: boolean }[];
  discussions: PastDiscussion[];
  previewFile: PreviewUpload;
  preview(
    input: { draft: object; other: string; discussion?: string } & Partial<Upload>,
  ): Promise<Outcome<Preview[]>>;
}

function Run({ timeline, summary, engine }: Preview): ReactNode {
  return (
    <div className="min-w-0 space-y-3">
      <div>
        <h3 className="font-semibold">{timeline.title}</h3>
        <p className="hint">{engine}.</p>
      </div>
      <TimelineChart timeline={timeline} width={520} />
      <dl className="grid grid-cols-2 gap-x-3 text-xs">
        {summary.flatMap(([label, value]) => [
          <dt key={label} className="text-soft">
            {label}
          </dt>,
          <dd key={`${label} value`}>{value}</dd>,
        ])}
      </dl>
      <ol className="space-y-1 text-sm">
        {timeline.posts.map(({ seq, t, speaker, text, note }) => (
          <li
            key={seq}
            className={`words px-2 ${note ? "rounded-lg bg-page py-1.5" : "text-soft"}`}
          >
            <span className="text-soft tabular-nums">{shortTime(t * 1000)}</span>{" "}
            <span
              className="font-medium"
              style={note ? { color: agentColour(speaker) } : undefined}
            >
              {timeline.speakers.find(({ id }) => id === speaker)?.name}
            </span>{" "}
            {text}
            {note && <span className="block text-soft text-xs">{note}</span>}
          </li>
        ))}
      </ol>
    </div>
  );
}

export function PreviewPanel({
  draft,
  others,
  discussions,
  previewFile,
  preview,
}: PreviewProps): ReactNode {
  const [source, setSource] = useState("sample");
  const [other, setOther] = useState(others[0]?.ref ?? "");
  const [runs, setRuns] = useState<Preview[]>([]);
  const run = async (upload?: Upload): Promise<Outcome<unknown>> => {
    const discussion = upload || source === "sample" ? undefined : source;
    const outcome = await preview({ draft, other, discussion, ...upload });
    if (outcome.ok) setRuns(outcome.value);
    return outcome;
  };
  return (
    <Section
      title="Preview"
      hint="Replays a discussion with the settings above, saved or not. It shows timing and cost: recorded people do not react."
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Discussion">
          <select
            className="input"
            value={source}
            onChange={({ target }) => setSource(target.value)}
          >
            <option value="sample">A made-up sample</option>
            <option value="file">A transcript file…</option>
            <PastOptions discussions={discussions} />
          </select>
        </Field>
        <Field label="Beside">
          <select className="input" value={other} onChange={({ target }) => setOther(target.value)}>
            <FacilitatorOptions choices={others} />
          </select>
        </Field>
      </div>
      {source === "file" ? (
        <UploadForm
          reusable
          label="Transcript"
          hint="A table of speaker, time and text, an export from oTree, Empirica, Discord, ConvoKit or Slack (as a zip), Zoom's saved chat, or WebVTT captions. Its first discussion is used."
          submit="Run the preview"
          preview={previewFile}
          action={run}
        />
      ) : (
        <div className="flex flex-wrap gap-2">
          <ActionButton action={run}>Run the preview</ActionButton>
        </div>
      )}
      <div className="grid gap-6 lg:grid-cols-2">
        {runs.map((each, index) => (
          <Run key={index === 0 ? "own" : "other"} {...each} />
        ))}
      </div>
    </Section>
  );
}
