import type { ReactNode } from "react";
import Markdown from "@/components/ui/markdown";

export function Prose({ text }: { text: string }): ReactNode {
  return (
    text && (
      <div className="words leading-relaxed">
        <Markdown text={text} wrapped />
      </div>
    )
  );
}
