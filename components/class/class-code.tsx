import type { ReactNode } from "react";
import { classCodePath, spacedClassCode } from "@/core/study/class-code";

export interface ClassLink {
  url: string;
  code: string;
}

interface Props {
  link: ClassLink;
  /** What stands before the address, and before the code. */
  words?: { goTo: string; type: string };
  className?: string;
}

/** The address at which to type a class's code, and the code. Its sizes follow the text around it. */
export function ClassCode({
  link,
  words = { goTo: "Or go to", type: "and type" },
  className,
}: Props): ReactNode {
  // A phone tries HTTPS first, so only plain HTTP has to be spelt out.
  const site = new URL(link.url).origin.replace(/^https:\/\//, "");
  return (
    <p className={className}>
      <span className="block text-soft">{words.goTo}</span>
      <span className="words block font-semibold">
        {site}
        <wbr />
        {classCodePath}
      </span>
      <span className="block text-soft">{words.type}</span>
      <strong
        translate="no"
        className="block whitespace-nowrap font-mono text-[2.2em] leading-tight tracking-wider"
      >
        {spacedClassCode(link.code)}
      </strong>
    </p>
  );
}
