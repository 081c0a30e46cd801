import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const tones = {
  info: [Info, "bg-tint text-ink"],
  good: [CircleCheck, "bg-good-tint text-good"],
  warn: [TriangleAlert, "bg-warn-tint text-warn"],
  bad: [CircleAlert, "bg-bad-tint text-bad"],
} as const;

type Tone = keyof typeof tones;

export function Alert({
  tone = "info",
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactNode {
  const [Icon, colours] = tones[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={`flex gap-2 rounded-lg px-3 py-2 text-sm ${colours}`}
    >
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 whitespace-pre-line [overflow-wrap:anywhere]">{children}</div>
    </div>
  );
}
